package dev.unbunch.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The page's charts over time. */
final class TrafficData {
    private static final int STACKED = 8;

    private TrafficData() {}

    static Map<String, Object> toJson(SessionSql sql, TimeAxis axis, boolean hasLink) {
        long bin = axis.step();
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
        return data;
    }
}
