package dev.unbunch.arena;

import dev.unbunch.bits.Bits;
import dev.unbunch.driver.DriverSettings;
import dev.unbunch.driver.Emulator;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.Outlet;
import dev.unbunch.driver.ServerDriver;
import dev.unbunch.net.Endpoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/** The practice game and its driver, with the faults that a server's machine and its link cause. */
public final class PracticeServer {
    private static final int PAUSE_TICKS = ArenaGame.TICK_RATE;

    private final Scenario scenario;
    private final PracticeGame game;
    private final ServerDriver driver;
    private final Outlet outlet;
    private final Emulator<Runnable> link;
    private final List<Runnable> heldBack = new ArrayList<>();
    private long now;

    /** Ticks since the onset of the fault. They count only once a player is there. */
    private long age = -Scenario.ONSET;

    /** {@code settings} start from {@link ArenaClasses#settings}; {@code random} is as for a {@link ServerDriver}; {@code log} is told of each player who joins or leaves. */
    public PracticeServer(
            DriverSettings settings,
            Scenario scenario,
            int bots,
            long seed,
            Outlet outlet,
            Random random,
            long now,
            Consumer<String> log) {
        this.scenario = scenario;
        this.outlet = outlet;
        game = scenario.isOnMeadow()
                ? new MeadowGame(settings.profile(), scenario, bots, seed, log)
                : new ArenaGame(settings.profile(), scenario, bots, seed, log);
        driver = new ServerDriver(
                scenario == Scenario.VERSION_MISMATCH ? settings.withChecksum(~settings.checksum()) : settings,
                ServerDriver.Purpose.GAME,
                game,
                this::send,
                random,
                now);
        link = new Emulator<>(
                switch (scenario) {
                    case PACKET_LOSS, BROKEN_PARTIAL -> new NetEmulation(0, 0, 10, 0, false);
                    case REORDERING -> new NetEmulation(0, 0, 0, 0, true);
                    case LATENCY -> new NetEmulation(300, 0, 0, 0, false);
                    default -> NetEmulation.NONE;
                },
                seed);
    }

    public PracticeGame game() {
        return game;
    }

    public ServerDriver driver() {
        return driver;
    }

    private void send(Endpoint to, Bits payload) {
        Runnable sending = () -> outlet.send(to, payload);
        if (scenario == Scenario.CLIENT_STALL
                && isPausing()
                && !driver.connections().isEmpty()
                && to.equals(driver.connections().get(0).peer())) {
            heldBack.add(sending);
        } else {
            link.submit(sending, now);
        }
    }

    private boolean isPausing() {
        return age >= 0 && age < PAUSE_TICKS;
    }

    public void tick(long time) {
        now = time;
        age += age >= 0 || game.hasPlayers() ? 1 : 0;
        boolean dead = age >= 0 && (scenario == Scenario.TIMEOUT || scenario == Scenario.FAILOVER);
        if (dead || (scenario == Scenario.SERVER_HITCH && isPausing())) {
            return;
        }
        if (!isPausing()) {
            heldBack.forEach(Runnable::run);
            heldBack.clear();
        }
        driver.tick(time, () -> {
            if (age >= 0 && (scenario == Scenario.DISCONNECT || scenario == Scenario.HANDOFF)) {
                driver.connections()
                        .forEach(connection ->
                                connection.close(scenario == Scenario.HANDOFF ? "Travel" : "SecurityViolation"));
            }
            game.tick(time, age);
        });
        link.release(time, Runnable::run);
    }
}
