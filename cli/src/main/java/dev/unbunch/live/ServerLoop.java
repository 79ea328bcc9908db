package dev.unbunch.live;

import dev.unbunch.arena.ArenaGame;
import dev.unbunch.bits.Bits;
import dev.unbunch.driver.DriverSettings;
import dev.unbunch.driver.Emulator;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.Outlet;
import dev.unbunch.driver.ServerDriver;
import dev.unbunch.driver.UdpSocket;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
import java.io.IOException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Ticks a server on a UDP socket. The emulation applies to what it sends, as the engine's does. */
public final class ServerLoop implements Outlet {
    /** The time between ticks, in nanoseconds. */
    public static final long TICK = DriverSettings.SECOND / ArenaGame.TICK_RATE;

    private final UdpSocket socket;
    private final @Nullable Emulator<Runnable> emulator;
    private final @Nullable Consumer<Datagram> tap;
    private long datagrams;

    /** {@code tap} sees what the socket sends and receives, numbered from 1. */
    public ServerLoop(UdpSocket socket, NetEmulation emulation, long seed, @Nullable Consumer<Datagram> tap) {
        this.socket = socket;
        this.tap = tap;
        emulator = emulation.equals(NetEmulation.NONE) ? null : new Emulator<>(emulation, seed);
    }

    @Override
    public void send(Endpoint to, Bits payload) {
        if (emulator == null) {
            transmit(to, payload);
        } else {
            emulator.submit(() -> transmit(to, payload), WallClock.now());
        }
    }

    private void transmit(Endpoint to, Bits payload) {
        observe(socket.local(), to, payload);
        socket.send(to, payload);
    }

    private void observe(Endpoint from, Endpoint to, Bits payload) {
        if (tap != null) {
            tap.accept(new Datagram(++datagrams, WallClock.now(), from, to, payload));
        }
    }

    /** Gives the driver what has come. */
    public void receive(ServerDriver driver) throws IOException {
        socket.drain((from, payload) -> {
            observe(from, socket.local(), payload);
            driver.receive(from, payload);
        });
    }

    /**
     * Serves until the deadline or {@code stop}, then closes every connection and waits briefly for the acks.
     *
     * @param tick ticks the driver at a time
     */
    public void run(ServerDriver driver, LongConsumer tick, long deadline, BooleanSupplier stop) throws IOException {
        runWhile(driver, tick, () -> !stop.getAsBoolean() && WallClock.now() < deadline);
        driver.connections().forEach(connection -> connection.close("HostClosedConnection"));
        long end = WallClock.now() + DriverSettings.SECOND / 2;
        runWhile(driver, tick, () -> !driver.connections().isEmpty() && WallClock.now() < end);
    }

    private void runWhile(ServerDriver driver, LongConsumer tick, BooleanSupplier more) throws IOException {
        // A late tick is not made up for with a burst.
        for (long next = WallClock.now() + TICK; more.getAsBoolean(); next = Math.max(next + TICK, WallClock.now())) {
            receive(driver);
            tick.accept(WallClock.now());
            do {
                WallClock.pauseUntil(emulator == null ? next : Math.min(next, emulator.nextDue()));
                if (emulator != null) {
                    emulator.release(WallClock.now(), Runnable::run);
                }
            } while (WallClock.now() < next);
        }
    }
}
