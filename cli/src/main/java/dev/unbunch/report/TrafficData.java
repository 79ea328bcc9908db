package dev.unbunch.report;

import dev.unbunch.sql.Measures;
import dev.unbunch.sql.MemberCosts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The page's charts over time, and its rankings of what cost the most. */
final class TrafficData {
    private static final int MAX_BINS = 600;
    private static final int STACKED = 8;
    private static final int TOP = 12;

    private TrafficData() {}

    static Map<String, Object> toJson(SessionSql sql, double seconds, boolean hasLink) {
        long bin = Math.max(1, (long) Math.ceil(seconds / MAX_BINS));
        Map<String, Object> data = new LinkedHashMap<>();
        data.put("bin", bin);
        data.put("stack", sql.rows("""
                WITH costs AS (SELECT second // %1$d AS bin, CASE WHEN category IN ('payload', 'spawn') THEN coalesce(class_name, 'unknown actors') WHEN category IN ('packet_header', 'bunch_header', 'padding') THEN 'headers' ELSE category END AS cause, bits FROM $.bandwidth),
                top AS (SELECT cause FROM costs GROUP BY 1 ORDER BY sum(bits) DESC, 1 LIMIT %2$d)
                SELECT CASE WHEN cause IN (FROM top) THEN cause ELSE 'all else' END, bin * %1$d, round(sum(bits) / 8 / %1$d) FROM costs GROUP BY 1, 2 ORDER BY 2, 1""".formatted(bin, STACKED)));
        data.put("link", !hasLink ? List.of() : sql.rows("""
                SELECT second // %1$d * %1$d, round(100 * sum(s2c_lost) / nullif(sum(s2c_judged), 0), 2), round(100 * sum(c2s_lost) / nullif(sum(c2s_judged), 0), 2),
                  round(avg(round_trip_ms), 1), round(max(round_trip_ms), 1), round(avg(tick_ms), 1), round(max(longest_tick_ms), 1), round(avg(c2s_bytes + s2c_bytes))
                FROM $.timeline GROUP BY 1 ORDER BY 1""".formatted(bin)));
        data.put("classes", top(sql, "class_name", "sum(opens)", "$.classes"));
        data.put("actors", sql.rows("""
                SELECT coalesce(class_name, string_split(path, '.')[-1], 'unknown') || ' ' || %s, sum(bits) // 8, sum(updates) FROM $.actors
                GROUP BY class_name, path, guid ORDER BY 2 DESC, 1 LIMIT %d""".formatted(Measures.FIRST_ACTOR_ID, TOP)));
        data.put("properties", top(sql, "class || '.' || name", "count(*)", MemberCosts.properties("$.")));
        data.put("rpcs", top(sql, "class || '.' || name", "count(*)", MemberCosts.rpcs("$.")));
        return data;
    }

    private static List<List<@Nullable Object>> top(SessionSql sql, String label, String count, String table) {
        return sql.rows("SELECT coalesce(" + label + ", 'unknown'), sum(bits) // 8, " + count + " FROM " + table
                + " GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT " + TOP);
    }
}
