package dev.unbunch.table;

import static dev.unbunch.samples.Samples.rows;
import static dev.unbunch.testing.Match.DOWN;
import static dev.unbunch.testing.Match.UP;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.actor.Vector;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.samples.Samples;
import dev.unbunch.testing.Match;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowCollectorTest {
    private static final Path TROUBLE = Samples.fixture("trouble.pcap");

    @TempDir
    Path folder;

    private static long sum(Path capture, String table, String... columns) {
        return rows(capture, table).stream()
                .flatMap(row -> Stream.of(columns).map(row::get))
                .mapToLong(cell -> ((Number) cell).longValue())
                .sum();
    }

    private static List<Object> column(List<Map<String, Object>> rows, String name) {
        return rows.stream().map(row -> row.get(name)).toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"trouble.pcap", "ue4.22.pcap", "ue5.5.pcap"})
    void everyBitHasOneCause(String name) {
        Path capture = Samples.fixture(name);
        assertEquals(8 * sum(capture, "packets", "bytes"), sum(capture, "bandwidth", "bits"));
    }

    @Test
    void theTimelinesLossAddsUpToTheConnections() {
        long lost = sum(TROUBLE, "connections", "lost_packets", "refused_packets");

        assertTrue(lost > 0);
        assertEquals(lost, sum(TROUBLE, "timeline", "c2s_lost", "s2c_lost"));
        assertEquals(
                lost + sum(TROUBLE, "connections", "acknowledged_packets", "missed_packets"),
                sum(TROUBLE, "timeline", "c2s_judged", "s2c_judged"));
    }

    @Test
    void aPacketWaitsForItsVerdict() {
        Match match = Samples.client(0)
                .join("Amber")
                .send(DOWN, Match.Fate.LOST_AFTER_TAP, List.of())
                .send(DOWN)
                .send(UP);
        List<Object> verdicts = column(rows(Samples.write(folder.resolve("match.pcap"), match), "packets"), "delivery");

        assertEquals(
                List.of("refused", "acknowledged", "unknown"), verdicts.subList(verdicts.size() - 3, verdicts.size()));
    }

    @Test
    void thePacketsOfSeveralConnectionsComeInFrameOrder() {
        Path capture = Samples.write(
                folder.resolve("match.pcap"),
                Samples.client(0).standard(),
                Samples.client(1).standard());
        List<Object> numbers = column(rows(capture, "packets"), "packet_number");

        assertEquals(
                LongStream.rangeClosed(
                                1, 2L * Samples.client(0).standard().datagrams.size())
                        .boxed()
                        .toList(),
                numbers);
    }

    @Test
    void anActorIsDormantUntilItsChannelOpensAgain() {
        Match match = Samples.client(0).join("Amber");
        match.sendEach(match.spawn(5, "YardCrate", Vector.ZERO, 20)).send(DOWN, Match.close(5, CloseReason.DORMANCY));
        match.play(100).sendEach(match.spawn(5, "YardCrate", Vector.ZERO, 20)).play(1);
        Path capture = Samples.write(folder.resolve("match.pcap"), match);
        Predicate<Map<String, Object>> crate = row -> "YardCrate".equals(row.get("class_name"));

        List<Map<String, Object>> lives =
                rows(capture, "actors").stream().filter(crate).toList();
        Map<String, Object> total =
                rows(capture, "classes").stream().filter(crate).findAny().orElseThrow();

        assertEquals(Arrays.asList("Dormancy", null), column(lives, "close_reason"));
        assertEquals(2, (Double) lives.get(0).get("dormant_seconds"), 0.05);
        assertEquals(
                List.of(2L, 1L, lives.get(0).get("dormant_seconds")),
                List.of(total.get("opens"), total.get("closed_dormancy"), total.get("dormant_seconds")));
    }
}
