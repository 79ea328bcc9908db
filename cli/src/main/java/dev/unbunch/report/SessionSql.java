package dev.unbunch.report;

import dev.unbunch.sql.Database;
import dev.unbunch.sql.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SQL over one side of a report, in which {@code $.} stands for the schema that holds that side's tables. */
record SessionSql(Database database, String schema) {
    List<List<@Nullable Object>> rows(String sql) {
        return run(sql).stream().map(Row::cells).toList();
    }

    Row row(String sql) {
        return run(sql).get(0);
    }

    /** Keeps a result for later queries. */
    void keep(String table, String sql) {
        run("CREATE OR REPLACE TEMP TABLE " + table + " AS " + sql);
    }

    private List<Row> run(String sql) {
        return database.rows(sql.replace("$.", schema + "."));
    }
}
