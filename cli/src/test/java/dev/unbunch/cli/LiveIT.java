package dev.unbunch.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.unbunch.arena.ArenaClasses;
import dev.unbunch.arena.ArenaPlayer;
import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.bits.Bits;
import dev.unbunch.capture.CaptureReader;
import dev.unbunch.capture.Frame;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.UdpSocket;
import dev.unbunch.handshake.Cookie;
import dev.unbunch.handshake.Handshake;
import dev.unbunch.handshake.HandshakeType;
import dev.unbunch.live.ServerLoop;
import dev.unbunch.live.WallClock;
import dev.unbunch.net.Datagram;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.packet.Prefix;
import dev.unbunch.profile.Profile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The live commands on loopback, through the launcher. They wait for what the programs print, never for a time. */
@Timeout(120)
class LiveIT {
    private static final Profile PROFILE = Profile.engine("5.5");

    @TempDir
    Path folder;

    private final List<Process> started = new ArrayList<>();

    /** A running command, and the first line of its standard error. */
    private record Running(Process process, BufferedReader err, String ready) {
        int port() {
            Matcher address =
                    Pattern.compile("^Listening on 127\\.0\\.0\\.1:(\\d+)").matcher(ready);
            assertTrue(address.find(), ready);
            return Integer.parseInt(address.group(1));
        }

        String stop() throws InterruptedException {
            process.toHandle().destroy();
            String rest = err.lines().collect(Collectors.joining("\n"));
            assertEquals(0, process.waitFor(), rest);
            return rest;
        }
    }

    @AfterEach
    void endWhatWasStarted() {
        started.forEach(Process::destroyForcibly);
    }

    private Running start(String options, String arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                Stream.concat(Stream.of(Run.ROOT.resolve("unbunch").toString()), Stream.of(arguments.split(" ")))
                        .toList());
        builder.environment().put("UNBUNCH_OPTS", options);
        Process process = builder.directory(folder.toFile())
                .redirectOutput(folder.resolve("out" + started.size()).toFile())
                .start();
        started.add(process);
        BufferedReader err = process.errorReader(UTF_8);
        return new Running(process, err, String.valueOf(err.readLine()));
    }

    private Running start(String arguments) throws IOException {
        return start("", arguments);
    }

    /** Joins, plays until the condition holds, and leaves. */
    private static void play(int port, BooleanSupplier enough) throws IOException {
        try (UdpSocket socket = new UdpSocket(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
            ArenaPlayer player = new ArenaPlayer(
                    ArenaClasses.settings(PROFILE), socket.local().withPort(port), "Tester", true, socket, 1);
            for (int tick = 0; !player.driver().isFinished(); tick++) {
                assertTrue(tick < 1800, "the match did not end");
                socket.drain(player.driver()::receive);
                player.driver()
                        .tick(
                                WallClock.now(),
                                player.isPlaying() && enough.getAsBoolean()
                                        ? () -> player.driver().close("Disconnect")
                                        : player::play);
                WallClock.pauseUntil(WallClock.now() + ServerLoop.TICK);
            }
            assertEquals("Disconnect", player.driver().closeReason());
        }
    }

    private static void assertWhollyDecoded(Path capture, int connections) {
        JsonNode summary = Run.summary(capture);
        assertEquals(connections, summary.at("/totals/connections").asInt());
        assertEquals(summary.at("/totals/data_packets"), summary.at("/totals/decoded_packets"));
        assertEquals("[]", summary.get("warnings").toString());
        summary.get("connections")
                .forEach(connection -> assertEquals(
                        "5.5 joined",
                        connection.get("engine").asText() + " "
                                + connection.get("login").asText()));
    }

    @Test
    void theDemoRunsTwiceWithoutLibpcapAndDecodesWholly() throws Exception {
        for (int run = 0; run < 2; run++) {
            Running demo = start("-Dorg.pcap4j.core.pcapLibName=absent", "demo --out tour");
            assertEquals(List.of(ExportCommand.HOLDS_LOGINS, 0), List.of(demo.ready, demo.process.waitFor()));
        }
        assertWhollyDecoded(folder.resolve("tour/arena.pcapng"), 4);
        assertWhollyDecoded(folder.resolve("tour/regressed.pcapng"), 4);
        assertEquals(
                List.of("2,8"),
                Run.rows(folder.resolve("tour/tables"), "SELECT count(DISTINCT session), count(*) FROM connections"));
    }

    @Test
    void aSchemaLearnedFromTheServersRecordingDecodesItsCapture() throws Exception {
        Running server = start("serve --port 0 --record server.replay");
        AtomicInteger ticks = new AtomicInteger();
        play(server.port(), () -> ticks.incrementAndGet() > 90);
        server.stop();
        Run.of("schema", "learn", folder.resolve("server.replay"), "-o", folder.resolve("learned.json"))
                .succeeded();
        Path capture = Captures.match(folder.resolve("match.pcap"), Scenario.ARENA, 2, 5, 0, 9);
        String report = Run.of("schema", "check", capture, "--schema", folder.resolve("learned.json"))
                .succeeded()
                .out();
        assertTrue(report.endsWith("(100%) decode exactly\n"), report);
    }

    @Test
    void aRerunSavesItsSessionAndExplainsAnotherBuild() throws Exception {
        Running server = start("serve --port 0 --seed 5");
        String to = "127.0.0.1:" + server.port();
        Path capture = Captures.match(folder.resolve("match.pcap"), Scenario.ARENA, 2, 2, 0, 1);
        JsonNode report = Run.of(
                        "rerun",
                        capture,
                        "--to",
                        to,
                        "--clients",
                        5,
                        "--speed",
                        4,
                        "--json",
                        "-o",
                        folder.resolve("again.pcapng"))
                .json();
        assertEquals("5 0 0", report.get("joined") + " " + report.get("dropped") + " " + report.at("/bunches/skipped"));
        assertEquals(
                List.of("Amber", "Amber-2", "Amber-3", "Cobalt", "Cobalt-2"),
                Run.rows(folder.resolve("again.pcapng"), "SELECT player FROM connections ORDER BY 1"));
        assertWhollyDecoded(folder.resolve("again.pcapng"), 5);

        Run refused = Run.of("rerun", Run.fixture("ue5.5.pcap"), "--to", to);
        assertTrue(refused.status() == 3 && refused.err().contains("--adopt-checksum"), refused.toString());
        server.stop();
        Run down = Run.of("rerun", capture, "--to", to, "--timeout", 0.3);
        assertTrue(down.status() == 3 && down.err().contains("the handshake was not answered"), down.toString());
    }

    @Test
    void aClientThatWasToldToDropIrisIsRerunWithoutIt() throws Exception {
        List<Datagram> match =
                new ArrayList<>(new SimulatedMatch(PROFILE, Scenario.ARENA, NetEmulation.NONE, 1).play(1, 30));
        Datagram first = match.get(0);
        // The client id follows two bits of session id, and stays the same when the client starts again.
        Prefix prefix = new Prefix(0, (int) first.payload().peek(2, 3));
        match.addAll(
                0,
                List.of(
                        new Datagram(
                                0,
                                first.time() - 2_000_000,
                                first.source(),
                                first.destination(),
                                offer(HandshakeType.INITIAL, prefix, 1)),
                        new Datagram(
                                0,
                                first.time() - 1_000_000,
                                first.destination(),
                                first.source(),
                                offer(HandshakeType.VERSION_UPGRADE, prefix, 0))));
        Path capture = Captures.write(folder.resolve("upgrade.pcap"), match);
        assertEquals(
                List.of("Initial", "VersionUpgrade", "Initial"),
                Run.rows(
                        capture,
                        "SELECT handshake FROM packets WHERE connection_id = 1 ORDER BY packet_number LIMIT 3"));
        assertRerunJoins(capture);
    }

    @Test
    void theCorpusFeatureUpgradeIsRerun() throws Exception {
        assertRerunJoins(Run.corpus("cases/feature-upgrade.pcap"));
    }

    private static Bits offer(HandshakeType type, Prefix prefix, int features) {
        int version = PROFILE.handshake().version();
        Handshake.Terms terms =
                new Handshake.Terms(3, version, ArenaClasses.settings(PROFILE).checksum(), features);
        Handshake handshake =
                new Handshake(type, false, terms, 0, false, 0, Cookie.ZERO, Cookie.ZERO, Bits.of(new byte[12]));
        return PacketCodec.write(new Packet.Greeting(prefix, handshake), PROFILE);
    }

    private void assertRerunJoins(Path capture) throws Exception {
        Running server = start("serve --port 0 --bots 0");
        JsonNode report = Run.of(
                        "rerun",
                        capture,
                        "--to",
                        "127.0.0.1:" + server.port(),
                        "--adopt-checksum",
                        "--strict",
                        "--json")
                .json();
        assertEquals("1 0", report.get("joined") + " " + report.get("dropped"));
        server.stop();
    }

    @Test
    void aStrictRerunFailsWhenAJoinedClientDrops() throws Exception {
        Running server = start("serve --port 0 --scenario disconnect");
        Path capture = Captures.match(folder.resolve("match.pcap"), Scenario.ARENA, 1, 20, 0, 1);
        Run run = Run.of("rerun", capture, "--to", "127.0.0.1:" + server.port(), "--strict");
        assertTrue(run.status() == 1 && run.out().contains("1 joined, 0 refused, 1 dropped"), run.toString());
        server.stop();
    }

    @Test
    void aRerunSpeaksEncryptedToTheServer() throws Exception {
        Path keys = Run.fixture("keys-v1.txt");
        Running server = start("serve --port 0 --cipher gcm-byte --keys " + keys);
        Path capture = Captures.match(folder.resolve("match.pcap"), Scenario.ARENA, 1, 1, 0, 1);
        Path again = folder.resolve("again.pcapng");
        Run.of(
                        "rerun",
                        capture,
                        "--to",
                        "127.0.0.1:" + server.port(),
                        "--keys",
                        keys,
                        "--cipher",
                        "gcm-byte",
                        "--speed",
                        4,
                        "-o",
                        again)
                .succeeded();
        assertTrue(Run.summary(again).at("/connections/0/player").isNull());
        assertEquals(
                "Amber",
                Run.of("summary", "--json", again, "--keys", keys)
                        .json()
                        .at("/connections/0/player")
                        .asText());
    }

    @Test
    void aRecordingIsPlayedToAClientThatRecordsIt() throws Exception {
        Path sample = Run.fixture("recording-v1.replay");
        Running player = start("play " + sample + " --speed 4 --listen 0");
        Run.of("record", "--from", "127.0.0.1:" + player.port(), "-o", folder.resolve("copy.replay"))
                .succeeded();
        assertEquals(0, player.process.waitFor());
        String actors = "SELECT guid, channel, path, x, close_reason FROM actors ORDER BY ALL";
        assertEquals(Run.rows(sample, actors), Run.rows(folder.resolve("copy.replay"), actors));
    }

    @Test
    void libpcapCapturesALoopbackSessionThatTsharkReads() throws Exception {
        Running server = start("serve --port 0 --duration 100");
        long before = WallClock.now();
        Running capture = start("capture -i lo --port " + server.port() + " -o live.pcapng --duration 100");
        assumeTrue(!capture.ready.matches(".*(no permission|libpcap is not installed|no interface).*"), capture.ready);
        play(server.port(), () -> true);
        assertTrue(capture.stop().contains("0 dropped by the kernel"));
        assertTrue(server.stop().contains("Tester left: Disconnect"));
        assertWhollyDecoded(folder.resolve("live.pcapng"), 1);
        try (CaptureReader reader = CaptureReader.open(folder.resolve("live.pcapng"))) {
            Frame first = reader.next();
            assertTrue(before < first.time() && first.time() < WallClock.now(), first.toString());
            assertEquals(first.wireLength(), first.length());
        }
        assertEquals(
                Run.summary(folder.resolve("live.pcapng"))
                        .at("/totals/udp_datagrams")
                        .asLong(),
                countWithTshark(folder.resolve("live.pcapng")));
        assertEquals(
                Run.summary(Run.fixture("ring-v1.pcapng"))
                        .at("/totals/udp_datagrams")
                        .asLong(),
                countWithTshark(Run.fixture("ring-v1.pcapng")));

        Running wrong = start("capture -i lo -f nonsense");
        assertEquals(2, wrong.process.waitFor(), wrong.ready);
    }

    private static long countWithTshark(Path file) throws Exception {
        Process tshark = new ProcessBuilder("sh", "-c", "tshark -r \"$0\" -Y udp", file.toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        long lines = tshark.inputReader(UTF_8).lines().count();
        assumeTrue(tshark.waitFor() != 127, "tshark is not installed");
        assertEquals(0, tshark.exitValue());
        return lines;
    }

    @Test
    void aRelayWithNoFilePrintsEvents() throws Exception {
        Running relay = start("capture --listen 0 --to 127.0.0.1:"
                + start("serve --port 0 --duration 100").port() + " --pkt-lag 20 --duration 100");
        play(relay.port(), () -> true);
        relay.stop();
        String events = Files.readString(folder.resolve("out1"));
        assertTrue(
                events.contains("s2c Welcome")
                        && events.contains("open 3 ArenaPlayerController")
                        && events.contains("closed by the client"),
                events);
    }

    @Test
    void aKilledCaptureHoldsWhatItHadSeen() throws Exception {
        Running relay = start("capture --listen 0 --to 127.0.0.1:"
                + start("serve --port 0 --duration 100").port() + " -o killed.pcapng --duration 100");
        Path file = folder.resolve("killed.pcapng");
        play(relay.port(), () -> file.toFile().length() > 5000);
        relay.process.destroyForcibly().waitFor();
        assertEquals(List.of("Tester"), Run.rows(file, "SELECT player FROM connections"));
    }

    @Test
    void aFullDiskLeavesWholeBlocks() throws Exception {
        String command = "ulimit -f 16; exec \"$0\" capture --listen 0 --to 127.0.0.1:"
                + start("serve --port 0 --duration 100").port() + " -o full.pcapng --duration 100";
        Process process = new ProcessBuilder(
                        "sh", "-c", command, Run.ROOT.resolve("unbunch").toString())
                .directory(folder.toFile())
                .start();
        started.add(process);
        BufferedReader err = process.errorReader(UTF_8);
        play(new Running(process, err, err.readLine()).port(), () -> !process.isAlive());
        assertEquals(3, process.waitFor());
        assertFalse(Run.summary(folder.resolve("full.pcapng"))
                .get("warnings")
                .toString()
                .contains("cut off"));
    }

    @Test
    void whatIsMissingIsNamedWithItsFix() throws Exception {
        Running absent = start("-Dorg.pcap4j.core.pcapLibName=absent", "capture -i lo");
        assertEquals(
                List.of(3, true),
                List.of(absent.process.waitFor(), absent.ready.contains("apt-get install")),
                absent.ready);
        Run.of("serve", "--port", start("serve --port 0 --duration 100").port()).assertFails(3, "choose another port");
        Run.of("serve", "--engine", "4.21").assertFails(2, "4.22 or later");
        Run.of("capture").assertFails(2, "--listen PORT --to HOST:PORT");
        Run.of("capture", "--listen", 7, "--to", "127.0.0.1:7").assertFails(2, "would send to itself");
    }

    /** The heap is too small for anything that the server kept of each datagram or sender. */
    @Test
    void theServerServesThroughAFloodInASmallHeap() throws Exception {
        Running server = start("-Xmx32m", "serve --port 0 --duration 100");
        Bits initial = new SimulatedMatch(PROFILE, Scenario.ARENA, NetEmulation.NONE, 1)
                .play(1, 1)
                .get(0)
                .payload();
        Random random = new Random(1);
        AtomicInteger ticks = new AtomicInteger();
        play(server.port(), () -> {
            for (int sender = 0; sender < 20; sender++) {
                try (UdpSocket socket = new UdpSocket(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
                    byte[] noise = new byte[1000];
                    random.nextBytes(noise);
                    for (int i = 0; i < 30; i++) {
                        socket.send(socket.local().withPort(server.port()), i % 2 == 0 ? initial : Bits.of(noise));
                    }
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
            return ticks.incrementAndGet() > 150;
        });
        assertTrue(server.stop().contains("Tester left: Disconnect"));
    }
}
