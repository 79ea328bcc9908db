package dev.unbunch.report;

import dev.unbunch.sql.ActorSql;
import dev.unbunch.sql.JoinSql;
import dev.unbunch.sql.Measures;
import dev.unbunch.sql.MemberCosts;
import dev.unbunch.sql.Stems;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What each class, actor, property and RPC cost in each step of time, so that the page can rank any range.
 *
 * <p>A row is kept with all its steps or not at all, so its ranges add up to its whole. Rows are chosen by their best
 * place in any one step or in the whole, so that what makes a spike stays although it is small overall.
 */
final class Rankings {
    static final int MAX_CELLS = 40_000;
    static final int MAX_ROWS = 3000;
    private static final int MAX_NAME = 160;

    private final SessionSql sql;
    private final TimeAxis axis;

    Rankings(SessionSql sql, TimeAxis axis) {
        this.sql = sql;
        this.axis = axis;
    }

    Map<String, Object> toJson() {
        sql.keep("joins", "FROM " + JoinSql.ends("$."));
        Stems.create(sql.database(), sql.schema());
        Map<String, Object> data = new LinkedHashMap<>();
        data.put(
                "hasJoin",
                sql.row(
                                        "SELECT count(*) FROM joins JOIN $.connections USING (session, connection_id) WHERE join_end > time + 1e-6")
                                .number(0)
                        > 0);
        data.put("seconds", seconds("'-infinity'::DOUBLE"));
        // The table bandwidth knows only whole seconds, so for classes the join runs to the end of its last one.
        data.put("classes", ranking("ceil(join_end)", """
                (SELECT session, connection_id, second AS time, coalesce(class_name, '(unknown)') AS name, direction, bits, 0 AS times, NULL::BOOLEAN AS reliable
                  FROM $.bandwidth WHERE class_name IS NOT NULL OR category IN ('payload', 'spawn')
                UNION ALL SELECT session, connection_id, time, %s, 's2c', 0, 1, NULL
                  FROM $.actors a LEFT JOIN $.stems USING (path) JOIN (SELECT session, connection_id, time AS counted FROM $.connections) USING (session, connection_id) WHERE time >= counted)""".formatted(ActorSql.CLASS)));
        data.put("actors", ranking("join_end", """
                (WITH lives AS (SELECT session, connection_id, actor_id, %s || ' ' || %s OVER (PARTITION BY session, class_name, path, guid, if(guid IS NULL, (connection_id, actor_id), NULL)) AS name FROM $.actors)
                SELECT session, connection_id, time, coalesce(name, '(unknown)') AS name, direction, sum(bits) AS bits, 1 AS times, NULL::BOOLEAN AS reliable
                FROM $.blocks LEFT JOIN lives USING (session, connection_id, actor_id) GROUP BY session, connection_id, actor_id, packet_number, time, name, direction)""".formatted(ActorSql.LABEL, Measures.FIRST_ACTOR_ID)));
        data.put("properties", ranking("join_end", members(MemberCosts.properties("$."))));
        data.put("rpcs", ranking("join_end", members(MemberCosts.rpcs("$."))));
        return data;
    }

    private static String members(String costs) {
        return "(SELECT session, connection_id, time, class || '.' || name AS name, direction, bits, 1 AS times, reliable FROM "
                + costs + ")";
    }

    /**
     * Each row is a name, or null for all that were not kept; a direction; whether it is reliable; and its cells, four
     * numbers each: the step, 1 if it lies in a join, the bits and the count.
     */
    private Map<String, Object> ranking(String joinEnd, String costs) {
        List<List<@Nullable Object>> rows =
                sql.rows("""
                WITH cells AS MATERIALIZED (
                  SELECT name, direction, greatest(0, floor(time / %3$d))::BIGINT AS step, coalesce(time < %2$s, false) AS joining, sum(bits) AS bits, sum(times) AS times,
                    bool_and(reliable) AS always, bool_or(reliable) AS ever
                  FROM %1$s LEFT JOIN joins USING (session, connection_id) GROUP BY ALL),
                places AS (SELECT *, row_number() OVER (PARTITION BY step, joining ORDER BY bits DESC, name, direction) AS place FROM cells),
                totals AS (
                  SELECT name, direction, count(*) AS size, max(bits) AS peak, least(min(place), row_number() OVER (ORDER BY sum(bits) DESC, name, direction)) AS best
                  FROM places GROUP BY name, direction),
                kept AS (
                  SELECT name, direction, name AS shown FROM totals WINDOW so_far AS (ORDER BY best, peak DESC, name, direction)
                  QUALIFY sum(size) OVER so_far <= %4$d AND row_number() OVER so_far <= %5$d),
                folded AS (
                  SELECT shown, direction, step, joining, sum(bits) AS bits, sum(times) AS times, bool_and(always) AS always, bool_or(ever) AS ever
                  FROM cells LEFT JOIN kept USING (name, direction) GROUP BY ALL)
                SELECT if(length(shown) > %6$d, left(shown, %6$d // 2) || '…' || right(shown, %6$d // 2), shown), direction,
                  CASE WHEN bool_and(always) THEN 'yes' WHEN bool_or(ever) THEN 'some' WHEN NOT bool_or(ever) THEN 'no' END,
                  string_agg(concat_ws(',', step, joining::INTEGER, bits, times), ',' ORDER BY step, joining)
                FROM folded GROUP BY shown, direction ORDER BY shown, direction""".formatted(costs, joinEnd, axis.step(), MAX_CELLS, MAX_ROWS, MAX_NAME));
        Map<String, Object> data = new LinkedHashMap<>();
        data.put("rows", rows);
        data.put("secondsAfterJoin", seconds(joinEnd));
        return data;
    }

    /** For each step, what {@link Measures#trafficSeconds} is for the whole: the time in which any connection was open, less the share in gaps. */
    private List<List<@Nullable Object>> seconds(String notBefore) {
        return sql.rows("""
                WITH steps AS (SELECT step, greatest(step * %2$d, %3$s::DOUBLE) AS since, least((step + 1) * %2$d, %4$s::DOUBLE) AS until
                  FROM range(floor(%3$s / %2$d)::BIGINT, floor(%4$s / %2$d)::BIGINT + 1) AS steps(step)),
                open AS (SELECT session, connection_id, step, greatest(since, time, %1$s) AS a, least(until, time + duration) AS b
                  FROM $.connections LEFT JOIN joins USING (session, connection_id), steps WHERE a < b),
                unseen AS (SELECT session, connection_id, step, sum(greatest(0, least(b, time + duration) - greatest(a, time))) AS gap
                  FROM open JOIN $.gaps USING (session, connection_id) GROUP BY ALL),
                parts AS (SELECT step, b - a AS length, coalesce(gap, 0) AS gap,
                    greatest(0, b - greatest(a, max(b) OVER (PARTITION BY session, step ORDER BY a, connection_id ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING))) AS added
                  FROM open LEFT JOIN unseen USING (session, connection_id, step))
                SELECT step, round(sum(added) * (1 - sum(gap) / sum(length)), 4) FROM parts GROUP BY step ORDER BY step""".formatted(notBefore, axis.step(), axis.from(), axis.to()));
    }
}
