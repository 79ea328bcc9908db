package dev.unbunch.report;

import dev.unbunch.sql.Database;
import dev.unbunch.table.Table;
import dev.unbunch.table.Tables;
import dev.unbunch.text.Json;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;

/** The tables of one session, filled by SQL. */
final class MadeTables implements AutoCloseable {
    private final Database database;

    MadeTables() throws IOException {
        database = new Database(List.of(), List.of());
        for (Table<?> table : Tables.ALL) {
            database.rows(table.columns().stream()
                    .map(column -> '"' + column.name() + "\" " + column.type().sql())
                    .collect(Collectors.joining(", ", "CREATE TABLE " + table.name() + " (", ")")));
        }
    }

    void insert(String table, String query) {
        database.rows("INSERT INTO " + table + " BY NAME SELECT 'made' AS session, * FROM (" + query + ")");
    }

    void insert(String table, String columns, String values) {
        insert(table, "FROM (VALUES " + values + ") AS made(" + columns + ")");
    }

    /**
     * Twenty minutes of 100 players who run without a rest, each with a position and three properties that change
     * {@code rate} times a second, and with 40 rarer ones. Around them lie 6,000 pickups and projectiles.
     */
    void fillWithALongMatch(int rate) {
        insert("connections", "connection_id, time, duration", "(1, 0, 1200)");
        insert("actors", """
                SELECT 1 AS connection_id, i AS actor_id, 2 * i + 2 AS guid, if(i < 100, 'BP_Hero_C', 'BP_Thing_C') AS class_name,
                  if(i < 100, 0, i % 1190) AS time, if(i BETWEEN 100 AND 3099, i % 1190 + 5, NULL) AS close_time
                FROM range(6100) AS actors(i)""");
        String ticks = "(SELECT n, n / " + rate + " AS time FROM range(" + 1200 * rate + ") AS ticks(n))";
        insert("positions", """
                SELECT 1 AS connection_id, i AS actor_id, time, 'Player ' || i AS player, 10000 + i AS z, (n * 7 + i) % 360 AS yaw,
                  60000 * sin(i * 1.7 + time / 150) + 2000 * sin(time / 3 + i) AS x, 60000 * cos(i * 2.9 + time / 170) + 2000 * cos(time / 4) AS y
                FROM range(100) AS players(i),""" + ticks);
        insert("positions", """
                SELECT 1 AS connection_id, i AS actor_id, i % 1190 + n / 4 AS time, 60000 * sin(i) + 900 * n AS x, 60000 * cos(i * 1.3) AS y, 10000 AS z
                FROM range(100, 6100) AS things(i), range(20) AS ticks(n) WHERE n = 0 OR i < 3100""");
        insert("properties", """
                SELECT 1 AS connection_id, 's2c' AS direction, i AS actor_id, time, p AS handle, 'Property' || p AS name, (n * 1.37 + p)::VARCHAR AS value
                FROM range(100) AS players(i), range(43) AS members(p),""" + ticks + " WHERE p < 3 OR n % " + 120 * rate + " = 0");
        insert("moves", """
                SELECT 1 AS connection_id, 'correction' AS kind, n % 100 AS actor_id, n / 5 AS time, 60000 * sin(n) AS x, 60000 * cos(n * 1.1) AS y, n % 300 AS error
                FROM range(6000) AS corrections(n)""");
    }

    String matchJson() {
        return Json.toText(MatchData.toJson(new SessionSql(database, "main")));
    }

    String rankingsJson(TimeAxis axis) {
        return Json.toText(new Rankings(new SessionSql(database, "main"), axis).toJson());
    }

    @Override
    public void close() throws IOException {
        database.close();
    }
}
