package dev.unbunch.export;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.unbunch.source.Dataset;
import dev.unbunch.sql.Database;
import dev.unbunch.table.Table;
import dev.unbunch.table.Tables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetRowWriterTest {
    private static final Table<?> TABLE = Tables.PACKETS;
    private static final int GROUP = ParquetRowWriter.ROWS_A_GROUP;

    @TempDir
    Path folder;

    private String written(int rows, IntToDoubleFunction time) throws IOException {
        Path file = folder.resolve("part.parquet");
        int timeColumn = TABLE.indexOf("time");
        int connectionColumn = TABLE.indexOf("connection_id");
        try (ParquetRowWriter writer = new ParquetRowWriter(file, TABLE)) {
            for (int i = 0; i < rows; i++) {
                Object[] row = new Object[TABLE.columns().size()];
                row[timeColumn] = time.applyAsDouble(i);
                row[connectionColumn] = 1 + i / (GROUP / 2);
                writer.write(row);
            }
        }
        return Database.literal(file.toString());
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
}
