package dev.unbunch.live;

import dev.unbunch.arena.ArenaClasses;
import dev.unbunch.arena.ArenaGame;
import dev.unbunch.arena.ArenaPlayer;
import dev.unbunch.arena.PracticeServer;
import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.driver.ClientDriver;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.UdpSocket;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.net.Endpoint;
import dev.unbunch.profile.Profile;
import dev.unbunch.session.Decoding;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;

/** Plays a short match on loopback: the practice server, a relay that captures, and clients that play by themselves. */
public final class PracticeMatch {
    public static final List<String> PLAYERS = SimulatedMatch.NAMES;

    private static final Profile PROFILE = Profile.engine("5.5");
    private static final InetSocketAddress ANY_LOOPBACK_PORT =
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private static final long SEED = 1;

    /** Counted in ticks and not in time, so that a slow machine plays the same match. */
    private static final int PLAY_TICKS = 4 * ArenaGame.TICK_RATE;

    private static final int TICKS_BETWEEN_JOINS = 4;
    private static final int MAX_CLOSING_TICKS = ArenaGame.TICK_RATE;

    private record Client(UdpSocket socket, ArenaPlayer player) {}

    private PracticeMatch() {}

    public static void play(Scenario scenario, Path capture, Console console) throws IOException {
        List<Client> clients = new ArrayList<>();
        try (UdpSocket serverSocket = new UdpSocket(ANY_LOOPBACK_PORT);
                UdpSocket front = new UdpSocket(ANY_LOOPBACK_PORT);
                Relay relay = new Relay(
                        front,
                        new InetSocketAddress(
                                ANY_LOOPBACK_PORT.getAddress(),
                                serverSocket.local().port()),
                        NetEmulation.NONE,
                        SEED);
                CaptureFile file =
                        new CaptureFile(capture, CaptureFile.Ring.NONE, true, relay.linkType(), relay.name())) {
            ServerLoop loop = new ServerLoop(serverSocket, NetEmulation.NONE, SEED, null);
            PracticeServer server = new PracticeServer(
                    ArenaClasses.settings(PROFILE),
                    scenario,
                    SimulatedMatch.BOTS,
                    SEED,
                    loop,
                    new SecureRandom(),
                    WallClock.now(),
                    line -> {});
            LiveCapture live =
                    new LiveCapture(relay, file, Decoding.of(new ProfileChoice.Infer()), Long.MAX_VALUE, console);
            for (int tick = 0;
                    tick < PLAY_TICKS || (tick < PLAY_TICKS + MAX_CLOSING_TICKS && !allFinished(clients));
                    tick++) {
                long start = WallClock.now();
                if (tick % TICKS_BETWEEN_JOINS == 0 && clients.size() < PLAYERS.size()) {
                    clients.add(join(front.local(), clients.size()));
                }
                for (Client client : clients) {
                    tick(client, tick == PLAY_TICKS - 1);
                }
                relay.run(live::accept, start + ServerLoop.TICK / 2);
                loop.receive(server.driver());
                server.tick(WallClock.now());
                live.beat();
                relay.run(live::accept, start + ServerLoop.TICK);
            }
            live.finish();
            if (!clients.stream().allMatch(client -> client.player.isPlaying())) {
                throw CommandException.failure(
                        "the demo's clients could not join over loopback; check that no firewall drops local UDP");
            }
        } finally {
            console.clearStatus();
            for (Client client : clients) {
                client.socket.close();
            }
        }
    }

    private static Client join(Endpoint server, int index) throws IOException {
        UdpSocket socket = new UdpSocket(ANY_LOOPBACK_PORT);
        return new Client(
                socket,
                new ArenaPlayer(
                        ArenaClasses.settings(PROFILE),
                        server,
                        PLAYERS.get(index),
                        index % 2 == 0,
                        socket,
                        SEED + index));
    }

    private static void tick(Client client, boolean leave) throws IOException {
        ClientDriver driver = client.player.driver();
        client.socket.drain(driver::receive);
        driver.tick(WallClock.now(), leave ? () -> driver.close("Disconnect") : client.player::play);
    }

    private static boolean allFinished(List<Client> clients) {
        return clients.stream().allMatch(client -> client.player.driver().isFinished());
    }
}
