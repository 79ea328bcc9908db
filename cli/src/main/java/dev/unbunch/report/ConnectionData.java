package dev.unbunch.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The page's connections and the steps of their logins. */
final class ConnectionData {
    private static final int MAX_CONNECTIONS = 1000;
    private static final int MAX_LOGIN_STEPS = 12;

    private ConnectionData() {}

    /** A step is a control message up to Join. Its parameters are left out, since they hold tickets and passwords. */
    static List<List<@Nullable Object>> rows(SessionSql sql) {
        return sql.rows("""
                WITH steps AS (
                  SELECT session, connection_id, min(time) AS first, name, direction, min(packet_number) AS packet, min(id) AS id
                  FROM $.messages GROUP BY session, connection_id, name, direction
                  QUALIFY packet <= coalesce(min(if(name = 'Join', packet, NULL)) OVER (PARTITION BY session, connection_id), packet)),
                logins AS (
                  SELECT session, connection_id, list((first, name, direction)::STRUCT(time DOUBLE, name VARCHAR, direction VARCHAR) ORDER BY packet, id, name, direction)[:%d] AS steps
                  FROM steps GROUP BY ALL)
                SELECT session, connection_id, left(coalesce(player, client, 'recording'), 80), time, time + duration, login,
                  left(close_reason, 200), closed_by, round(round_trip_ms), bytes, server, coalesce(steps, [])
                FROM $.connections LEFT JOIN logins USING (session, connection_id)
                ORDER BY session, connection_id LIMIT %d""".formatted(MAX_LOGIN_STEPS, MAX_CONNECTIONS));
    }

    /** The map that most connections were welcomed to, without its folder. */
    static String mapName(SessionSql sql) {
        List<List<@Nullable Object>> maps = sql.rows(
                "SELECT left(string_split(map, '/')[-1], 80) FROM $.connections WHERE map <> '' GROUP BY map ORDER BY count(*) DESC, map");
        return maps.isEmpty()
                ? "-"
                : maps.get(0).get(0) + (maps.size() > 1 ? " and " + (maps.size() - 1) + " more" : "");
    }
}
