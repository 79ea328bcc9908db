package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.cipher.Framing;
import dev.unbunch.cipher.Key;
import dev.unbunch.cipher.PacketCipher;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.VirtualNetwork;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.profile.Profile;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.SchemaWriter;
import dev.unbunch.schema.StockClasses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ObstacleTest {
    private final ObstacleSamples samples = new ObstacleSamples();

    @TempDir
    Path folder;

    private Path save(List<Datagram> datagrams) {
        return Captures.write(folder.resolve("match.pcap"), datagrams);
    }

    private Path keys() throws IOException {
        return Files.writeString(folder.resolve("keys.txt"), EncryptionTest.HEX);
    }

    /** The kinds, with a question mark behind one that is not certain. */
    private static String named(JsonNode summary) {
        StringJoiner kinds = new StringJoiner(" ");
        summary.get("obstacles")
                .forEach(one ->
                        kinds.add(one.get("kind").asText() + (one.get("certain").asBoolean() ? "" : "?")));
        return kinds.toString();
    }

    private String named(List<Datagram> datagrams) {
        return named(Run.summary(save(datagrams)));
    }

    private static void assertHolds(String text, String... parts) {
        Stream.of(parts).forEach(part -> assertTrue(text.replaceAll("\\s+", " ").contains(part), part + " in " + text));
    }

    @ParameterizedTest
    @CsvSource({"AES,aes-ecb", "GCM_BIT,aes-gcm-bit", "GCM_BYTE,aes-gcm-byte"})
    void realCiphertextIsNamedByItsLayout(Framing framing, String kind) throws IOException {
        Path capture = save(new SimulatedMatch(
                        EncryptionTest.settings(Captures.PROFILE, framing, EncryptionTest.HEX),
                        Scenario.ARENA,
                        NetEmulation.NONE,
                        1)
                .play(1, 60));
        JsonNode summary = Run.summary(capture);
        assertEquals(kind, named(summary));
        assertHolds(summary.get("warnings").toString(), "--keys", "net.AllowEncryption=0");
        assertEquals(
                "", named(Run.of("summary", "--json", capture, "--keys", keys()).json()));
    }

    @Test
    void oneSizeDoesNotTellTheModeOfAes() {
        assertEquals("aes", named(samples.match(6, "0", samples.noise("1", size -> 48))));
    }

    @Test
    void dtlsIsNamedAndNoKeyIsAskedFor() throws IOException {
        List<Datagram> match = samples.match(6, "0", samples.dtls());
        assertEquals("dtls", named(samples.match(0, "", samples.dtls())));
        assertEquals("dtls", named(match.subList(30, match.size())));
        for (Run run : List.of(Run.of("summary", save(match)), Run.of("summary", save(match), "--keys", keys()))) {
            assertHolds(
                    run.succeeded().out(),
                    "Obstacle the engine's DTLS",
                    "Remedy set net.AllowEncryption=0",
                    "1 warning (opaque)");
            assertHolds(run.err(), "net.AllowEncryption=0");
            assertFalse(run.err().contains("key"), run.err());
        }
    }

    @ParameterizedTest
    @CsvSource({"6,''", "6,0", "6,00000000", "0,''", "0,0"})
    void oodleIsNamedWithItsSavingBehindAnyIdleLayer(int clear, String idle) {
        JsonNode summary = Run.summary(save(samples.match(clear, idle + "0", samples.oodle(idle))));
        assertEquals("oodle", named(summary));
        assertEquals(0.5, summary.at("/obstacles/0/saving").asDouble());
        assertEquals(summary.at("/totals/encrypted_packets"), summary.at("/connections/0/compression/packets"));
        assertHolds(summary.get("warnings").toString(), "saves 50.0%", "bEnableOodle=false");
        assertFalse(summary.get("warnings").toString().contains("--keys"));
    }

    @Test
    void encryptionHidesCompressionUntilItsKeyIsGiven() throws IOException {
        List<Datagram> match = new ArrayList<>(samples.match(6, "00", samples.oodle("0")));
        PacketCipher cipher = new PacketCipher(
                Framing.GCM_BIT,
                new Key(HexFormat.of().parseHex(EncryptionTest.HEX), "a test"),
                PacketCodec.leadBits(Captures.PROFILE));
        match.subList(16, match.size())
                .replaceAll(one -> new Datagram(
                        one.number(), one.time(), one.source(), one.destination(), cipher.seal(one.payload())));
        assertEquals("aes-gcm-bit", named(match));
        assertEquals(
                "oodle",
                named(Run.of("summary", "--json", save(match), "--keys", keys()).json()));
    }

    @Test
    void whatOnlyResemblesALayerGetsNoName() {
        List<ObstacleSamples.Layers> others = List.of(
                // A cipher with no room for a tag; noise where DTLS, Oodle or an IV would be; no noise at all.
                samples.noise("1", size -> size),
                samples.noise("10", size -> size + 28),
                samples.noise("101", size -> size + 28),
                samples.noise("110", size -> size + 2),
                (out, plain) -> out.bit(true).bits(Bits.of(new byte[plain.byteLength() + 28])));
        others.forEach(layers -> assertEquals("unknown?", named(samples.match(6, "0", layers))));
        assertEquals("unknown?", named(samples.match(0, "", samples.noise("", size -> size + 28))));
        // Only the outermost layer can be encryption.
        assertEquals("unknown?", named(samples.match(6, "00", samples.noise("01", size -> size + 28))));
        assertEquals(
                "unknown?",
                named(samples.match(6, "0", samples.noise("1", size -> size + 28))
                        .subList(0, 14)));
    }

    @Test
    void transportsAreNamedAsSurelyAsTheirBytesAllow() throws IOException {
        assertEquals("steam-sockets", named(samples.steamSockets()));
        assertEquals("steam-sockets?", named(samples.steamSockets().subList(4, 40)));
        assertEquals("steam-relay", named(samples.steamRelay()));
        assertEquals("eos?", named(samples.dataChannel(false, false)));
        assertEquals("eos?", named(samples.dataChannel(true, false)));
        assertEquals("websocket", namedOverTcp(samples.webSocket(true, true)));
        assertEquals("websocket?", namedOverTcp(samples.webSocket(false, true)));
    }

    private String namedOverTcp(List<Datagram> segments) throws IOException {
        return named(Run.summary(ObstacleSamples.writeTcp(folder.resolve("tcp.pcap"), segments)));
    }

    @Test
    void otherProgramsAndBackgroundAreNoObstacle() throws IOException {
        assertEquals("", named(samples.dataChannel(false, true)));
        assertEquals("", named(samples.dataChannel(true, true)));
        assertEquals("", named(ObstacleSamples.flow(200, samples::rtp)));
        assertEquals("", named(ObstacleSamples.flow(200, samples::quic)));
        assertEquals("", named(ObstacleSamples.flow(200, samples::dns)));
        assertEquals("", namedOverTcp(samples.webSocket(true, false)));
        JsonNode beside =
                Run.summary(save(Stream.concat(samples.steamSockets().stream(), ObstacleSamples.match().stream())
                        .toList()));
        assertEquals("[] []", beside.get("obstacles") + " " + beside.get("warnings"));
    }

    @Test
    void anOpaqueConnectionIsAFindingAndARow() {
        Path capture = save(samples.match(6, "0", samples.oodle("")));
        assertHolds(
                Run.of("diagnose", capture).succeeded().out(),
                "warning opaque",
                "Oodle",
                "Try: Set bEnableOodle=false");
        assertEquals(List.of("oodle,0.5"), Run.rows(capture, "SELECT obstacle, compression_saving FROM connections"));
        assertHolds(Run.of("diff", capture, capture).succeeded().out(), "No difference in what could be read");
    }

    @Test
    void packetsThatMostlyFailAreAFinding() {
        Path capture = save(samples.match(
                20,
                "",
                (out, plain) ->
                        out.bits(plain.slice(0, plain.length() - 1)).uint(5, 3).bit(true)));
        assertHolds(Run.of("diagnose", capture).out(), "warning decode-failure", "packets could not be decoded");
    }

    @Test
    void bunchesThatMostlyFailAreAFinding() {
        Profile profile = Captures.PROFILE;
        List<Datagram> match = new ArrayList<>(ObstacleSamples.match());
        match.replaceAll(one -> {
            Direction direction = one.direction(VirtualNetwork.SERVER);
            if (!(PacketCodec.read(one, direction, profile) instanceof Packet.Data data)) {
                return one;
            }
            List<Bunch> bunches = data.bunches().stream()
                    .map(bunch -> bunch.channel() == 0 || bunch.isPartial() || bunch.is(Bunch.HAS_EXPORTS)
                            ? bunch
                            : bunch.withPayload(Bits.ofHex("ffffff")))
                    .toList();
            Bits payload = PacketCodec.write(
                    new Packet.Data(data.prefix(), data.header(), data.acks(), bunches), direction, profile);
            return new Datagram(one.number(), one.time(), one.source(), one.destination(), payload);
        });
        assertHolds(Run.of("diagnose", save(match)).out(), "warning decode-failure", "bunches could not be decoded");
    }

    @Test
    void aSessionWithNothingToReadIsAFindingOfNoConnection() throws IOException {
        Path capture = save(samples.steamRelay());
        Path export = folder.resolve("export");
        Run.of("export", capture, "-o", export).succeeded();
        for (Path session : List.of(capture, export)) {
            assertHolds(
                    Run.of("diagnose", session, "--since", "5").succeeded().out(),
                    "warning nothing-read the whole session",
                    "-nosteam");
        }
        assertEquals("steam-relay", named(Run.summary(export)));
        assertEquals(
                List.of("nothing-read,true"), Run.rows(export, "SELECT code, connection_id IS NULL FROM findings"));
        assertHolds(Run.of("diff", export, export).succeeded().out(), "Nothing could be compared");
        Path budget = Files.writeString(folder.resolve("budget.json"), "{\"findings\": {\"*\": 0}}");
        assertHolds(
                Run.of("diff", export, export, "--budget", budget).succeeded().out(), "nothing of B could be read");
        Files.writeString(budget, "{\"findings\": {\"nothing-read\": 0}}");
        assertEquals(1, Run.of("diff", export, export, "--budget", budget).status());
    }

    @Test
    void theReadLineAsksForNoProjectOnceASchemaIsGiven() throws IOException {
        Path schema = Files.writeString(
                folder.resolve("schema.json"),
                SchemaWriter.write(Schema.of(List.of(StockClasses.of(Captures.PROFILE.release())
                        .all()
                        .classes()
                        .get("Actor")))));
        String out = Run.of("summary", save(ObstacleSamples.match()), "--schema", schema)
                .succeeded()
                .out();
        assertHolds(out, "the project or schema does not cover the rest");
        assertFalse(out.contains("--project"), out);
    }

    @Test
    void realSteamPingsAreNamedWithTheRemedy() {
        Run run = Run.of("summary", Run.corpus("cases/steam-relay-ping.pcap")).succeeded();
        assertHolds(run.out(), "No Unreal traffic", "Steam's relay");
        assertHolds(run.err(), "-nosteam");
    }

    @Test
    void realCiphertextIsNamedOnlyWhereThereIsEnoughOfIt() {
        List<String> kinds =
                Run.summary(Run.corpus("captures/encrypted-ue5.pcap")).findValuesAsText("obstacle");
        assertEquals(List.of("unknown", "unknown", "aes-gcm-bit", "aes-gcm-bit"), kinds);
    }

    @Test
    void aRealRecordingWithNoKeyIsAFinding() {
        Run run = Run.of("diagnose", Run.corpus("replays/fortnite-12.00-live-nokey.replay"))
                .succeeded();
        assertHolds(run.out(), "warning nothing-read", "encrypted");
    }
}
