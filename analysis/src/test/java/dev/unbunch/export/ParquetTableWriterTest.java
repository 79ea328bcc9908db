package dev.unbunch.export;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.unbunch.source.Dataset;
import dev.unbunch.sql.Database;
import dev.unbunch.table.BatchWriter;
import dev.unbunch.table.Table;
import dev.unbunch.table.Tables;
import dev.unbunch.text.RowWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetTableWriterTest {
    private static final Table<?> TABLE = Tables.PACKETS;
    private static final List<String> COLUMNS = TABLE.columnNames();
    private static final int GROUP = ParquetTableWriter.ROWS_A_GROUP;

    @TempDir
    Path folder;

    private String written(int rows, IntToDoubleFunction time) throws IOException {
        return written(
                rows, i -> row(Map.of("time", time.applyAsDouble(i), "connection_id", 1 + i / (GROUP / 2))), GROUP);
    }

    private static Object[] row(Map<String, Object> cells) {
        return COLUMNS.stream().map(cells::get).toArray();
    }

    /** A batch ends after {@code cut} rows at the latest. */
    private String written(int rows, IntFunction<Object[]> row, int cut) throws IOException {
        Files.deleteIfExists(file());
        try (ParquetTableWriter parquet = new ParquetTableWriter(file(), TABLE)) {
            BatchWriter batches = batch -> {
                parquet.write(batch);
                batch.recycle();
            };
            for (int from = 0; from < rows; from += cut) {
                try (RowWriter writer = batches.rowsOf(TABLE)) {
                    for (int i = from; i < Math.min(rows, from + cut); i++) {
                        writer.write(row.apply(i));
                    }
                }
            }
        }
        return Database.literal(file().toString());
    }

    private Path file() {
        return folder.resolve("part.parquet");
    }

    private String answer(String sql) throws IOException {
        try (Database database = new Database(List.of(new Dataset(folder, Dataset.Format.PARQUET)), List.of())) {
            return database.rows(sql).get(0).text(0);
        }
    }

    private String bounds(String file, String column) throws IOException {
        return answer(
                "SELECT string_agg(coalesce(stats_min_value || ' to ' || stats_max_value, 'none'), ', ' ORDER BY row_group_id) FROM parquet_metadata("
                        + file + ") WHERE path_in_schema = '" + column + "'");
    }

    @Test
    void eachRowGroupStatesItsTimesAndConnections() throws IOException {
        String file = written(GROUP + 3, row -> row - 2.5);
        assertEquals("-2.5 to 32764.5, 32765.5 to 32767.5", bounds(file, "time"));
        assertEquals("1 to 2, 3 to 3", bounds(file, "connection_id"));
        assertEquals("2", answer("SELECT count(*)::VARCHAR FROM " + file + " WHERE time > 32766"));
    }

    @Test
    void aValueThatIsNoNumberIsNotHiddenByBounds() throws IOException {
        String file = written(3, row -> row == 1 ? Double.NaN : row);
        assertEquals("none", bounds(file, "time"));
        assertEquals("1", answer("SELECT count(*)::VARCHAR FROM " + file + " WHERE time = 'NaN'::DOUBLE"));
    }

    @Test
    void boundsHoldWithoutNegativeNumbersToo() throws IOException {
        assertEquals("0.5 to 2.5", bounds(written(3, row -> 2.5 - row), "time"));
        assertEquals("-3.0 to -1.0", bounds(written(3, row -> row - 3), "time"));
    }

    /** Each column takes another form: constant, in one byte or just beyond, at the ends of its type, null in places or throughout. */
    private static Object[] varied(int i) {
        Map<String, Object> cells = new HashMap<>();
        cells.put("session", "s");
        cells.put("connection_id", -3 + i % 256);
        cells.put("packet_number", i % 2 == 0 ? Long.MIN_VALUE : Long.MAX_VALUE);
        cells.put("time", 0.25);
        cells.put("timestamp", Instant.ofEpochSecond(-1, i * 1000L));
        cells.put("time_ns", i % 3 == 0 ? null : Long.MAX_VALUE - i % 5);
        cells.put("direction", "\u00e9" + i % 256);
        cells.put("kind", "k" + i % 257);
        cells.put("bytes", i % 257);
        cells.put("seq", i < 1000 ? null : 7);
        cells.put("error", i % 7 == 0 ? null : i % 7 == 1 ? "" : "e" + i);
        cells.put("duplicate", i % 5 == 0 ? null : i % 3 == 0);
        cells.put("reordered", i < GROUP);
        return row(cells);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 13, GROUP + 1003})
    void everyCellIsReadBackAsItWasWritten(int rows) throws IOException {
        String file = written(rows, ParquetTableWriterTest::varied, GROUP);
        int[] read = {0};
        try (Database database = new Database(List.of(new Dataset(folder, Dataset.Format.PARQUET)), List.of())) {
            database.scan("FROM " + file, row -> assertArrayEquals(varied(read[0]++), row));
        }
        assertEquals(rows, read[0]);
    }

    @Test
    void longTextEndsARowGroupAtTheSameRowHoweverTheBatchesAreCut() throws IOException {
        String text = "x".repeat(ParquetTableWriter.CHARACTERS_A_GROUP / 100);
        IntFunction<Object[]> row = i -> row(Map.of("error", text, "bytes", i));
        written(150, row, 150);
        byte[] whole = Files.readAllBytes(file());
        String file = written(150, row, 7);

        assertArrayEquals(whole, Files.readAllBytes(file()));
        assertEquals("0 to 100, 101 to 149", bounds(file, "bytes"));
    }
}
