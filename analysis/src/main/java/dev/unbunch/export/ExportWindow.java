package dev.unbunch.export;

import dev.unbunch.diagnose.FindingCount;
import dev.unbunch.net.Direction;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Window;
import dev.unbunch.source.Dataset;
import dev.unbunch.source.TimeWindow;
import dev.unbunch.sql.ActorSql;
import dev.unbunch.sql.Database;
import dev.unbunch.sql.Row;
import dev.unbunch.sql.Stems;
import dev.unbunch.sql.StoredFindings;
import dev.unbunch.summary.ConnectionSummary;
import dev.unbunch.summary.Summary;
import dev.unbunch.summary.SummaryJson;
import dev.unbunch.table.SavingTable;
import dev.unbunch.table.Table;
import dev.unbunch.table.Tables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Cuts a window out of one exported session. From a capture, the decoder gives the same, and more exactly. */
final class ExportWindow {
    static final String WARNING =
            "in a window of an export, actors' bytes and the rarer counts are estimated, charts are to the whole second, a finding stands only where it began, and there is no advice; the capture gives all of that exactly";

    private static final String INSIDE =
            " t SEMI JOIN spans s ON t.connection_id = s.connection_id AND t.time >= lo AND t.time < hi";

    /** A figure of an actor's whole life, spread over its blocks. One that had none has it all at its opening. */
    private static final String SHARE =
            "(round(%1$s * coalesce(%2$s_hi / nullif(%2$s, 0), (time < hi)::INT)) - round(%1$s * coalesce(%2$s_lo / nullif(%2$s, 0), (time < lo)::INT)))::BIGINT";

    private final Database database;
    private final Summary whole;
    private final TimeWindow window;

    private ExportWindow(Database database, Summary whole, TimeWindow window) {
        this.database = database;
        this.whole = whole;
        this.window = window;
    }

    /** Writes the window of each of the export's sessions, and returns their summaries. */
    static List<Summary> cut(Dataset export, TimeWindow window, DatasetWriter writer) throws IOException {
        List<Summary> summaries = new ArrayList<>();
        for (Summary whole : SummaryJson.read(export)) {
            Summary.Session session = whole.sessions().get(0);
            try (Database database =
                    new Database(Map.of("whole", List.of(export.only(session.session()))), Tables.ALL, null)) {
                ExportWindow part = new ExportWindow(database, whole, window);
                part.createViews();
                summaries.add(part.summarise());
                writer.copy(database, session, table -> !table.equals(SavingTable.SAVINGS));
            }
        }
        return summaries;
    }

    private void createViews() {
        Stems.create(database, "whole");
        database.rows("""
                CREATE TABLE spans AS SELECT connection_id, c.time + duration AS last, %s::DOUBLE AS hi,
                  least(hi, greatest(%s::DOUBLE, if(%s AND (login <> 'not captured' OR client IS NULL), coalesce(joined, c.time) + %s, NULL))) AS lo
                FROM whole.connections c LEFT JOIN (SELECT connection_id, min(time) AS joined FROM whole.actors GROUP BY 1) USING (connection_id)""".formatted(
                        window.until() == null ? "'inf'" : window.until(),
                        window.since() == 0 ? "'-inf'" : window.since(),
                        window.withoutJoin(),
                        Window.JOIN_TAIL / 1e9));
        createLives();
        for (Table<?> table : Tables.ALL) {
            database.rows("CREATE VIEW main." + table.name() + " AS " + rowsOf(table.name()));
        }
    }

    private void createLives() {
        database.rows("""
                CREATE TABLE lives AS WITH
                sent AS (SELECT connection_id, actor_id, packet_number, time, direction = 's2c' AS down, count(*) AS blocks, sum(bits) AS bits FROM whole.blocks GROUP BY ALL),
                sums AS (SELECT connection_id, actor_id, sum(bits) AS payload, sum(if(down, 0, bits)) AS c, sum(if(down OR time >= lo, 0, bits)) AS c_lo, sum(if(down OR time >= hi, 0, bits)) AS c_hi,
                    coalesce(sum(bits) FILTER (time >= lo AND time < hi), 0) AS payload_inside,
                    sum(blocks) AS b, sum(if(time < lo, blocks, 0)) AS b_lo, sum(if(time < hi, blocks, 0)) AS b_hi,
                    count(*) FILTER (down) AS u, count(*) FILTER (down AND time < lo) AS u_lo, count(*) FILTER (down AND time < hi) AS u_hi
                  FROM sent JOIN spans USING (connection_id) GROUP BY ALL)
                SELECT a.* REPLACE (coalesce(payload_inside, 0)::BIGINT + %s AS bits, %s AS c2s_bits, %s AS bunches, %s AS updates, %s AS open_seconds),
                  nullif(%s, '(unknown)') AS label, time >= lo AS opens, coalesce(close_time, last) >= lo AS open
                FROM whole.actors a JOIN spans USING (connection_id) LEFT JOIN sums USING (connection_id, actor_id) LEFT JOIN whole.stems USING (path)
                WHERE time < hi AND lo < hi AND coalesce(close_time + dormant_seconds, last) >= lo""".formatted(
                        SHARE.formatted("(bits - coalesce(payload, 0))", "b"),
                        SHARE.formatted("c2s_bits", "c"),
                        SHARE.formatted("bunches", "b"),
                        SHARE.formatted("updates", "u"),
                        secondsSeen("a", "greatest(lo, a.time)", "least(hi, coalesce(close_time, last))"),
                        ActorSql.CLASS));
    }

    private static String secondsSeen(String row, String from, String to) {
        return "greatest(0, %2$s - %1$s - (SELECT coalesce(sum(greatest(0, least(%2$s, g.time + g.duration) - greatest(%1$s, g.time))), 0) FROM whole.gaps g WHERE g.connection_id = %3$s.connection_id))"
                .formatted(from, to, row);
    }

    private static String rowsOf(String table) {
        return switch (table) {
            case "objects", "players" -> "FROM whole." + table;
            case "findings" ->
                "FROM whole.findings" + INSIDE + " UNION ALL FROM whole.findings WHERE connection_id IS NULL";
            case "actors" -> "FROM lives";
            case "gaps" ->
                "SELECT t.* FROM whole.gaps t JOIN spans USING (connection_id) WHERE time < hi AND time + duration >= lo";
            case "connections" -> """
                    SELECT t.* REPLACE (greatest(lo, time) AS time, least(hi, last) - greatest(lo, time) AS duration, if(last < hi, close_reason, NULL) AS close_reason, if(last < hi, closed_by, NULL) AS closed_by,
                      coalesce(trip, round_trip_ms) AS round_trip_ms, coalesce(tick, tick_ms) AS tick_ms, coalesce(sent, 0)::BIGINT AS bytes)
                    FROM whole.connections t JOIN spans USING (connection_id)
                    LEFT JOIN (SELECT connection_id, median(round_trip_ms) AS trip, median(tick_ms) AS tick FROM whole.timeline%1$s GROUP BY 1) USING (connection_id)
                    LEFT JOIN (SELECT connection_id, sum(bytes) AS sent FROM whole.packets%1$s GROUP BY 1) USING (connection_id)
                    WHERE time < hi AND lo < hi AND last >= lo""".formatted(INSIDE);
            case "classes" -> """
                    SELECT t.* REPLACE (l.opens AS opens, l.bits AS bits, l.c2s_bits AS c2s_bits, l.updates AS updates, l.open_seconds AS open_seconds) FROM whole.classes t
                    JOIN (SELECT connection_id, label, count(*) FILTER (opens) AS opens, sum(bits)::BIGINT AS bits, sum(c2s_bits)::BIGINT AS c2s_bits, sum(updates)::BIGINT AS updates, sum(open_seconds) AS open_seconds FROM lives GROUP BY ALL) l
                    ON t.connection_id = l.connection_id AND class_name IS NOT DISTINCT FROM label""";
            default -> "FROM whole." + table + INSIDE;
        };
    }

    private Summary summarise() {
        List<ConnectionSummary> connections = connections();
        String session = whole.sessions().get(0).session();
        String name = "coalesce(label, '(unknown)')";
        return new Summary(
                whole.formatVersion(),
                whole.sessions(),
                totals(connections),
                connections,
                database
                        .rows(
                                "SELECT " + name
                                        + ", class_name IS NULL AND path IS NOT NULL, count(*), sum(bunches), sum(bits), sum(updates), sum(open_seconds) FROM lives WHERE open GROUP BY 1, 2 ORDER BY 5 DESC, 1, 2")
                        .stream()
                        .map(row -> new Summary.ActorGroup(
                                row.text(0),
                                Boolean.parseBoolean(row.text(1)),
                                (long) row.number(2),
                                (long) row.number(3),
                                (long) row.number(4),
                                (long) row.number(5),
                                row.number(6)))
                        .toList(),
                database
                        .rows("SELECT connection_id, actor_id, " + name
                                + ", bits, updates, open_seconds FROM lives WHERE open ORDER BY 4 DESC, 1, 2 LIMIT "
                                + whole.topActors().size())
                        .stream()
                        .map(row -> new Summary.TopActor(
                                session,
                                (int) row.number(0),
                                (int) row.number(1),
                                row.text(2),
                                (long) row.number(3),
                                (long) row.number(4),
                                row.number(5)))
                        .toList(),
                FindingCount.of(StoredFindings.read(database, "main")),
                whole.obstacles(),
                Stream.concat(whole.warnings().stream(), Stream.of(WARNING)).toList(),
                window);
    }

    private List<ConnectionSummary> connections() {
        WindowShares shares = new WindowShares(database);
        Map<Integer, Row> spans = new HashMap<>();
        database.rows("SELECT connection_id, time, duration, duration - "
                        + secondsSeen("c", "c.time", "c.time + c.duration")
                        + ", close_reason IS NOT NULL FROM main.connections c")
                .forEach(row -> spans.put((int) row.number(0), row));
        List<ConnectionSummary> connections = new ArrayList<>();
        for (ConnectionSummary one : whole.connections()) {
            Row span = spans.get(one.connectionId());
            if (span != null) {
                connections.add(one.narrowed(
                        span.number(1),
                        span.number(2),
                        span.number(3),
                        Boolean.parseBoolean(span.text(4)),
                        shares.of(one, Direction.CLIENT_TO_SERVER),
                        shares.of(one, Direction.SERVER_TO_CLIENT)));
            }
        }
        return connections;
    }

    /** What belongs to the file, such as its frames, goes with the packets. */
    private Map<String, Long> totals(List<ConnectionSummary> connections) {
        Row part = database.rows(
                        "SELECT avg((time < lo)::INT), avg((time < hi)::INT) FROM whole.packets JOIN spans USING (connection_id)")
                .get(0);
        Map<String, Long> totals = new LinkedHashMap<>();
        whole.totals()
                .forEach((key, total) ->
                        totals.put(key, Math.round(total * part.number(1)) - Math.round(total * part.number(0))));
        totals.put("connections", (long) connections.size());
        for (Counter counter : Counter.values()) {
            totals.replace(
                    counter.key(),
                    connections.stream().mapToLong(one -> one.total(counter)).sum());
        }
        return totals;
    }
}
