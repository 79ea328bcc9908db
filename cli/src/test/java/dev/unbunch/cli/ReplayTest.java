package dev.unbunch.cli;

import static dev.unbunch.cli.Run.corpus;
import static dev.unbunch.cli.Run.rows;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.bits.Bits;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.replay.Chunk;
import dev.unbunch.replay.DemoHeader;
import dev.unbunch.replay.ReplayReader;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Damage;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.ReplayDecoder;
import dev.unbunch.session.SessionListener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Recordings made by real games. Their totals are checked with the rest of the corpus. */
class ReplayTest {
    private static final String SHOOTER = "replays/shootergame-ue4.23.replay";

    private static ReplayReader open(Path file) throws IOException {
        return new ReplayReader(Files.newInputStream(file), file.toString());
    }

    private static List<Chunk> chunks(ReplayReader reader, Chunk.Kind kind) throws IOException {
        List<Chunk> chunks = new ArrayList<>();
        for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
            if (chunk.kind() == kind) {
                chunks.add(chunk);
            }
        }
        return chunks;
    }

    /** {@code sha256} is empty for a file that is not compressed. */
    static void assertExpandsTo(Path file, String sha256) throws Exception {
        try (ReplayReader reader = open(file)) {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            for (Chunk chunk : chunks(reader, Chunk.Kind.DATA)) {
                digest.update(chunk.content(reader.fileHeader()).toBytes());
            }
            assertEquals(
                    sha256, reader.fileHeader().compressed() ? HexFormat.of().formatHex(digest.digest()) : "");
        }
    }

    /** Follows which actor is on which channel, and counts what does not frame. */
    private static final class World implements SessionListener {
        final Map<Integer, Long> channels = new HashMap<>();
        int damage;

        @Override
        public void actorOpened(Connection connection, Actor actor) {
            channels.put(
                    actor.channel(), actor.spawn() == null ? 0 : actor.spawn().actor());
        }

        @Override
        public void actorEnded(Connection connection, Actor actor) {
            channels.remove(actor.channel());
        }

        @Override
        public void damage(Connection connection, Damage found) {
            damage++;
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "shootergame-ue4.23.replay",
                "fortnite-6.01.replay",
                "fortnite-6.21.replay",
                "fortnite-9.41.replay",
                "fortnite-11.21-a.replay",
                "fortnite-11.30-creative.replay",
                "fortnite-12.00.replay",
                "valorant-12.10.vrf",
                "valorant-12.11.vrf"
            })
    void decodingGoesOnFromEveryCheckpoint(String name) throws Exception {
        Path file = corpus("replays/" + name);
        try (ReplayReader reader = open(file)) {

            List<Chunk> checkpoints = chunks(reader, Chunk.Kind.CHECKPOINT);
            assertFalse(checkpoints.isEmpty());
            for (Chunk checkpoint : checkpoints) {

                assertRestores(file, checkpoint);
            }
        }
    }

    private static void assertRestores(Path file, Chunk checkpoint) throws Exception {
        try (ReplayReader first = open(file);
                ReplayReader second = open(file)) {
            World restored = new World();
            ReplayDecoder decoder = new ReplayDecoder(first, Decoding.of(new ProfileChoice.Infer()), restored);
            decoder.restore(checkpoint);
            World straight = new World();
            ReplayDecoder fromStart = new ReplayDecoder(second, Decoding.of(new ProfileChoice.Infer()), straight);
            double resumesAt = decoder.nextTime();
            while (fromStart.nextTime() < resumesAt) {
                fromStart.step();
            }
            assertFalse(restored.channels.isEmpty());
            restored.channels.forEach(
                    (channel, actor) -> assertEquals(straight.channels.get(channel), actor, "channel " + channel));
            decoder.decodeWhile(() -> true);
            assertEquals(0, restored.damage);
            assertFalse(
                    first.warnings().toString().contains("could not be read"),
                    first.warnings().toString());
        }
    }

    @ParameterizedTest
    @CsvSource({"fortnite-7.30,4.22.0,7,13", "fortnite-21.50,5.0.1,22,17"})
    void theHeadersOfOtherVersionsAreRead(String name, String engine, int networkVersion, int version)
            throws IOException {
        DemoHeader header =
                DemoHeader.read(Bits.of(Files.readAllBytes(corpus("replays/" + name + ".demoheader"))), false);
        assertEquals(
                List.of(engine, networkVersion, version),
                List.of(header.engine(), header.networkVersion(), header.version()));
        assertTrue(header.map().startsWith("/Game/"), header.map());
    }

    @Test
    void aFileWithNoKeyGivesItsHeaderAndAWarning() {
        Run run = Run.of("summary", corpus("replays/fortnite-12.00-live-nokey.replay"))
                .succeeded();
        assertTrue(run.out().contains("Unreal 4.25.0") && run.err().contains("holds no key"), run.toString());
    }

    @Test
    void fieldExportsNamePropertiesAndCalls() {
        assertEquals(
                List.of("PlayerPawn_C,27,ReplayLastTransformUpdateTimeStamp,32"),
                rows(
                        corpus(SHOOTER),
                        "SELECT class_name, handle, name, bits FROM properties ORDER BY packet_number DESC LIMIT 1"));
        assertEquals(
                List.of("46"),
                rows(corpus(SHOOTER), "SELECT count(*) FROM properties WHERE (class_name IS NULL) <> (name IS NULL)"));
        assertEquals(
                List.of("true"), rows(corpus(SHOOTER), "SELECT count(*) > 0 FROM rpcs WHERE name = 'BroadcastDeath'"));
    }

    @Test
    void everyCommandReadsARecording(@TempDir Path folder) {
        assertEquals(
                927,
                Run.of("packets", corpus(SHOOTER)).succeeded().out().lines().count());
        assertTrue(Run.of("show", corpus(SHOOTER), 926).succeeded().out().contains("channel index: 23"));
        Run.of("export", corpus(SHOOTER), "-o", folder).succeeded();
        assertEquals(Run.summary(corpus(SHOOTER)), Run.summary(folder));
        Run.of("summary", corpus(SHOOTER), Run.fixture("ue5.5.pcap")).assertFails(3, "--each");
    }

    @Test
    void anUnsupportedCodecIsNamedAndTheHeaderStillShown() throws IOException {
        byte[] bytes = Files.readAllBytes(corpus("replays/fortnite-6.21.replay"));
        bytes[new String(bytes, ISO_8859_1).indexOf("\u008C\u0002") + 1] = 6;
        Run run = Run.withInput(bytes, "summary", "-").succeeded();
        assertTrue(run.out().contains("Unreal 4.21.0") && run.err().contains("Kraken"), run.toString());
    }

    @ParameterizedTest
    @CsvSource({SHOOTER + ",1000", "replays/fortnite-6.21.replay,20", "replays/valorant-12.11.vrf,40"})
    void aCutOrDamagedRecordingOpensOrIsRefusedClearly(String name, int rounds) throws IOException {
        byte[] whole = Files.readAllBytes(corpus(name));
        Random random = new Random(6);
        for (int round = 0; round < rounds; round++) {
            byte[] bytes = Arrays.copyOf(whole, 4 + random.nextInt(round % 4 == 0 ? 1000 : whole.length - 4));
            for (int flips = round % 3; flips > 0; flips--) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            }
            Run run = Run.withInput(bytes, "summary", "-");
            assertTrue(
                    run.status() == 0 || (run.status() == 3 && run.err().startsWith("unbunch: standard input: ")),
                    run.err());
        }
    }
}
