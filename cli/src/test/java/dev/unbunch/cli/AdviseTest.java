package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.unbunch.arena.Scenario;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdviseTest {
    @TempDir
    static Path folder;

    private static Path arena;
    private static Path regressed;

    @BeforeAll
    static void play() {
        arena = Captures.match(folder.resolve("arena.pcap"), Scenario.ARENA, 2, 4, 0, 1);
        regressed = Captures.match(folder.resolve("regressed.pcap"), Scenario.REGRESSED, 2, 4, 0, 1);
    }

    private static JsonNode savings(Object... arguments) {
        return Run.of(Stream.concat(Stream.of("advise", "--json"), Stream.of(arguments))
                        .toArray())
                .json()
                .get("savings");
    }

    private static List<String> firstClasses(Path file) {
        return savings(file).findValuesAsText("class_name").stream().limit(3).toList();
    }

    @Test
    void theRegressedPickupComesFirst() {
        assertEquals("ArenaPickup", firstClasses(regressed).get(0));
        assertFalse(firstClasses(arena).contains("ArenaPickup"));
    }

    @Test
    void anExportKeepsEachSessionsAdvice() {
        Path export = folder.resolve("both");
        Run.of("export", "--each", arena, regressed, "-o", export, "--threads", 1)
                .succeeded();
        assertEquals(savings("--each", arena, regressed, "--threads", 4), savings(export));
        Run.of("advise", export, "--since", 1).assertFails(2, "a window needs the capture");
    }

    @Test
    void anOlderExportSaysThatItHasNoAdvice() {
        Run run = Run.of("advise", Run.fixture("export-v1")).succeeded();
        assertTrue(run.out().startsWith("No advice can be given"), run.out());
        assertTrue(run.err().contains("has no table of savings"), run.err());
    }

    @Test
    void aWindowCountsItsOwnRate() {
        double whole = savings(regressed).get(0).get("bytes_per_second").asDouble();
        double steady = savings(regressed, "--since", 2, "--until", 3)
                .get(0)
                .get("bytes_per_second")
                .asDouble();
        assertTrue(steady > whole && steady < 1.3 * whole, whole + " and " + steady);
        assertTrue(Run.of("advise", regressed, "--since", 60).out().startsWith("No advice can be given"));
    }

    @Test
    void aRecordingGetsTheSizesOfTheWire() {
        Path recording = folder.resolve("regressed.replay");
        Run.of("record", regressed, "--connection", 1, "-o", recording).succeeded();
        JsonNode first = savings(recording).get(0);
        double onTheWire = savings(regressed).get(0).get("bytes_per_second").asDouble();
        assertEquals("ArenaPickup", first.get("class_name").asText());
        assertEquals(onTheWire, first.get("bytes_per_second").asDouble(), 0.2 * onTheWire);
        assertTrue(Run.of("advise", recording).out().contains("This is a recording."));
    }

    @Test
    void theTextFitsEightyColumnsAndTheMarkdownIsATaskList() {
        String text = Run.of("advise", regressed, "--all").succeeded().out();
        assertEquals(List.of(), text.lines().filter(line -> line.length() > 80).toList());
        assertTrue(text.contains("100% of the actors'"), text);
        assertTrue(Run.of("advise", regressed, "--markdown").out().startsWith("- [ ] **ArenaPickup**: "));
    }

    @Test
    void anEncryptedSessionIsNotCalledThrifty() {
        String text = Run.of("advise", Run.corpus("captures/encrypted-ue5.pcap"))
                .succeeded()
                .out();
        assertTrue(text.startsWith("No advice can be given") && text.contains("encrypted"), text);
    }

    @Test
    void aRealRecordingGetsNoAdviceOnWhatOnlyReplaysHold() {
        JsonNode savings = savings(Run.corpus("replays/fortnite-9.41.replay"));
        assertEquals("ReplicatedMovement", savings.get(0).get("member").asText());
        assertEquals("quantize", savings.get(0).get("code").asText());
        assertFalse(savings.toString().matches(".*(Replay[A-Z]|dormancy|BaseValue).*"));
    }
}
