package dev.unbunch.view;

import dev.unbunch.sql.ActorSql;
import dev.unbunch.sql.Database;
import dev.unbunch.sql.Measures;
import dev.unbunch.sql.Row;
import dev.unbunch.sql.Stems;
import dev.unbunch.table.Table;
import dev.unbunch.table.Tables;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.text.Units;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.ToIntFunction;
import org.jline.utils.Levenshtein;
import org.jspecify.annotations.Nullable;

/**
 * Finds the packets that hold something of a class, an actor or an RPC. It asks the tables, so a capture and its export
 * give one answer, and a name that only later bytes reveal is found too.
 */
public record PacketSearch(
        @Nullable String className,
        @Nullable String actor,
        @Nullable String rpc) {
    public static final List<Table<?>> TABLES = Tables.ALL.stream()
            .filter(table -> List.of("connections", "packets", "bunches", "actors", "blocks", "rpcs")
                    .contains(table.name()))
            .toList();

    private static final int NEAR_NAMES = 5;
    private static final String OBJECT = "coalesce(class_name, object_name, '(unknown)')";
    private static final String CALL = "coalesce(name, '#' || handle)";

    private static final String OWNERS = """
            (SELECT session, connection_id, actor_id, channel, %s AS owner_id, %s AS owner, %s AS owner_class FROM actors LEFT JOIN stems USING (path))""".formatted(Measures.ACTOR_ID, ActorSql.LABEL, ActorSql.CLASS);

    /** Whether it asks for nothing, so that every packet passes. */
    public boolean isEmpty() {
        return className == null && actor == null && rpc == null;
    }

    /** Refuses a name that the session does not have, and offers those that are near. */
    private void check(Database database) {
        if (className != null) {
            String classes =
                    "(SELECT " + OBJECT + " AS class FROM blocks UNION SELECT owner_class FROM " + OWNERS + ")";
            if (count(database, classes, isClass("class", className)) == 0) {
                throw unknown("class", className, database.rows("FROM " + classes), "");
            }
        }
        if (actor != null
                && count(database, "actors", ActorSql.actor(actor)) + count(database, "blocks", isSubobject(actor))
                        == 0) {
            throw actor.matches("[#:\\d]+")
                    ? CommandException.usage("there is no actor " + actor + "; 'actors' in the shell lists them")
                    : unknown("actor", actor, database.rows("SELECT DISTINCT " + ActorSql.LABEL + " FROM actors"), "");
        }
        if (rpc != null && count(database, "rpcs", isCall(rpc)) == 0) {
            long unnamed = count(database, "rpcs", "name IS NULL");
            throw unknown(
                    "call of",
                    rpc,
                    database.rows("SELECT DISTINCT " + CALL + " FROM rpcs"),
                    unnamed == 0
                            ? ""
                            : "; " + Units.count(unnamed, "call") + " can be found only by #index without a schema");
        }
    }

    /**
     * Hands on each row of {@code packets} that meets the condition and holds a match, with words on what matched.
     *
     * @return the matches that are in no packet, as the client's calls in a recording are
     */
    public long find(Database database, String condition, BiConsumer<@Nullable Object[], String> out)
            throws IOException {
        Stems.create(database, "main");
        check(database);
        int width = Tables.PACKETS.columnNames().size();
        String sql = """
                WITH matches AS (SELECT session, connection_id, packet_number, direction, channel, what || if(count(*) > 1, ' x' || count(*), '') AS note
                  FROM %s GROUP BY session, connection_id, packet_number, direction, channel, what),
                finals AS (SELECT DISTINCT session, connection_id, packet_number, channel, true AS final FROM bunches WHERE partial_final),
                notes AS (SELECT session, connection_id, packet_number, direction, string_agg(note, ', ' ORDER BY note) || if(bool_or(final), ', ends a partial bunch', '') AS notes
                  FROM matches LEFT JOIN finals USING (session, connection_id, packet_number, channel) GROUP BY ALL)
                SELECT "%s", notes FROM (FROM packets WHERE %s) JOIN notes USING (session, connection_id, packet_number, direction) ORDER BY session, packet_number""".formatted(matches(), String.join("\", \"", Tables.PACKETS.columnNames()), condition);
        database.scan(sql, row -> out.accept(row, String.valueOf(row[width])));
        return count(
                database,
                "(FROM " + matches() + " ANTI JOIN packets USING (session, connection_id, packet_number, direction))",
                condition);
    }

    /** A row for each call, block, opening and close that matches. A block that holds calls stands as its calls. */
    private String matches() {
        String place = "session, connection_id, actor_id, packet_number, time, direction, subobject_guid, " + OBJECT
                + " AS object";
        String events = "SELECT " + place + ", '' AS verb, '.' || " + CALL + " || '()' AS member FROM rpcs WHERE "
                + (rpc == null ? "true" : isCall(rpc));
        if (rpc == null) {
            events += """
                     UNION ALL SELECT DISTINCT %s, '', '' FROM blocks b WHERE has_properties OR NOT EXISTS (FROM rpcs r
                      WHERE (r.session, r.connection_id, r.packet_number) = (b.session, b.connection_id, b.packet_number)
                        AND r.actor_id IS NOT DISTINCT FROM b.actor_id AND r.subobject_guid IS NOT DISTINCT FROM b.subobject_guid)
                    UNION ALL SELECT session, connection_id, actor_id, packet_number, time, 's2c', NULL, NULL, 'open ', '' FROM actors WHERE opening_seen
                    UNION ALL SELECT session, connection_id, actor_id, close_packet_number, close_time, 's2c', NULL, NULL, 'close ', '' FROM actors WHERE close_time IS NOT NULL""".formatted(place);
        }
        String ofClass =
                className == null ? "true" : isClass("object", className) + " OR " + isClass("owner_class", className);
        String ofActor = actor == null
                ? "true"
                : "(session, connection_id, actor_id) IN (SELECT (session, connection_id, actor_id) FROM actors WHERE "
                        + ActorSql.actor(actor) + ") OR " + isSubobject(actor);
        return """
                (SELECT *, verb || coalesce(owner_id || ' ', '') || coalesce(object, owner) || member AS what
                FROM (%s) LEFT JOIN %s USING (session, connection_id, actor_id) WHERE (%s) AND (%s))""".formatted(events, OWNERS, ofClass, ofActor);
    }

    /** A Blueprint's class may be given without its {@code _C}. */
    private static String isClass(String column, String wanted) {
        return "lower(%s) IN (lower(%2$s), lower(%2$s) || '_c')".formatted(column, Database.literal(wanted));
    }

    private static String isSubobject(String wanted) {
        return wanted.matches("#?\\d{1,18}") ? "subobject_guid = " + wanted.replace("#", "") : "false";
    }

    /** It may be given with its class, as the rankings name it. */
    private static String isCall(String wanted) {
        return "lower(%s) IN (lower(name), '#' || handle, handle::VARCHAR, lower(%s || '.' || %s))"
                .formatted(Database.literal(wanted), OBJECT, CALL);
    }

    private static long count(Database database, String rows, String condition) {
        return (long) database.rows("SELECT count(*) FROM " + rows + " WHERE " + condition)
                .get(0)
                .number(0);
    }

    private static CommandException unknown(String kind, String wanted, List<Row> known, String remark) {
        String typed = wanted.toLowerCase(Locale.ROOT);
        ToIntFunction<String> distance = name -> name.toLowerCase(Locale.ROOT).contains(typed)
                ? 0
                : Levenshtein.distance(typed, name.toLowerCase(Locale.ROOT));
        List<String> near = known.stream()
                .filter(row -> !row.isNull(0))
                .map(row -> row.text(0))
                .filter(name -> distance.applyAsInt(name) <= Math.max(1, typed.length() / 3))
                .sorted(Comparator.comparingInt(distance)
                        .thenComparingInt(String::length)
                        .thenComparing(name -> name))
                .limit(NEAR_NAMES)
                .toList();
        return CommandException.usage("no " + kind + " '" + wanted + "' was read" + remark
                + (near.isEmpty()
                        ? "; 'top' in the shell lists what was"
                        : "; near names: " + String.join(", ", near)));
    }
}
