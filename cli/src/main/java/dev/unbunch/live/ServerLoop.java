package dev.unbunch.live;

import dev.unbunch.arena.ArenaGame;
import dev.unbunch.driver.DriverSettings;
import dev.unbunch.driver.Emulator;
import dev.unbunch.driver.GameMode;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.Outlet;
import dev.unbunch.driver.ServerDriver;
import dev.unbunch.driver.UdpSocket;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;

/** A game and its server driver on a UDP socket. */
public final class ServerLoop {
    /** The time between ticks, in nanoseconds. */
    public static final long TICK = DriverSettings.SECOND / ArenaGame.TICK_RATE;

    private final UdpSocket socket;
    private final LongConsumer gameTick;
    private final ServerDriver driver;
    private final Emulator<Runnable> emulator;

    /** The emulation applies to what the server sends, as the engine's does. */
    public ServerLoop(
            UdpSocket socket,
            DriverSettings settings,
            GameMode game,
            LongConsumer gameTick,
            NetEmulation emulation,
            long seed) {
        this.socket = socket;
        this.gameTick = gameTick;
        emulator = new Emulator<>(emulation, seed);
        Outlet outlet = (to, payload) -> emulator.submit(() -> socket.send(to, payload), WallClock.now());
        driver = new ServerDriver(
                settings, ServerDriver.Purpose.GAME, game, outlet, new SecureRandom(), WallClock.now());
    }

    public void tick() throws IOException {
        long now = WallClock.now();
        socket.drain(driver::receive);
        driver.tick(now, () -> gameTick.accept(now));
        emulator.release(WallClock.now(), Runnable::run);
    }

    /** Serves until the deadline or {@code stop}, then closes every connection and waits briefly for the acks. */
    public void run(long deadline, BooleanSupplier stop) throws IOException {
        runWhile(() -> !stop.getAsBoolean() && WallClock.now() < deadline);
        driver.connections().forEach(connection -> connection.close("HostClosedConnection"));
        long end = WallClock.now() + DriverSettings.SECOND / 2;
        runWhile(() -> !driver.connections().isEmpty() && WallClock.now() < end);
    }

    private void runWhile(BooleanSupplier more) throws IOException {
        // A late tick is not made up for with a burst.
        for (long next = WallClock.now() + TICK; more.getAsBoolean(); next = Math.max(next + TICK, WallClock.now())) {
            tick();
            while (WallClock.now() < next) {
                WallClock.pauseUntil(Math.min(next, emulator.nextDue()));
                emulator.release(WallClock.now(), Runnable::run);
            }
        }
    }
}
