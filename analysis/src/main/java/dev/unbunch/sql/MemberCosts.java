package dev.unbunch.sql;

/**
 * What each property and each RPC costs, as queries with the columns {@code connection_id}, {@code class}, {@code name},
 * {@code direction} and {@code bits}. What could not be read stands among the rest, since a ranking without it would
 * put the wrong member first.
 */
public final class MemberCosts {
    /** An older export has no {@code stop_handle}. Of an unfit block nothing is believed. */
    private static final String IN_PROPERTIES =
            "(stop_handle IS NOT NULL OR has_properties AND (known_bits = 0 OR status = 'unfit' OR read_bits IS NULL))";

    private MemberCosts() {}

    /** {@code prefix} stands before each table's name, as in {@code a.}. */
    public static String properties(String prefix) {
        return of(prefix, "properties", "coalesce('(unread from #' || stop_handle || ')', '(unread)')", IN_PROPERTIES);
    }

    public static String rpcs(String prefix) {
        return of(prefix, "rpcs", "'(unread)'", "NOT " + IN_PROPERTIES);
    }

    private static String of(String prefix, String table, String unreadName, String unreadIf) {
        return """
(SELECT connection_id, coalesce(class_name, object_name, '(unknown)') AS class, coalesce(name, '#' || handle) AS name, direction, bits FROM %1$s%2$s
UNION ALL SELECT connection_id, coalesce(class_name, object_name, '(unknown)'), %3$s, direction, bits - if(status = 'unfit', 0, known_bits)
FROM %1$sblocks WHERE (known_bits < bits OR status = 'unfit') AND %4$s)""".formatted(prefix, table, unreadName, unreadIf);
    }
}
