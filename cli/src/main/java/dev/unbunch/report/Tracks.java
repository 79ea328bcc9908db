package dev.unbunch.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The ways of {@link MatchData}'s actors, thinned to fit the page. A way is made of legs: stretches of time in which some
 * connection had the actor's channel open, and no gap. The viewer draws nothing between two legs.
 */
final class Tracks {
    private static final int MAX_LEGS = 20_000;
    private static final int PLAYER_SAMPLES = 250_000;
    private static final int OTHER_SAMPLES = 50_000;
    private static final double FINEST_STEP = 1.0 / 16;

    private Tracks() {}

    static Map<String, Object> toJson(SessionSql sql) {
        keepLegs(sql);
        double playerStep = step(sql, "is_player", PLAYER_SAMPLES);
        double otherStep = step(sql, "NOT is_player", OTHER_SAMPLES);
        Map<String, Object> data = new LinkedHashMap<>();
        data.put("playerStep", playerStep);
        data.put("otherStep", otherStep);
        data.put("legs", legs(sql, playerStep, otherStep));
        data.put(
                "legsLeftOut",
                sql.row("SELECT count(*) FROM legs WHERE leg > " + MAX_LEGS).number(0));
        return data;
    }

    /** Scenery, which is no player and never moves, stays through gaps. Whatever is no player stays while it is dormant. */
    private static void keepLegs(SessionSql sql) {
        sql.keep("legs", """
                WITH breaks AS (
                  SELECT session, connection_id, time AS stopped, time + duration - 1e-6 AS resumed FROM $.gaps
                  UNION ALL SELECT session, connection_id, '-inf'::DOUBLE, '-inf'::DOUBLE FROM $.connections),
                stretches AS (
                  SELECT session, connection_id, false AS scenery, resumed,
                    lead(stopped, 1, 'inf'::DOUBLE) OVER (PARTITION BY session, connection_id ORDER BY stopped, resumed) AS stops
                  FROM breaks
                  UNION ALL SELECT session, connection_id, true, '-inf'::DOUBLE, 'inf'::DOUBLE FROM $.connections),
                watched AS (
                  SELECT DISTINCT actor, identity, is_player, greatest(opened, resumed) AS since, least(closed + if(is_player, 0, dormant), stops) AS until
                  FROM channels c JOIN shown USING (identity)
                  JOIN stretches s ON s.session = c.session AND s.connection_id = c.connection_id AND scenery = NOT (is_player OR moves)
                  WHERE since <= until),
                marked AS (
                  SELECT *, since > max(until) OVER (PARTITION BY actor ORDER BY since, until ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS starts
                  FROM watched),
                joined AS (SELECT *, count(*) FILTER (starts) OVER (PARTITION BY actor ORDER BY since, until) AS part FROM marked)
                SELECT actor, identity, is_player, min(since) AS since, max(until) AS until, row_number() OVER (ORDER BY actor, part) AS leg
                FROM joined GROUP BY actor, identity, is_player, part""");
        sql.keep("samples", """
                SELECT leg, is_player, time, by_client, x, y, z, yaw
                FROM sightings s ASOF JOIN legs l ON s.identity = l.identity AND s.time >= l.since
                WHERE time <= until AND leg <= %d""".formatted(MAX_LEGS));
    }

    /** The finest step of time at which these actors' samples fit. Two samples a leg always do, so the search ends. */
    private static double step(SessionSql sql, String actors, int budget) {
        sql.keep(
                "sizes",
                "SELECT count(*) AS samples, max(time) - min(time) AS seconds FROM samples WHERE " + actors
                        + " GROUP BY leg");
        double step = FINEST_STEP;
        while (sql.row("SELECT sum(least(samples, floor(seconds / " + step + ") + 2)) FROM sizes")
                        .number(0)
                > budget) {
            step *= 2;
        }
        return step;
    }

    /**
     * Keeps a leg's first sample, and the last of each step. The client's own move wins over the server's word, which
     * lags behind it. A sample is five numbers: the change of the time in milliseconds, of x and of y, then z and yaw,
     * which are empty if unknown.
     */
    private static List<List<@Nullable Object>> legs(SessionSql sql, double playerStep, double otherStep) {
        return sql.rows("""
                WITH stepped AS (
                  SELECT leg, time = min(time) OVER (PARTITION BY leg) AS is_first,
                    floor((time - min(time) OVER (PARTITION BY leg)) / if(is_player, %s, %s)) AS step,
                    {'by_client': by_client, 'ms': round(time * 1000)::BIGINT, 'x': round(x)::BIGINT, 'y': round(y)::BIGINT,
                     'z': round(z)::BIGINT, 'yaw': round(yaw)::BIGINT} AS sample
                  FROM samples),
                kept AS (SELECT leg, step, is_first, unnest(max(sample)) FROM stepped GROUP BY leg, step, is_first),
                packed AS (
                  SELECT leg, row_number() OVER way AS place,
                    concat(ms - lag(ms, 1, 0) OVER way, ',', x - lag(x, 1, 0) OVER way, ',', y - lag(y, 1, 0) OVER way, ',', z, ',', yaw) AS sample
                  FROM kept WINDOW way AS (PARTITION BY leg ORDER BY step, NOT is_first))
                SELECT actor, round(until * 1000)::BIGINT, string_agg(sample, ',' ORDER BY place)
                FROM packed JOIN legs USING (leg) GROUP BY leg, actor, until ORDER BY leg""".formatted(playerStep, otherStep));
    }
}
