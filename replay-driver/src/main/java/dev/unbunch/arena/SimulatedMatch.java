package dev.unbunch.arena;

import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.ServerDriver;
import dev.unbunch.driver.VirtualNetwork;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
import dev.unbunch.profile.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The practice server and its players on a {@link VirtualNetwork}. The same arguments give the same bytes. */
public final class SimulatedMatch {
    public static final List<String> NAMES = List.of("Amber", "Cobalt", "Jade", "Slate");
    public static final int BOTS = 6;

    public final VirtualNetwork network;
    public final ArenaGame game;
    public final ServerDriver server;
    public final List<ArenaPlayer> players = new ArrayList<>();

    private final Profile profile;
    private final long seed;

    public SimulatedMatch(Profile profile, Scenario scenario, NetEmulation emulation, long seed) {
        this.profile = profile;
        this.seed = seed;
        VirtualNetwork link = new VirtualNetwork(emulation, seed);
        ArenaGame arena = new ArenaGame(profile, scenario, BOTS, seed, line -> {});
        network = link;
        game = arena;
        server = new ServerDriver(
                ArenaClasses.settings(profile),
                ServerDriver.Purpose.GAME,
                arena,
                link.outlet(() -> VirtualNetwork.SERVER),
                new Random(seed),
                link.now);
        link.attach(VirtualNetwork.SERVER, server, () -> arena.tick(link.now));
    }

    /** Adds a player, who starts to connect on the next tick. */
    public ArenaPlayer add(String name) {
        Endpoint address = VirtualNetwork.client(players.size() + 1);
        ArenaPlayer player = new ArenaPlayer(
                profile,
                VirtualNetwork.SERVER,
                name,
                players.size() % 2 == 0,
                network.outlet(() -> address),
                seed + players.size());
        players.add(player);
        network.attach(address, player.driver(), player::play);
        return player;
    }

    /** That many players join, play for that many ticks, and leave. Returns what a tap saw. */
    public List<Datagram> play(int playerCount, int ticks) {
        NAMES.subList(0, playerCount).forEach(this::add);
        network.runUntil(() -> players.stream().allMatch(ArenaPlayer::isPlaying));
        network.run(ticks);
        return leave();
    }

    /** Every player leaves. Returns what a tap saw. */
    public List<Datagram> leave() {
        players.forEach(player -> player.driver().close("Disconnect"));
        network.runUntil(
                () -> players.stream().allMatch(player -> player.driver().isFinished()));
        return network.tapped;
    }
}
