package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.unbunch.arena.ArenaGame;
import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.net.Datagram;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --since} and {@code --until}. */
class WindowTest {
    private static final List<String> EDGES = List.of("0", "0.4", "1.25", "0:03", "4.001", "1000");

    @TempDir
    static Path folder;

    private static Path match;
    private static Path export;

    @BeforeAll
    static void play() {
        NetEmulation lossy = new NetEmulation(30, 0, 5, 0, false);
        match = Captures.write(
                folder.resolve("match.pcap"),
                new SimulatedMatch(Captures.PROFILE, Scenario.ARENA, lossy, 1).play(2, 5 * ArenaGame.TICK_RATE));
        export = folder.resolve("export");
        Run.of("export", match, "-o", export).succeeded();
    }

    private static Map<String, Long> counts(Path file, String... flags) {
        JsonNode summary = Run.of(Stream.concat(Stream.of("summary", "--json", file), Stream.of(flags))
                        .toArray())
                .succeeded()
                .json();
        Map<String, Long> counts = new TreeMap<>();
        summary.get("totals")
                .properties()
                .forEach(total -> counts.put(total.getKey(), total.getValue().asLong()));
        counts.remove("connections");
        for (JsonNode group : summary.get("actors")) {
            for (String key : List.of("bits", "bunches", "updates")) {
                counts.merge(
                        group.get("name").asText() + " " + key, group.get(key).asLong(), Long::sum);
            }
        }
        return counts;
    }

    private static void assertWindowsAddUp(Path file) {
        Map<String, Long> sum = new TreeMap<>();
        for (int i = 1; i < EDGES.size(); i++) {
            counts(file, "--since", EDGES.get(i - 1), "--until", EDGES.get(i)).forEach((key, count) -> {
                assertTrue(count >= 0, key);
                sum.merge(key, count, Long::sum);
            });
        }
        assertEquals(counts(file), sum);
    }

    @Test
    void adjacentWindowsAddUp() {
        assertWindowsAddUp(match);
        assertWindowsAddUp(Run.fixture("recording-v1.replay"));
        assertWindowsAddUp(export);
    }

    @Test
    void aWindowHoldsTheRowsOfItsTime() {
        Map<String, Long> part = counts(match, "--since", "1.25", "--until", "3");
        Map<String, Long> cut = counts(export, "--since", "1.25", "--until", "3");
        assertEquals(
                Run.rows(
                        export,
                        "SELECT sum(bytes), (SELECT sum(read_bits) FROM blocks WHERE time >= 1.25 AND time < 3) FROM packets WHERE time >= 1.25 AND time < 3"),
                List.of(part.get("bytes") + "," + part.get("read_bits")));
        for (String key :
                List.of("bytes", "data_packets", "bunches", "content_blocks", "read_bits", "refused_packets")) {
            assertEquals(part.get(key), cut.get(key), key);
        }
        assertEquals(1, (double) cut.get("ArenaCharacter bits") / part.get("ArenaCharacter bits"), 0.03);
    }

    @Test
    void aFaultIsFoundOnlyInItsWindow() {
        List<Datagram> sent = new SimulatedMatch(Captures.PROFILE, Scenario.ARENA, NetEmulation.NONE, 1)
                .play(1, 8 * ArenaGame.TICK_RATE);
        long start = sent.get(0).time();
        // Twelve pauses of a second, which are more than a finding keeps packets for.
        Path paused = Captures.write(
                folder.resolve("paused.pcap"),
                sent.stream()
                        .map(one -> new Datagram(
                                0,
                                one.time()
                                        + Math.max(0, Math.min(12, (one.time() - start) / 500_000_000 - 1))
                                                * 1_000_000_000L,
                                one.source(),
                                one.destination(),
                                one.payload()))
                        .toList());
        assertTrue(Run.of("diagnose", paused).out().contains("12 times"));
        String late =
                Run.of("diagnose", paused, "--since", "17.7", "--until", "18.2").out();
        assertTrue(late.contains("neither end sent for 1.0 s"), late);
        assertFalse(Run.of("diagnose", paused, "--since", "19").out().contains("silence"));
        assertEquals(0, Run.of("diff", paused, paused, "--since", "19").status());
    }

    @Test
    void theJoinCanBeLeftOut() {
        for (Path file : List.of(match, export)) {
            Map<String, Long> play = counts(file, "--no-join");
            assertEquals(0, play.get("handshake_packets"));
            assertTrue(play.get("ArenaCharacter bits") > counts(file).get("ArenaCharacter bits") / 2);
        }
    }

    @Test
    void aSlowJoinGoesWithTheJoin() {
        Path slow = Captures.write(
                folder.resolve("slow.pcap"),
                new SimulatedMatch(Captures.PROFILE, Scenario.SLOW_JOIN, NetEmulation.NONE, 1)
                        .play(1, 8 * ArenaGame.TICK_RATE));
        assertTrue(Run.of("diagnose", slow).out().contains("slow-join"));
        assertFalse(Run.of("diagnose", slow, "--no-join").out().contains("slow-join"));
    }

    @Test
    void aWindowThatCannotHoldAnythingIsNamed() {
        assertEquals(2, Run.of("summary", match, "--since", "3", "--until", "2").status());
        assertTrue(Run.of("summary", match, "--since", "1:00")
                .succeeded()
                .err()
                .contains("no connection is open in the window (1:00 to the end)"));
    }

    @Test
    void aWindowThatLiesAlmostWhollyInAHoleHasNoRates() {
        List<Datagram> sent = new SimulatedMatch(Captures.PROFILE, Scenario.ARENA, NetEmulation.NONE, 1)
                .play(1, 6 * ArenaGame.TICK_RATE);
        long start = sent.get(0).time();
        Path whole = Captures.write(folder.resolve("whole.pcap"), sent);
        Path holed = Captures.write(
                folder.resolve("holed.pcap"),
                sent.stream()
                        .filter(one -> one.time() - start < 2_500_000_000L || one.time() - start > 3_950_000_000L)
                        .toList());
        String summary =
                Run.of("summary", holed, "--since", 3, "--until", 4).succeeded().out();
        assertTrue(summary.matches("(?s).*server to client +[1-9]\\d* +\\d+ B +- .*"), summary);
        String diff = Run.of("diff", whole, holed, "--since", 3, "--until", 4).out();
        assertTrue(diff.contains("\n1 difference\n") && diff.contains("capture-drop"), diff);
        assertTrue(diff.contains("actors, since B holds too little time for a rate"), diff);
    }
}
