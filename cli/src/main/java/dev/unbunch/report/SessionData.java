package dev.unbunch.report;

import dev.unbunch.diagnose.Finding;
import dev.unbunch.session.Counter;
import dev.unbunch.sql.Database;
import dev.unbunch.sql.Measures;
import dev.unbunch.sql.MemberCosts;
import dev.unbunch.sql.Row;
import dev.unbunch.sql.StoredFindings;
import dev.unbunch.summary.ConnectionSummary;
import dev.unbunch.summary.Summary;
import dev.unbunch.text.Units;
import dev.unbunch.view.ReadShare;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the page shows of one session, cut down so that an hour with 500 connections stays small. */
final class SessionData {
    private static final int MAX_BINS = 600;
    private static final int MAX_CONNECTIONS = 1000;
    private static final int MAX_FINDINGS_OF_A_KIND = 50;
    private static final int STACKED = 8;
    private static final int TOP = 12;
    private static final int MAX_PATHS = 60;
    private static final int POINTS_A_PATH = 300;
    private static final int MAX_SPAWNS = 2000;

    private final Database database;
    private final String schema;
    private final Summary summary;

    SessionData(Database database, String schema, Summary summary) {
        this.database = database;
        this.schema = schema;
        this.summary = summary;
    }

    private List<List<@Nullable Object>> rows(String sql) {
        return database.rows(sql.replace("$.", schema + ".")).stream()
                .map(Row::cells)
                .toList();
    }

    Map<String, Object> toJson() {
        double seconds = summary.sessions().stream()
                .mapToDouble(Summary.Session::duration)
                .max()
                .orElse(0);
        long bin = Math.max(1, (long) Math.ceil(seconds / MAX_BINS));
        Summary.Session first = summary.sessions().get(0);
        Map<String, Object> data = new LinkedHashMap<>();
        // Only the file's own name: the page is passed around, and its folder is nobody's business.
        data.put(
                "name",
                bareName(first.files().get(0))
                        + (summary.sessions().size() + first.files().size() > 2 ? " and more" : ""));
        data.put("seconds", seconds);
        data.put("bin", bin);
        data.put("facts", facts(first, seconds));
        data.put(
                "warnings",
                summary.warnings().stream().map(this::withoutFolders).limit(TOP).toList());
        data.put("findings", findings());
        data.put("connections", rows("""
                SELECT connection_id, coalesce(player, client, 'recording'), time, time + duration, login, close_reason, round(round_trip_ms), bytes, session
                FROM $.connections ORDER BY session, connection_id LIMIT\s""" + MAX_CONNECTIONS));
        data.put("stack", rows("""
                WITH costs AS (SELECT second // %1$d AS bin, CASE WHEN category IN ('payload', 'spawn') THEN coalesce(class_name, 'unknown actors') WHEN category IN ('packet_header', 'bunch_header', 'padding') THEN 'headers' ELSE category END AS cause, bits FROM $.bandwidth),
                top AS (SELECT cause FROM costs GROUP BY 1 ORDER BY sum(bits) DESC, 1 LIMIT %2$d)
                SELECT CASE WHEN cause IN (FROM top) THEN cause ELSE 'all else' END, bin * %1$d, round(sum(bits) / 8 / %1$d) FROM costs GROUP BY 1, 2 ORDER BY 2, 1""".formatted(bin, STACKED)));
        data.put("link", isRecording() ? List.of() : rows("""
                SELECT second // %1$d * %1$d, round(100 * sum(s2c_lost) / nullif(sum(s2c_judged), 0), 2), round(100 * sum(c2s_lost) / nullif(sum(c2s_judged), 0), 2),
                  round(avg(round_trip_ms), 1), round(max(round_trip_ms), 1), round(avg(tick_ms), 1), round(max(longest_tick_ms), 1), round(avg(c2s_bytes + s2c_bytes))
                FROM $.timeline GROUP BY 1 ORDER BY 1""".formatted(bin)));
        data.put("classes", top("class_name", "sum(opens)", "$.classes"));
        data.put("actors", rows("""
                SELECT coalesce(class_name, string_split(path, '.')[-1], 'unknown') || ' ' || %s, sum(bits) // 8, sum(updates) FROM $.actors
                GROUP BY class_name, path, guid ORDER BY 2 DESC, 1 LIMIT %d""".formatted(Measures.FIRST_ACTOR_ID, TOP)));
        data.put("properties", top("class || '.' || name", "count(*)", MemberCosts.properties("$.")));
        data.put("rpcs", top("class || '.' || name", "count(*)", MemberCosts.rpcs("$.")));
        // Every connection is sent the same movement, so an actor's path takes the earliest point of each step of time.
        data.put("paths", rows("""
                WITH moves AS (SELECT session, guid, coalesce(a.class_name, '') AS class, p.time, p.x, p.y FROM $.properties p JOIN $.actors a USING (session, connection_id, actor_id) WHERE name = 'ReplicatedMovement' AND isfinite(p.x + p.y)),
                points AS (SELECT session, guid, class, min(time) AS t, round(arg_min(x, (time, x, y))) AS x, round(arg_min(y, (time, x, y))) AS y FROM moves GROUP BY session, guid, class, floor(time / %s))
                SELECT class, guid, list([x, y, round(t, 1)] ORDER BY t) FROM points GROUP BY session, guid, class HAVING count(*) > 1 ORDER BY count(*) DESC, guid, session, class LIMIT %d""".formatted(Math.max(0.1, seconds / POINTS_A_PATH), MAX_PATHS)));
        data.put(
                "spawns",
                rows(
                        "SELECT class_name, round(x), round(y), round(min(time), 1) FROM $.actors WHERE isfinite(x + y) AND (x <> 0 OR y <> 0) GROUP BY 1, 2, 3 ORDER BY hash(class_name, round(x)), 1, 2, 3 LIMIT "
                                + MAX_SPAWNS));
        return data;
    }

    /** A recording has no link: nothing in it is lost, and its frames are not the server's ticks. */
    private boolean isRecording() {
        return summary.sessions().stream().anyMatch(session -> session.recording() != null);
    }

    private String medianTick() {
        Row tick = database.rows("SELECT " + Measures.MEDIAN_TICK + " FROM " + schema + ".connections")
                .get(0);
        return isRecording() || tick.isNull(0) ? "-" : Units.fixed(tick.number(0), 1) + " ms";
    }

    private static String bareName(String file) {
        return file.replaceFirst(".*[/\\\\](?=.)", "");
    }

    private String withoutFolders(String warning) {
        String text = warning;
        for (Summary.Session session : summary.sessions()) {
            for (String file : session.files()) {
                text = text.replace(file, bareName(file));
            }
        }
        return text;
    }

    private List<List<@Nullable Object>> top(String label, String count, String table) {
        return rows("SELECT coalesce(" + label + ", 'unknown'), sum(bits) // 8, " + count + " FROM " + table
                + " GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT " + TOP);
    }

    private List<List<String>> facts(Summary.Session first, double seconds) {
        List<ConnectionSummary> connections = summary.connections();
        long data = summary.total(Counter.DATA_PACKETS.key());
        return List.of(
                List.of("Started", first.start().substring(0, 19).replace('T', ' ') + " UTC"),
                List.of("Length", Units.duration(seconds)),
                List.of("Connections", Units.count(connections.size())),
                List.of(
                        "Engine",
                        connections.isEmpty() ? "-" : connections.get(0).engine()),
                List.of("Median tick", medianTick()),
                List.of("Traffic", Units.bytes((double) summary.total(Counter.BYTES.key()))),
                List.of(
                        "Decoded",
                        data == 0
                                ? "-"
                                : Units.percent(summary.total(Counter.DECODED_PACKETS.key()), data) + " of packets"),
                List.of("Named", ReadShare.percent(summary) + (summary.readShare() == null ? "" : " of payload")));
    }

    private List<Object> findings() {
        List<Object> groups = new ArrayList<>();
        for (List<Finding> group : FindingsText.grouped(StoredFindings.read(database, schema))) {
            Finding first = group.get(0);
            groups.add(new TreeMap<>(Map.of(
                    "code",
                    first.code(),
                    "severity",
                    first.severity(),
                    "advice",
                    first.advice(),
                    "count",
                    group.size(),
                    "cases",
                    group.stream()
                            .limit(MAX_FINDINGS_OF_A_KIND)
                            .map(finding -> List.of(
                                    finding.time(),
                                    finding.connectionId(),
                                    Objects.toString(finding.player(), ""),
                                    finding.message(),
                                    finding.packetNumbers(),
                                    finding.session()))
                            .toList())));
        }
        return groups;
    }
}
