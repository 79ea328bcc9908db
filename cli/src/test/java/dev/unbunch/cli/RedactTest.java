package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ContentBlock;
import dev.unbunch.arena.ArenaClasses;
import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.StringSearch;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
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
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RedactTest {
    private static final String TICKET = IntStream.range(0, 700)
            .mapToObj(i -> Integer.toString(i * 7919 + 40_000, 36))
            .collect(Collectors.joining());

    @TempDir
    Path folder;

    private static boolean holds(Path file, String text) throws IOException {
        return new ShiftedFile(file).holds(text);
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

    @ParameterizedTest
    @ValueSource(strings = {"shootergame-ue4.23", "fortnite-12.00"})
    void theEnginesOwnRecordingLosesItsPlayers(String name) throws IOException {
        Path recording = Run.corpus("replays/" + name + ".replay");
        Path copy = redacted(recording);
        String sql =
                "SELECT DISTINCT string_split(value, ':')[-1] FROM properties WHERE length(value) > 7 AND (name = 'PlayerNamePrivate' OR type = 'FUniqueNetIdRepl')";
        List<String> personal = Run.rows(recording, sql);
        List<String> replaced = Run.rows(copy, sql);
        assertEquals(personal.size(), replaced.size());
        assertTrue(!personal.isEmpty() && Collections.disjoint(personal, replaced));
        ShiftedFile bytes = new ShiftedFile(copy);
        assertEquals(0, personal.stream().limit(20).filter(bytes::holds).count());
    }

    @Test
    void aRecordingThatCannotBeReadIsRefusedWithTheReason() {
        Run.of("redact", Run.corpus("replays/valorant-12.10.vrf"), "-o", folder.resolve("x"))
                .assertFails(3, "scrambles its properties");
        Run.of("redact", Run.corpus("replays/fortnite-12.00-live-nokey.replay"), "-o", folder.resolve("x"))
                .assertFails(3, "holds no key");
    }

    @ParameterizedTest
    @CsvSource({
        "ticket-bare-base64,TKT9zQx7 Wolfgang77",
        "ticket-in-portal,TKT9zQx7 Wolfgang77",
        "login-late,TKT9zQx7 Wolfgang77",
        "unknown-layout,TKT9zQx7 Wolfgang77",
        "password-bare,hunter2pass",
        "key-in-wrapper,SESSKEY-",
        "ticket-in-handshake,HSTICKET"
    })
    void theCorpusCasesLeaveNoSecret(String name, String secrets) throws IOException {
        Path capture = Run.corpus("cases/" + name + ".pcap");
        assertGone(capture, redacted(capture), secrets.split(" ", -1));
    }

    @Test
    void steamAuthLosesItsTicketAndId() throws IOException {
        Path capture = Run.corpus("cases/steam-auth.pcap");
        String ticket = StringSearch.in(Bits.of(Files.readAllBytes(capture))).stream()
                .filter(text -> text.matches("\\p{XDigit}{40,}"))
                .findFirst()
                .orElseThrow();
        assertGone(capture, redacted(capture), ticket.substring(ticket.length() - 24));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"captures/lyra-ue5.pcap", "captures/spellbreak-ue4.pcap", "replays/shootergame-ue4.23.replay"})
    void aStrictCopyOfRealBytesKeepsItsTotals(String name) {
        assertEquals(
                Run.summary(Run.corpus(name)).get("totals"),
                Run.summary(redacted(Run.corpus(name), "--strict")).get("totals"));
    }

    /** Adds a bunch to a packet that the client sends in play. */
    private static List<Datagram> withBunchInPlay(List<Datagram> match, Bunch bunch) {
        List<Datagram> edited = new ArrayList<>(match);
        Direction up = Direction.CLIENT_TO_SERVER;
        int at = edited.size() / 2;
        while (edited.get(at).direction(VirtualNetwork.SERVER) != up) {
            at++;
        }
        Datagram sent = edited.get(at);
        Packet.Data data = (Packet.Data) PacketCodec.read(sent, up, Captures.PROFILE);
        edited.set(
                at,
                new Datagram(
                        0,
                        sent.time(),
                        sent.source(),
                        sent.destination(),
                        PacketCodec.write(
                                new Packet.Data(
                                        data.prefix(),
                                        data.header(),
                                        data.acks(),
                                        Stream.concat(data.bunches().stream(), Stream.of(bunch))
                                                .toList()),
                                up,
                                Captures.PROFILE)));
        return edited;
    }

    @Test
    void strictBlanksWhatWasNotReadAndEveryString() throws IOException {
        Bits unread = new ActorBunch(
                        List.of(),
                        null,
                        Bits.EMPTY,
                        List.of(ContentBlock.ofActor(
                                false, Bits.of("meet me at noon".getBytes(StandardCharsets.US_ASCII)))))
                .toBits(Direction.CLIENT_TO_SERVER, Captures.PROFILE);
        Path capture = Captures.write(
                folder.resolve("match.pcap"),
                withBunchInPlay(loginWithTicket(0), Bunch.of(900, ChannelType.ACTOR, 0, unread)));
        Path plain = folder.resolve("plain.pcapng");
        Run run = Run.of("redact", capture, "-o", plain, "--also", "Nobody", "--also", "Jade")
                .succeeded();
        assertTrue(holds(plain, "meet me") && run.out().contains("--strict blanks them"), run.out());
        assertEquals(
                List.of("warning: --also 'Nobody' matched nothing; check its spelling and its capitals"),
                run.err().lines().toList());

        Path strict = redacted(capture, "--strict");
        assertGone(capture, strict, "meet me");
        assertEquals(
                List.of("xxxx"), Run.rows(strict, "SELECT DISTINCT value FROM properties WHERE name = 'PlayerName'"));
    }

    @Test
    void aMissingLoginIsNamedAsARisk() {
        List<Datagram> match = loginWithTicket(0);
        Path capture = Captures.write(folder.resolve("late.pcap"), match.subList(30, match.size()));
        assertTrue(Run.of("redact", capture, "-o", folder.resolve("copy.pcapng"))
                .succeeded()
                .out()
                .contains("own name and id are not known"));
    }

    @Test
    void anUnreadablePacketIsKeptOnlyOnRequest() throws IOException {
        List<Datagram> match = new ArrayList<>(loginWithTicket(0));
        Datagram before = match.get(40);
        match.add(
                41,
                new Datagram(
                        0,
                        before.time(),
                        before.source(),
                        before.destination(),
                        Bits.of("plain words here\0".getBytes(StandardCharsets.US_ASCII))));
        Path capture = Captures.write(folder.resolve("match.pcap"), match);
        assertGone(capture, redacted(capture), "lain words");
        Path kept = folder.resolve("kept.pcapng");
        assertTrue(Run.of("redact", capture, "-o", kept, "--keep-unreadable")
                .succeeded()
                .err()
                .contains("in plain text"));
        assertTrue(holds(kept, "plain words"));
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
        assertTrue(Run.of("redact", capture, "-o", copy).succeeded().out().contains("parts that the game added"));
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
