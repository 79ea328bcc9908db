package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.driver.NetEmulation;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordTest {
    private static final List<String> SAME = List.of(
            "SELECT guid, channel, class_name, path, x, y, z, close_reason, bunches, bits FROM actors ORDER BY actor_id",
            "SELECT guid, path, checksum FROM objects ORDER BY guid",
            "SELECT direction, name, fields FROM messages");

    @TempDir
    Path folder;

    private Path record(Path capture, Object... flags) {
        Path recording = folder.resolve("made.replay");
        Run.of(Stream.concat(Stream.of("record", capture, "-o", recording, "--force"), Stream.of(flags))
                        .toArray())
                .succeeded();
        return recording;
    }

    private Path match(int players, int seconds, int loss) {
        return Captures.match(folder.resolve("match.pcap"), Scenario.ARENA, players, seconds, loss, 3);
    }

    private void assertRecordsWhole(Path capture) {
        Path recording = record(capture, "--wire-form");
        SAME.forEach(sql -> assertEquals(Run.rows(capture, sql), Run.rows(recording, sql), sql));
        assertEquals("[]", Run.summary(recording).get("warnings").toString());
        assertTrue(Run.summary(recording).at("/sessions/0/recording/wire_form").asBoolean());
    }

    @ParameterizedTest
    @ValueSource(strings = {"lyra-ue5.pcap", "spellbreak-ue4.pcap"})
    void aRealCaptureIsRecordedWhole(String name) {
        assertRecordsWhole(Run.corpus("captures/" + name));
    }

    @Test
    void aLossyMatchIsRecordedWhole() {
        assertRecordsWhole(match(1, 20, 25));
    }

    @Test
    void aFullSchemaGivesTheNamedFormWithTheSameValues() {
        Path capture = match(1, 10, 25);
        Path recording = record(capture);
        assertFalse(Run.summary(recording).at("/sessions/0/recording/wire_form").asBoolean());
        for (String sql : List.of(
                "SELECT actor_id, class_name, name, value FROM properties ORDER BY ALL",
                "SELECT direction, actor_id, name, parameters FROM rpcs ORDER BY ALL")) {
            assertEquals(Run.rows(capture, sql), Run.rows(recording, sql));
        }
    }

    @Test
    void whatTheClientDidNotGetIsLeftOut() {
        SimulatedMatch match =
                new SimulatedMatch(Captures.PROFILE, Scenario.ARENA, new NetEmulation(30, 25, 10, 10, true), 2);
        Path capture = Captures.write(folder.resolve("late.pcap"), match.play(1, 600));
        Run run = Run.of("record", capture, "-o", folder.resolve("late.replay")).succeeded();
        assertTrue(run.err().contains("the client did not get"), run.err());
        String actors = "SELECT guid, channel, class_name, close_reason FROM actors ORDER BY ALL";
        assertEquals(Run.rows(capture, actors), Run.rows(folder.resolve("late.replay"), actors));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void seekingGivesTheActorsAndValuesOfStraightPlayback(boolean wireForm) throws IOException {
        Path capture = match(1, 40, 10);
        Path straight = Files.move(
                record(capture, "--checkpoint-interval", 1000, "--wire-form=" + wireForm),
                folder.resolve("straight.replay"));
        Path recording = record(capture, "--checkpoint-interval", 3, "--wire-form=" + wireForm);
        assertTrue(Run.summary(recording).at("/totals/checkpoints").asInt() > 10);
        assertEquals(
                Run.summary(straight).at("/totals/frames"),
                Run.summary(recording).at("/totals/frames"));
        for (double time = 0.5; time < 42; time += 1.7) {
            assertEquals(
                    Run.of("play", straight, "--at", time, "--json").json(),
                    Run.of("play", recording, "--at", time, "--json").json());
        }
        assertTrue(Run.of("play", recording, "--at", "0:20", "--actors").out().matches("(?s).*dormant +ArenaPickup.*"));
    }

    @Test
    void eachConnectionGetsAFileAndNoneIsOverwritten() {
        Path capture = match(2, 1, 0);
        Run.of("record", capture, "-o", folder.resolve("a.replay")).succeeded();
        assertEquals(
                "Cobalt",
                Run.summary(folder.resolve("a-2.replay"))
                        .at("/connections/0/player")
                        .asText());
        Run.of("record", capture, "-o", folder.resolve("a.replay")).assertFails(2, "--force");
        Run.of("record", capture, "-o", capture, "--force", "--connection", 1).assertFails(2, "also the input");
        Run.of("record", capture, "-o", folder.resolve("b"), "--connection", 9).assertFails(2, "no connection 9");
    }

    @Test
    void withoutTheClientSideNoLoginIsKept() throws IOException {
        Path recording = record(match(1, 1, 0), "--no-client-side");
        assertFalse(new String(Files.readAllBytes(recording), StandardCharsets.ISO_8859_1).contains("?Name="));
        assertEquals(List.of(), Run.rows(recording, "FROM messages"));
    }

    @Test
    void ciphertextIsRefused() {
        Run.of("record", Run.corpus("captures/encrypted-ue5.pcap"), "-o", folder.resolve("x"))
                .assertFails(3, "encrypted");
    }

    @Test
    void playPrintsTheEventsOfItsSpan() {
        Run run = Run.of("play", match(1, 10, 0), "--seek", 4, "--until", "6s", "--speed", "max")
                .succeeded();
        assertTrue(run.out().contains("open") && run.out().contains("ArenaProjectile: Destroyed"), run.out());
        assertTrue(run.out().lines().allMatch(line -> line.strip().matches("0:0[456].*")), run.out());
    }

    @Test
    void aRecordingCutAnywhereOpensOrIsRefusedClearly() throws IOException {
        byte[] whole = Files.readAllBytes(record(match(1, 3, 0), "--checkpoint-interval", 1));
        Random random = new Random(4);
        for (int round = 0; round < 1000; round++) {
            byte[] cut = Arrays.copyOf(whole, 4 + random.nextInt(whole.length - 4));
            Run run =
                    round % 10 == 0 ? Run.withInput(cut, "play", "-", "--at", 2.5) : Run.withInput(cut, "summary", "-");
            assertTrue(run.status() == 0 || (run.status() == 3 && run.err().contains("cut off")), run.err());
        }
    }

    @Test
    void theFirstFormatStillOpens() {
        Path sample = Run.fixture("recording-v1.replay");
        JsonNode summary = Run.summary(sample);
        assertEquals("[] 2", summary.get("warnings") + " " + summary.at("/totals/checkpoints"));
        assertEquals("Amber", summary.at("/connections/0/player").asText());
        assertTrue(Run.of("play", sample, "--at", 3.5).succeeded().out().contains("ArenaCharacter"));
    }
}
