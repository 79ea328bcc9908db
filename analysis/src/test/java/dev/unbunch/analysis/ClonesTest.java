package dev.unbunch.analysis;

import static dev.unbunch.testing.Match.DOWN;
import static dev.unbunch.testing.Match.UP;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.bunch.CloseReason;
import dev.unbunch.diagnose.Code;
import dev.unbunch.diagnose.Finding;
import dev.unbunch.samples.Samples;
import dev.unbunch.session.Counter;
import dev.unbunch.source.CaptureFiles;
import dev.unbunch.source.OpenSession;
import dev.unbunch.summary.Summary;
import dev.unbunch.summary.SummaryCollector;
import dev.unbunch.table.RowCollector;
import dev.unbunch.table.Table;
import dev.unbunch.table.Tables;
import dev.unbunch.task.Frontend;
import dev.unbunch.testing.Match;
import dev.unbunch.text.RowWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No answer depends on the number of threads, nor a connection's rows on its neighbours. */
class ClonesTest {
    private static final int CLONES = 200;

    /** What tells one clone from another by design. */
    private static final List<String> OWN_COLUMNS =
            List.of("connection_id", "client", "packet_number", "close_packet_number", "packet_numbers");

    /** A table's rows in their order, and those of each clone. They are hashed, as there are many. */
    private static final class Digest implements RowWriter {
        private final Table<?> table;
        private final int[] shared;
        private final Map<Object, Long> byClone = new HashMap<>();
        private long rows;
        private long inOrder;

        Digest(Table<?> table) {
            this.table = table;
            shared = table.columnNames().stream()
                    .filter(name -> !OWN_COLUMNS.contains(name))
                    .mapToInt(table::indexOf)
                    .toArray();
        }

        @Override
        public void write(Object[] row) {
            rows++;
            inOrder = inOrder * 1_000_003 + Arrays.hashCode(row);
            long hash = 1;
            for (int column : shared) {
                hash = hash * 1_000_003 + Objects.hashCode(row[column]);
            }
            byClone.merge(row[1], hash ^ (hash >>> 29), Long::sum);
        }

        @Override
        public String toString() {
            return table.name() + ": " + rows + " rows, " + inOrder;
        }
    }

    private record Answers(Summary summary, List<Finding> findings, Map<Table<?>, Digest> tables) {}

    @TempDir
    Path folder;

    private static Answers decode(Path capture, int threads) {
        Frontend frontend = Samples.frontend(threads, warning -> {});
        Map<Table<?>, Digest> tables = new LinkedHashMap<>();
        Tables.ALL.forEach(table -> tables.put(table, new Digest(table)));
        try (OpenSession source = new CaptureFiles(List.of(capture)).open(frontend)) {
            RowCollector rows = new RowCollector(source.info(), tables);
            SummaryCollector collector = new SummaryCollector(source, Samples.INFER);
            Summary summary = collector.collect(rows);
            rows.finish(collector.diagnosis());
            return new Answers(summary, collector.diagnosis().findings(), tables);
        }
    }

    private Answers assertClonesAgree(Path capture) throws IOException {
        Path clones = Samples.clones(capture, CLONES, folder.resolve("clones.pcap"));
        Answers one = decode(clones, 1);
        Answers four = decode(clones, 4);

        assertEquals(CLONES, one.summary.connections().size());
        assertEquals(one.summary, four.summary);
        assertEquals(one.findings, four.findings);
        assertEquals(one.tables.values().toString(), four.tables.values().toString());
        // The clones have one player's id, so all but the first look like a journey. Advice is for the whole session.
        assertEquals(
                List.of(),
                four.tables.values().stream()
                        .filter(digest -> digest.rows > 0
                                && !Set.of("journeys", "savings").contains(digest.table.name()))
                        .filter(digest -> digest.byClone.size() != CLONES
                                || Set.copyOf(digest.byClone.values()).size() != 1)
                        .map(digest -> digest.table.name())
                        .toList(),
                "the tables in which clones differ");
        return four;
    }

    @Test
    void clonesOfALossyMatch() throws IOException {
        Match match = Samples.client(0).join("Tester").play(20);
        for (int i = 0; i < 5; i++) {
            match.send(DOWN, Match.Fate.LOST_AFTER_TAP, List.of(match.update(DOWN, 4, 0, 50)))
                    .play(4);
        }
        match.send(UP, Match.close(0, CloseReason.DESTROYED)).send(DOWN);

        Answers answers = assertClonesAgree(Samples.write(folder.resolve("one.pcap"), match));

        assertEquals(
                CLONES,
                answers.findings.stream()
                        .filter(finding -> finding.code() == Code.PACKET_LOSS)
                        .count());
    }

    @Test
    void clonesOfLyra() throws IOException {
        Answers answers = assertClonesAgree(Samples.corpus("captures/lyra-ue5.pcap"));

        assertTrue(answers.summary.total(Counter.CONTENT_BLOCKS) > 100 * CLONES);
    }
}
