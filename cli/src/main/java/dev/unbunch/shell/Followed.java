package dev.unbunch.shell;

import static dev.unbunch.sql.ActorSql.LABEL;

import dev.unbunch.sql.ActorSql;
import dev.unbunch.sql.Database;
import dev.unbunch.sql.Measures;
import dev.unbunch.sql.Row;
import dev.unbunch.terminal.CommandException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What {@code follow} shows: an actor, one of its subobjects, or a player's state and pawns, as one connection saw them.
 *
 * @param connection the SQL condition for that connection
 * @param guids the actors' NetGUIDs
 * @param subobject the NetGUID of the one subobject to show; null for everything
 */
record Followed(
        String heading,
        String connection,
        List<String> guids,
        @Nullable String subobject) {
    /** So many updates of one member, each within a second of the last, are a stream whose single values say little. */
    private static final int STREAM = 10;

    static Followed find(Database database, String wanted, boolean onlyPlayers, @Nullable Integer connection) {
        String where = QuestionCommands.of(connection);
        if (onlyPlayers) {
            return player(database, wanted, where)
                    .orElseThrow(() -> CommandException.usage(
                            "no player is named '" + wanted + "'; 'SELECT name FROM players;' lists them"));
        }
        return actor(database, wanted, where)
                .or(() -> player(database, wanted, where))
                .or(() -> subobject(database, wanted, where))
                .orElseThrow(() -> CommandException.usage(
                        "no actor matches '" + wanted + "', nor does a player or a subobject; 'actors' lists them"));
    }

    private static Optional<Followed> actor(Database database, String wanted, String where) {
        List<Row> matches = database.rows("SELECT session, connection_id, guid, min(" + LABEL + "), "
                + Measures.FIRST_ACTOR_ID + " FROM actors WHERE guid IS NOT NULL AND " + ActorSql.actor(wanted)
                + " AND " + where + " GROUP BY ALL ORDER BY 1, 2, min(actor_id)");
        return matches.stream()
                .findFirst()
                .map(first -> new Followed(
                        describe(first) + others(matches, 2, "an id"),
                        connectionOf(first),
                        List.of(first.text(2)),
                        null));
    }

    private static Optional<Followed> player(Database database, String wanted, String where) {
        List<Row> matches = database.rows("""
                SELECT session, connection_id, guid, min(name) FROM (
                  SELECT session, connection_id, guid, name FROM players UNION SELECT session, connection_id, guid, player FROM positions)
                WHERE guid IS NOT NULL AND lower(name) = lower(%s) AND %s GROUP BY 1, 2, 3
                QUALIFY rank() OVER (ORDER BY session, connection_id) = 1 ORDER BY guid""".formatted(Database.literal(wanted), where));
        return matches.stream()
                .findFirst()
                .map(first -> new Followed(
                        "The player state and pawns of " + first.text(3) + " on connection " + first.text(1),
                        connectionOf(first),
                        matches.stream().map(row -> row.text(2)).toList(),
                        null));
    }

    private static Optional<Followed> subobject(Database database, String wanted, String where) {
        String condition = wanted.matches("#?\\d{1,18}")
                ? "subobject_guid = " + wanted.replace("#", "")
                : "contains(lower(part), lower(" + Database.literal(wanted) + "))";
        List<Row> matches = database.rows("""
                SELECT session, connection_id, guid, min(%s), %s, subobject_guid, coalesce(min(part), '(unknown)') FROM actors
                JOIN (SELECT DISTINCT session, connection_id, actor_id, subobject_guid, coalesce(class_name, object_name) AS part FROM blocks WHERE subobject_guid IS NOT NULL) USING (session, connection_id, actor_id)
                WHERE guid IS NOT NULL AND %s AND %s GROUP BY session, connection_id, guid, subobject_guid ORDER BY 1, 2, min(actor_id), subobject_guid""".formatted(LABEL, Measures.FIRST_ACTOR_ID, condition, where));
        return matches.stream()
                .findFirst()
                .map(first -> new Followed(
                        first.text(6) + " #" + first.text(5) + ", a subobject of " + describe(first)
                                + others(matches, 5, "a NetGUID"),
                        connectionOf(first),
                        List.of(first.text(2)),
                        first.text(5)));
    }

    private static String describe(Row actor) {
        return actor.text(3) + " " + actor.text(4) + ", NetGUID #" + actor.text(2) + " on connection " + actor.text(1);
    }

    private static String others(List<Row> matches, int guidColumn, String advice) {
        long others =
                matches.stream().map(row -> row.text(guidColumn)).distinct().count() - 1;
        return others == 0 ? "" : " (" + others + " more match; follow " + advice + ")";
    }

    private static String connectionOf(Row match) {
        return "session = " + Database.literal(match.text(0)) + " AND connection_id = " + match.text(1);
    }

    /** The query for its events, in order. */
    String events(boolean folded) {
        String events = """
                WITH seen AS (SELECT *, %1$s AS label FROM actors WHERE %2$s), lives AS (FROM seen WHERE guid IN (%3$s)), ids AS (SELECT session, connection_id, actor_id, guid FROM lives),
                parts AS (SELECT subobject_guid AS ref_guid, seen.guid FROM blocks JOIN seen USING (session, connection_id, actor_id) WHERE subobject_guid IS NOT NULL UNION SELECT guid, outer_guid FROM objects WHERE %2$s),
                owners AS (SELECT ref_guid, min(' of ' || label || '#' || guid) AS owner FROM parts JOIN seen USING (guid) WHERE guid %% 2 = 0 GROUP BY 1),
                events AS (SELECT *, row_number() OVER (ORDER BY packet_number, rank, guid, name, part, value) AS n FROM (
                  SELECT time, packet_number, guid, NULL AS part, 0 AS rank, 'open' AS event, 'channel ' || channel AS name, CASE WHEN x <> 0 OR y <> 0 OR z <> 0 THEN concat_ws(', ', x, y, z) ELSE '' END AS value FROM lives
                  UNION ALL SELECT time, packet_number, guid, subobject_guid, 1, 'set', %5$s,
                    CASE WHEN x IS NULL THEN coalesce(value, bits || ' bits') || coalesce(owner, '') ELSE concat_ws(', ', x, y, z) END FROM properties JOIN ids USING (session, connection_id, actor_id) LEFT JOIN owners USING (ref_guid) WHERE %4$s
                  UNION ALL SELECT time, packet_number, guid, subobject_guid, 2, direction || ' call', %5$s, coalesce(parameters, bits || ' bits') FROM rpcs JOIN ids USING (session, connection_id, actor_id) WHERE %4$s
                  UNION ALL SELECT time, packet_number, guid, subobject_guid, 3, 'opaque', coalesce(class_name, object_name, ''), (bits - known_bits) || ' bits' FROM blocks JOIN ids USING (session, connection_id, actor_id) WHERE known_bits < bits AND %4$s
                  UNION ALL SELECT close_time, close_packet_number, guid, NULL, 4, 'close', close_reason, '' FROM lives WHERE close_time IS NOT NULL))
                """.formatted(
                        LABEL,
                        connection,
                        String.join(", ", guids),
                        subobject == null ? "true" : "subobject_guid = " + subobject,
                        "CASE WHEN subobject_guid IS NULL THEN '' ELSE coalesce(class_name, object_name, '') || '.' END || coalesce(name, '#' || handle)");
        String actor = guids.size() == 1
                ? ""
                : "(SELECT min(label) FROM lives WHERE lives.guid = shown.guid) || '#' || guid AS actor, ";
        String lead = "SELECT round(time, 3) AS time, packet_number AS packet, " + actor + "event, name, ";
        return events + (folded ? fold(lead) : lead + "value FROM events shown ORDER BY n");
    }

    /** A row stands for a stream, or for equal values in a row. Openings and closes are never folded. */
    private static String fold(String lead) {
        return """
                , steps AS (SELECT *, rank IN (0, 4) OR coalesce(time - lag(time) OVER member > 1, true) AS paused, value IS DISTINCT FROM lag(value) OVER member AS changed
                  FROM events WINDOW member AS (PARTITION BY guid, part, event, name ORDER BY n)),
                runs AS (SELECT *, max(if(paused, n, 0)) OVER (PARTITION BY guid, part, event, name ORDER BY n) AS run FROM steps),
                sized AS (SELECT *, count(*) OVER (PARTITION BY run) >= %s AS stream FROM runs),
                folds AS (SELECT *, max(if(paused OR (changed AND NOT stream), n, 0)) OVER (PARTITION BY run ORDER BY n) AS fold FROM sized),
                shown AS (SELECT fold, guid, event, name, arg_min(time, n) AS time, min(packet_number) AS packet_number, if(count(*) = 1, '', count(*) || 'x until ' || round(max(time), 3)) AS repeats,
                  arg_min(value, n) || if(count(DISTINCT value) = 1, '', ' ... ' || arg_max(value, n)) AS value FROM folds GROUP BY fold, guid, event, name)
                %s repeats, value FROM shown ORDER BY fold""".formatted(STREAM, lead);
    }
}
