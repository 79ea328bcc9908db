package dev.unbunch.shell;

import dev.unbunch.sql.ActorSql;
import dev.unbunch.sql.Database;
import dev.unbunch.sql.MemberCosts;
import dev.unbunch.sql.Stems;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.text.Units;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What {@code plot} draws.
 *
 * @param sql gives a time in seconds and a value
 * @param kind how its values read
 */
record Plotted(String title, String sql, Kind kind) {
    enum Kind {
        /** A sum over each second, so that a second with no row is 0. */
        BYTES,
        COUNT,
        /** A level, of which a second with no row says nothing. */
        LEVEL
    }

    private static final int LISTED = 6;

    /** {@code condition} chooses the connections, and {@code count} needs the table of {@link Stems}. Null if the session has nothing of that name. */
    static @Nullable Plotted find(Database database, String wanted, boolean count, String condition) {
        if (Statements.isSql(wanted)) {
            return new Plotted("", wanted, Kind.LEVEL);
        }
        Function<String, String> bySecond =
                value -> "SELECT second, " + value + " FROM timeline WHERE " + condition + " GROUP BY 1";
        return switch (wanted.toLowerCase(Locale.ROOT)) {
            case "bandwidth" ->
                count
                        ? new Plotted(
                                "Packets a second, both directions",
                                bySecond.apply("sum(c2s_packets + s2c_packets)"),
                                Kind.COUNT)
                        : new Plotted(
                                "Bytes a second, both directions",
                                bySecond.apply("sum(c2s_bytes + s2c_bytes)"),
                                Kind.BYTES);
            case "loss" ->
                new Plotted(
                        "Packets lost, in percent",
                        bySecond.apply("100 * sum(c2s_lost + s2c_lost) / nullif(sum(c2s_judged + s2c_judged), 0)"),
                        Kind.LEVEL);
            case "rtt", "round", "roundtrip", "round-trip", "round_trip", "latency", "ping" ->
                new Plotted(
                        "Round trip in ms, the median of the connections",
                        bySecond.apply("median(round_trip_ms)"),
                        Kind.LEVEL);
            case "tick" ->
                new Plotted(
                        "Longest time between server ticks in ms",
                        bySecond.apply("median(longest_tick_ms)"),
                        Kind.LEVEL);
            case "corrections" ->
                new Plotted(
                        "Movement corrections a second",
                        "SELECT floor(time), count(*) FILTER (kind = 'correction') FROM moves WHERE " + condition
                                + " GROUP BY 1",
                        Kind.COUNT);
            default -> named(database, wanted, count, condition);
        };
    }

    /** A whole name goes before a part of one, and a class before a member. */
    private static @Nullable Plotted named(Database database, String wanted, boolean count, String condition) {

        String classes = count
                ? "SELECT DISTINCT connection_id, actor_id, packet_number, time, unnest([owner, if(subobject_guid IS NULL, NULL, coalesce(b.class_name, object_name))]) AS label, 0 AS bits"
                        + " FROM blocks b LEFT JOIN (SELECT connection_id, actor_id, " + ActorSql.CLASS
                        + " AS owner FROM actors LEFT JOIN stems USING (path)) USING (connection_id, actor_id) WHERE direction = 's2c'"
                : "SELECT connection_id, second AS time, unnest([coalesce(class_name, '(unknown)'), subobject]) AS label, bits FROM bandwidth WHERE category IN ('payload', 'spawn')"
                        // An actor's bunch also lists the objects that must be loaded for it.
                        + " OR (category = 'exports' AND class_name IS NOT NULL AND connection_id NOT IN (SELECT connection_id FROM connections WHERE iris))";
        String members = "SELECT connection_id, time, unnest([class || '.' || name, name]) AS label, bits FROM (FROM "
                + MemberCosts.properties("") + " UNION ALL FROM " + MemberCosts.rpcs("") + ")";
        String name = "lower(" + Database.literal(wanted) + ")";
        for (String match : List.of("lower(label) = " + name, "contains(lower(label), " + name + ")")) {
            for (String rows : List.of(classes, members)) {
                // A member matches by its bare name, unless its class was given.
                String plain = rows.equals(members) && !wanted.contains(".")
                        ? " AND label IN (SELECT name FROM " + MemberCosts.properties("") + " UNION SELECT name FROM "
                                + MemberCosts.rpcs("") + ")"
                        : "";
                List<String> labels = database
                        .rows("SELECT label FROM (" + rows + ") WHERE " + match + plain
                                + " GROUP BY 1 ORDER BY sum(bits) DESC, 1 LIMIT " + (LISTED + 1))
                        .stream()
                        .map(row -> row.text(0))
                        .toList();
                if (labels.size() > 1) {
                    throw CommandException.usage("'" + wanted + "' is part of several names; give one of "
                            + String.join(", ", labels.subList(0, Math.min(LISTED, labels.size())))
                            + (labels.size() > LISTED ? ", ..." : ""));
                } else if (labels.size() == 1) {
                    return new Plotted(
                            labels.get(0)
                                    + (count
                                            ? rows.equals(members) ? ", times sent in a second" : ", updates a second"
                                            : ", bytes a second"),
                            "SELECT floor(time), " + (count ? "count(*)" : "sum(bits) / 8") + " FROM (" + rows
                                    + ") WHERE " + condition + " AND label = " + Database.literal(labels.get(0))
                                    + " GROUP BY 1",
                            count ? Kind.COUNT : Kind.BYTES);
                }
            }
        }
        return null;
    }

    boolean isQuery() {
        return title.isEmpty();
    }

    String format(double value) {
        return kind == Kind.BYTES
                ? Units.bytes(value)
                : Math.abs(value) >= 1e7
                        ? String.format(Locale.ROOT, "%.1e", value)
                        : Units.fixed(value, Math.abs(value) < 1 && value != 0 ? 2 : Math.abs(value) < 10_000 ? 1 : 0);
    }
}
