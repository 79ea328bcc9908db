package dev.unbunch.arena;

import dev.unbunch.driver.DriverSettings;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.Outlet;
import dev.unbunch.driver.VirtualNetwork;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
import dev.unbunch.profile.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;

/** The practice server and its players on a {@link VirtualNetwork}. The same arguments give the same bytes, unless it is encrypted. */
public final class SimulatedMatch {
    public static final List<String> NAMES = List.of("Amber", "Cobalt", "Jade", "Slate");
    public static final int BOTS = 6;

    /** The healthy server to which players move in the scenarios that have two. */
    public static final Endpoint SECOND_SERVER = Endpoint.ipv4(0xC6336415, 7777);

    /** How long a player waits for a silent server before turning to the standby. */
    private static final long FAILOVER_PATIENCE = 3 * DriverSettings.SECOND;

    private static final int MAX_JOIN_TICKS = 20 * ArenaGame.TICK_RATE;

    public final VirtualNetwork network;
    public final PracticeServer server;
    public final PracticeGame game;
    public final List<PracticePlayer> players = new ArrayList<>();

    private final DriverSettings settings;
    private final Scenario scenario;
    private final long seed;

    public SimulatedMatch(Profile profile, Scenario scenario, NetEmulation emulation, long seed) {
        this(ArenaClasses.settings(profile), scenario, emulation, seed);
    }

    public SimulatedMatch(DriverSettings settings, Scenario scenario, NetEmulation emulation, long seed) {
        this.settings = settings;
        this.scenario = scenario;
        this.seed = seed;
        network = new VirtualNetwork(emulation, seed);
        server = serve(VirtualNetwork.SERVER, scenario, seed);
        game = server.game();
        if (hasSecondServer()) {
            serve(SECOND_SERVER, Scenario.ARENA, seed + 1);
        }
    }

    private boolean hasSecondServer() {
        return scenario == Scenario.HANDOFF || scenario == Scenario.FAILOVER;
    }

    private PracticeServer serve(Endpoint address, Scenario played, long serverSeed) {
        PracticeServer server = new PracticeServer(
                settings,
                played,
                BOTS,
                serverSeed,
                network.outlet(() -> address),
                new Random(serverSeed),
                network.now,
                line -> {});
        network.attach(address, server, server.driver()::receive, () -> server.tick(network.now));
        return server;
    }

    /** Adds a player, who starts to connect on the next tick. */
    public PracticePlayer add(String name) {
        return add(name, VirtualNetwork.SERVER);
    }

    private PracticePlayer add(String name, Endpoint server) {
        Endpoint address = VirtualNetwork.client(players.size() + 1);
        Outlet outlet = network.outlet(() -> address);
        PracticePlayer player = scenario.isOnMeadow()
                ? new MeadowPlayer(settings, server, name, outlet, seed + players.size())
                : new ArenaPlayer(
                        scenario == Scenario.FAILOVER ? settings.withTimeout(FAILOVER_PATIENCE) : settings,
                        server,
                        name,
                        players.size() % 2 == 0,
                        outlet,
                        seed + players.size());
        players.add(player);
        AtomicBoolean mayMove = new AtomicBoolean(hasSecondServer() && server.equals(VirtualNetwork.SERVER));
        network.attach(address, player.driver(), () -> {
            player.play();
            String reason = player.driver().closeReason();
            if (reason != null && !reason.equals("Disconnect") && mayMove.getAndSet(false)) {
                add(name, SECOND_SERVER);
            }
        });
        return player;
    }

    /** That many players join, play for that many ticks, and leave. Returns what a tap saw. */
    public List<Datagram> play(int playerCount, int ticks) {
        NAMES.subList(0, playerCount).forEach(this::add);
        for (int tick = 0;
                tick < MAX_JOIN_TICKS
                        && !players.stream()
                                .allMatch(player ->
                                        player.isPlaying() || player.driver().isFinished());
                tick++) {
            network.run(1);
        }
        network.run(ticks);
        return leave();
    }

    /** Every player leaves. Returns what a tap saw. */
    public List<Datagram> leave() {
        players.forEach(player -> player.driver().close("Disconnect"));
        network.runUntil(
                () -> players.stream().allMatch(player -> player.driver().isFinished()));
        return network.tapped.stream()
                .filter(datagram -> scenario.taps(datagram.number()))
                .toList();
    }
}
