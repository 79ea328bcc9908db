package dev.unbunch.shell;

import dev.unbunch.sql.ActorSql;
import dev.unbunch.sql.Measures;
import dev.unbunch.sql.MemberCosts;
import dev.unbunch.terminal.CommandException;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What {@code top} ranks. Rates are of all the chosen connections together, as in the summary's Traffic and in {@code plot}. */
enum Ranking {
    CLASSES,
    ACTORS,
    PROPERTIES,
    RPCS;

    /** A narrower terminal gets the rates without the totals, so that the names have room. */
    private static final int WIDE = 110;

    static Ranking named(String name) {
        return Stream.of(values())
                .filter(one -> one.name().equalsIgnoreCase(name))
                .findAny()
                .orElseThrow(() ->
                        CommandException.usage("top ranks classes, actors, properties or rpcs, not '" + name + "'"));
    }

    boolean isOfMembers() {
        return this == PROPERTIES || this == RPCS;
    }

    /** {@code width} is that of the terminal, or 0 for any. */
    String query(String condition, double seconds, int count, int width) {
        UnaryOperator<String> ifWide = columns -> width == 0 || width >= WIDE ? columns : "";
        UnaryOperator<String> rate = amount -> "round((" + amount + ") / nullif(" + seconds + ", 0), 1)";
        String updates = "round(" + Measures.UPDATE_RATE + ", 1) AS \"updates/s\", ";
        String share = ifWide.apply("sum(bits) // 8 AS bytes, ")
                + "round(100 * sum(bits) / nullif(sum(sum(bits)) OVER (), 0), 1) AS \"%\"";
        String bothWays = rate.apply("sum(bits - c2s_bits) / 8") + " AS \"down B/s\", "
                + rate.apply("sum(c2s_bits) / 8") + " AS \"up B/s\", " + share;
        String oneWay = rate.apply("sum(bits) / 8") + " AS \"B/s\", " + share;
        String columns = switch (this) {
            case CLASSES ->
                "coalesce(class_name, '(unknown)') AS class, sum(opens) AS opens, " + updates + bothWays
                        + " FROM classes";
            case ACTORS ->
                ActorSql.LABEL + " AS actor, guid, "
                        + ifWide.apply("count(*) AS opens, sum(updates) AS updates, ") + updates + bothWays + ", "
                        + Measures.FIRST_ACTOR_ID + " AS id FROM actors";
            case PROPERTIES ->
                "class, name, " + ifWide.apply("count(*) AS updates, ") + rate.apply("count(*)") + " AS \"updates/s\", "
                        + oneWay + " FROM " + MemberCosts.properties("");
            case RPCS ->
                "class, name, direction AS dir, CASE WHEN bool_and(reliable) THEN 'yes' WHEN bool_or(reliable) THEN 'some' WHEN count(reliable) > 0 THEN 'no' ELSE '' END AS reliable, "
                        + ifWide.apply("count(*) AS calls, ") + rate.apply("count(*)") + " AS \"calls/s\", " + oneWay
                        + " FROM " + MemberCosts.rpcs("");
        };
        String groups = this == CLASSES ? "1" : this == RPCS ? "1, 2, 3" : "1, 2";
        return "SELECT " + columns + " WHERE " + condition + " GROUP BY " + groups
                + (isOfMembers() ? "" : " HAVING sum(bits) > 0") + " ORDER BY sum(bits) DESC, 1, 2 LIMIT "
                + Math.max(0, count);
    }
}
