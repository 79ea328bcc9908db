package dev.unbunch.report;

import dev.unbunch.sql.Measures;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the viewer plays: the actors that have a position, and what happened to them.
 *
 * <p>The connections of a server are sent the same actors, so channels with one NetGUID make one actor. The queries
 * share three tables: {@code channels}, {@code sightings} (each known position) and {@code shown} (the actors that fit,
 * numbered from 0, players first).
 */
final class MatchData {
    private static final int MAX_ACTORS = 5000;
    private static final int MAX_CORRECTIONS = 5000;
    private static final int MAX_NAMES = 5000;

    private MatchData() {}

    static Map<String, Object> toJson(SessionSql sql) {
        keepChannels(sql);
        keepSightings(sql);
        keepShown(sql);
        Map<String, Object> data = new LinkedHashMap<>();
        data.put(
                "actors",
                sql.rows("SELECT session, map, class, guid, id, is_player, moves, owner FROM shown ORDER BY actor"));
        data.put(
                "actorCount",
                sql.row("SELECT count(DISTINCT identity) FROM sightings").number(0));
        data.put("names", names(sql));
        data.putAll(Tracks.toJson(sql));
        data.put("corrections", corrections(sql));
        data.put(
                "correctionCount",
                sql.row("SELECT count(*) FROM $.moves WHERE kind = 'correction'")
                        .number(0));
        data.putAll(PropertyHistory.toJson(sql));
        return data;
    }

    /** A connection whose Welcome was not captured is taken to be on its server's first map. */
    private static void keepChannels(SessionSql sql) {
        sql.keep("channels", """
                WITH links AS (
                  SELECT session, connection_id, server, player AS login_name, time + duration AS ended,
                    coalesce(map, arg_min(map, connection_id) OVER (PARTITION BY session, server), '') AS map
                  FROM $.connections)
                SELECT session, connection_id, actor_id, guid, map, login_name, ancestor, bits,
                  coalesce(class_name, string_split(path, '.')[-1], 'unknown') AS class,
                  time AS opened, coalesce(close_time, ended) AS closed, coalesce(dormant_seconds, 0) AS dormant,
                  dense_rank() OVER (ORDER BY session, server, map, guid, class, if(guid > 0, NULL, [connection_id, actor_id])) AS identity
                FROM $.actors JOIN links USING (session, connection_id)""");
    }

    /** An older export has no positions table, so its spawns and replicated movement stand in. */
    private static void keepSightings(SessionSql sql) {
        sql.keep("sightings", """
                WITH older AS (
                  SELECT session, connection_id, actor_id, time, x, y, z, yaw FROM $.actors WHERE x <> 0 OR y <> 0
                  UNION ALL BY NAME
                  SELECT session, connection_id, actor_id, time, x, y, z FROM $.properties WHERE name = 'ReplicatedMovement'),
                known AS (
                  SELECT session, connection_id, actor_id, time, x, y, z, yaw, player FROM $.positions
                  UNION ALL BY NAME
                  SELECT session, connection_id, actor_id, time, x, y, z, true AS by_client FROM $.moves WHERE kind = 'move'
                  UNION ALL BY NAME
                  FROM older ANTI JOIN $.positions USING (session))
                SELECT identity, time, x, y, if(abs(z) < 1e10, z, NULL) AS z, if(abs(yaw) < 1e3, yaw, NULL) AS yaw, player,
                  by_client IS NOT NULL AS by_client
                FROM known JOIN channels USING (session, connection_id, actor_id) WHERE abs(x) < 1e10 AND abs(y) < 1e10""");
    }

    /** An actor's owner is the connection that sent moves for it. */
    private static void keepShown(SessionSql sql) {
        sql.keep("shown", """
                WITH seen AS (
                  SELECT identity, count(player) > 0 AS named, max(time) FILTER (player IS NOT NULL) AS last_named,
                    min(x) < max(x) OR min(y) < max(y) AS moves FROM sightings GROUP BY 1),
                owners AS (
                  SELECT identity, min(connection_id) AS owner, arg_min(login_name, connection_id) AS login_name
                  FROM channels SEMI JOIN $.moves USING (session, connection_id, actor_id) GROUP BY 1),
                actors AS (
                  SELECT identity, session, map, left(class, 80) AS class, guid, %s AS id, sum(bits) AS bits,
                    count(*) FILTER (ancestor IN ('Pawn', 'Character')) > 0 AS is_pawn
                  FROM channels GROUP BY ALL)
                SELECT *, named OR is_pawn OR owner IS NOT NULL AS is_player,
                  row_number() OVER (ORDER BY named OR owner IS NOT NULL DESC, is_pawn DESC, moves DESC, bits DESC, identity) - 1 AS actor
                FROM actors JOIN seen USING (identity) LEFT JOIN owners USING (identity)
                QUALIFY actor < %d""".formatted(Measures.FIRST_ACTOR_ID, MAX_ACTORS));
    }

    /** Each change of an actor's player, with null once it has lost them. A client's pawn that no player state names takes the name of its login. */
    private static List<List<@Nullable Object>> names(SessionSql sql) {
        return sql.rows("""
                WITH changes AS (
                  SELECT actor, time, player FROM sightings JOIN shown USING (identity) WHERE player IS NOT NULL
                  QUALIFY player IS DISTINCT FROM lag(player) OVER (PARTITION BY actor ORDER BY time, player)
                  UNION ALL SELECT actor, min(time), NULL FROM sightings JOIN shown USING (identity)
                  WHERE time > last_named AND NOT by_client GROUP BY actor
                  UNION ALL SELECT actor, 0, login_name FROM shown WHERE NOT named AND login_name IS NOT NULL)
                SELECT actor, round(time, 3), left(player, 80) FROM changes ORDER BY actor, time, player LIMIT %d""".formatted(MAX_NAMES));
    }

    /** Of too many, the largest are kept. */
    private static List<List<@Nullable Object>> corrections(SessionSql sql) {
        return sql.rows("""
                FROM (
                  SELECT round(time, 3) AS at_time, actor, round(x) AS x, round(y) AS y, round(error, 1) AS error
                  FROM $.moves JOIN channels USING (session, connection_id, actor_id) JOIN shown USING (identity)
                  WHERE kind = 'correction' ORDER BY 5 DESC NULLS LAST, 1, 2, 3, 4 LIMIT %d)
                ORDER BY ALL""".formatted(MAX_CORRECTIONS));
    }
}
