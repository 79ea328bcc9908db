package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.unbunch.arena.ArenaClasses;
import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.StringSearch;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.cipher.Framing;
import dev.unbunch.cipher.Keys;
import dev.unbunch.control.UniqueId;
import dev.unbunch.driver.ClientDriver;
import dev.unbunch.driver.ClientLogin;
import dev.unbunch.driver.ConnectionListener;
import dev.unbunch.driver.DriverSettings;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.VirtualNetwork;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.profile.Profile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedactTest {
    private static final String TICKET = IntStream.range(0, 700)
            .mapToObj(i -> Integer.toString(i * 7919 + 40_000, 36))
            .collect(Collectors.joining());

    @TempDir
    Path folder;

    /** Searches with no help from the product: the whole file, shifted by each of the eight offsets. */
    private static boolean holds(Path file, String text) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        for (int shift = 0; shift < 8; shift++) {
            StringBuilder shifted = new StringBuilder();
            for (int i = 0; i + 1 < bytes.length; i++) {
                shifted.append((char) (((bytes[i] & 0xFF) | (bytes[i + 1] & 0xFF) << 8) >> shift & 0xFF));
            }
            if (shifted.indexOf(text) >= 0
                    || shifted.indexOf(
                                    new String(text.getBytes(StandardCharsets.UTF_16LE), StandardCharsets.ISO_8859_1))
                            >= 0) {
                return true;
            }
        }
        return false;
    }

    private Path redacted(Path input, Object... flags) {
        Path output = folder.resolve("redacted-" + input.getFileName());
        Run run = Run.of(Stream.concat(Stream.of("redact", input, "-o", output), Stream.of(flags))
                        .toArray())
                .succeeded();
        assertFalse(run.err().contains("totals"), run.err());
        return output;
    }

    private static void assertGone(Path before, Path after, String... secrets) throws IOException {
        for (String secret : secrets) {
            assertEquals(List.of(true, false), List.of(holds(before, secret), holds(after, secret)), secret);
        }
    }

    /** A match that a client joins with this URL, and then leaves. */
    private static List<Datagram> login(DriverSettings settings, String url, UniqueId id, int loss) {
        SimulatedMatch match =
                new SimulatedMatch(settings, Scenario.ARENA, new NetEmulation(0, 0, loss, loss, loss > 0), 4);
        Endpoint address = VirtualNetwork.client(7);
        ClientLogin login = ClientLogin.player(url, id);
        ClientDriver driver = new ClientDriver(
                settings,
                VirtualNetwork.SERVER,
                login,
                new ConnectionListener() {},
                match.network.outlet(() -> address),
                new Random(1));
        match.network.attach(address, driver, () -> {});
        match.network.runUntil(login::isLoggedIn);
        match.network.run(60);
        return match.leave();
    }

    private static List<Datagram> loginWithTicket(int loss) {
        return login(
                ArenaClasses.settings(Captures.PROFILE),
                "?Name=Jade?Ticket=" + TICKET + "?Pin=77",
                UniqueId.offline("workstation-0123456789ABCDEF"),
                loss);
    }

    @Test
    void theRealLoginIsGoneAndTheTotalsStay() throws IOException {
        Path capture = Run.corpus("captures/spellbreak-ue4.pcap");
        Path copy = redacted(capture);
        assertGone(capture, copy, "playerone1", "test-machine");
        String id = Run.summary(capture).at("/connections/0/player_id").asText();
        assertGone(capture, copy, id.substring(id.lastIndexOf('-') + 1));
        assertEquals(Run.summary(capture).get("totals"), Run.summary(copy).get("totals"));
    }

    @Test
    void everyFormOfTheRealCaptureKeepsItsTotalsAndLosesItsName() throws IOException {
        for (String kind : List.of("resaved", "captures")) {
            try (Stream<Path> files = Files.list(Run.corpus(kind))) {
                for (Path file : files.filter(one -> !one.toString().contains("mid-session"))
                        .toList()) {
                    Path copy = redacted(file);
                    assertFalse(holds(copy, "playerone1") || holds(copy, "test-machine"), file.toString());
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 25})
    void noPieceOfATicketSurvivesInAnyFragmentOrResend(int loss) throws IOException {
        Path capture = Captures.write(folder.resolve("match.pcap"), loginWithTicket(loss));
        Path copy = redacted(capture);
        assertGone(capture, copy, "Jade", "workstation", "Pin=77");
        for (int at = 0; at + 6 <= TICKET.length(); at += 5) {
            assertFalse(holds(copy, TICKET.substring(at, at + 6)), "at " + at);
        }
        String sql =
                "SELECT length(player), (SELECT count(*) > 0 FROM properties WHERE name = 'PlayerName' AND value = player), client, server FROM connections";
        assertEquals(List.of("4,true,198.18.0.1:50000,198.18.0.2:7777"), Run.rows(copy, sql));
    }

    @Test
    void aLoginThatLacksAFragmentIsBlanked() throws IOException {
        List<Datagram> match = new ArrayList<>(loginWithTicket(0));
        match.remove(match.stream()
                .filter(datagram -> datagram.size() > 900)
                .skip(1)
                .findFirst()
                .orElseThrow());
        Path capture = Captures.write(folder.resolve("match.pcap"), match);
        assertGone(capture, redacted(capture), "Name=Jade", TICKET.substring(0, 8), "workstation");
    }

    @Test
    void wideNamesAndEncodedIdsAreReplaced() throws IOException {
        Path capture = Captures.write(
                folder.resolve("match.pcap"),
                login(
                        ArenaClasses.settings(Captures.PROFILE),
                        "?Name=Zoë☃Winter",
                        UniqueId.EMPTY.replaced("STEAM:76561198012345678"),
                        0));
        Path copy = redacted(capture);
        assertGone(capture, copy, "Zoë☃Winter");
        String id = Run.rows(copy, "SELECT player_id FROM connections").get(0);
        assertTrue(id.matches("STEAM:\\d{17}") && !id.contains("012345678"), id);
    }

    @Test
    void anEncryptedCaptureComesOutInTheClear() throws IOException {
        Path keys = Run.fixture("keys-v1.txt");
        Path capture = Captures.write(
                folder.resolve("match.pcap"),
                login(
                        EncryptionTest.settings(Captures.PROFILE, Framing.GCM_BIT, EncryptionTest.HEX),
                        "?Name=Cobalt",
                        UniqueId.EMPTY,
                        0));
        Path copy = redacted(capture, "--keys", keys);
        assertGone(capture, copy, "player-17");
        assertFalse(holds(copy, "Cobalt"));
        assertEquals("joined", Run.summary(copy).at("/connections/0/login").asText());
    }

    @Test
    void aRecordingIsRedactedWithItsCheckpoints() throws IOException {
        Path recording = folder.resolve("match.replay");
        Run.of(
                        "record",
                        Captures.write(folder.resolve("match.pcap"), loginWithTicket(0)),
                        "-o",
                        recording,
                        "--checkpoint-interval",
                        0.5)
                .succeeded();
        Path copy = redacted(recording, "--also", "ArenaGameMode");
        assertGone(recording, copy, "Jade", "workstation", TICKET.substring(1500, 1510), "ArenaGameMode");
        assertEquals(Run.summary(recording).get("totals"), Run.summary(copy).get("totals"));
    }

    @Test
    void aRingsLaterFileKeepsItsActors() throws IOException {
        Path ring = Run.fixture("ring-v1.pcapng");
        Path copy = redacted(ring);
        assertGone(ring, copy, Run.summary(ring).at("/connections/0/player").asText());
        assertEquals(Run.rows(ring, "SELECT path FROM actors"), Run.rows(copy, "SELECT path FROM actors"));
    }

    @Test
    void anExportAndAReportHoldNoSecret() throws IOException {
        Path capture = Captures.write(folder.resolve("match.pcap"), loginWithTicket(0));
        Path out = Files.createDirectory(folder.resolve("out"));
        Run.of("export", capture, "--redact", "--format", "jsonl", "-o", out.resolve("tables"))
                .succeeded();
        Run.of("report", capture, "--redact", "--also", "Teammate", "-o", out.resolve("page.html"))
                .succeeded();
        try (Stream<Path> files = Files.walk(out)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertFalse(
                        Pattern.compile("Jade|workstation|192\\.0\\.2\\.7|198\\.51\\.100|/tmp/")
                                .matcher(Files.readString(file))
                                .find(),
                        file.toString());
            }
        }
        Run.of("report", out.resolve("tables"), "--redact", "-o", out.resolve("again.html"))
                .assertFails(2, "give the capture");
    }

    @Test
    void theEnginesOwnRecordingIsRefused() {
        Run.of("redact", Run.corpus("replays/shootergame-ue4.23.replay"), "-o", folder.resolve("x"))
                .assertFails(3, "the engine's own recording");
    }

    @Test
    void aPlayerWhoFellSilentBeforeARingsFileIsGoneFromIt() throws IOException {
        Path file =
                Captures.laterFile(folder.resolve("ring.pcapng"), loginWithTicket(0), 60, Keys.NONE, datagram -> false);
        assertGone(file, redacted(file), "Jade");
    }

    /** A length of 9, 15 or 16 is also the id of a client's message. */
    @ParameterizedTest
    @ValueSource(ints = {8, 14, 15, 20, 33})
    void aTicketBehindLoginIsGoneWhateverItsLength(int length) throws IOException {
        Profile profile = Captures.PROFILE;
        String ticket = TICKET.substring(0, length);
        List<Datagram> match = new ArrayList<>(login(ArenaClasses.settings(profile), "?Name=Jade", UniqueId.EMPTY, 0));
        match.replaceAll(datagram -> {
            Direction direction = datagram.direction(VirtualNetwork.SERVER);
            if (direction.fromServer()
                    || !(PacketCodec.read(datagram, direction, profile) instanceof Packet.Data data)
                    || !StringSearch.in(datagram.payload()).contains("?Name=Jade")) {
                return datagram;
            }
            Bunch login = data.bunches().get(0);
            Bunch longer = login.withPayload(
                    new BitWriter().bits(login.payload()).string(ticket).toBits());
            return new Datagram(
                    datagram.number(),
                    datagram.time(),
                    datagram.source(),
                    datagram.destination(),
                    PacketCodec.write(
                            new Packet.Data(data.prefix(), data.header(), data.acks(), List.of(longer)),
                            direction,
                            profile));
        });
        Path capture = Captures.write(folder.resolve("match.pcap"), match);
        Path copy = folder.resolve("copy.pcapng");
        assertTrue(Run.of("redact", capture, "-o", copy).succeeded().err().contains("parts that the game added"));
        assertGone(capture, copy, ticket);
    }

    @Test
    void aRecordingOfAPlayerCalledEngineStillOpens() throws IOException {
        Path capture = Captures.write(
                folder.resolve("match.pcap"),
                login(ArenaClasses.settings(Captures.PROFILE), "?Name=engine?Style=format", UniqueId.EMPTY, 0));
        Path recording = folder.resolve("match.replay");
        Run.of("record", capture, "-o", recording).succeeded();
        JsonNode copy = Run.summary(redacted(recording));
        assertEquals(Run.summary(recording).get("totals"), copy.get("totals"));
        assertFalse(copy.at("/connections/0/player").asText().equals("engine"));
    }

    @Test
    void aCopyThroughALinkIsPrivateAndKeepsStandardOutputClean() throws IOException {
        Path target = Files.writeString(folder.resolve("target"), "old");
        Path link = Files.createSymbolicLink(folder.resolve("link"), target);
        assertEquals(
                "",
                Run.of("redact", Run.fixture("ue5.5.pcap"), "-o", link, "--force")
                        .succeeded()
                        .out());
        assertEquals("rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(target)));
    }
}
