package dev.unbunch.sql;

/**
 * What each property and each RPC costs, as queries with the columns {@code session}, {@code connection_id},
 * {@code time}, {@code class}, {@code name}, {@code direction}, {@code bits} and, for calls that were read,
 * {@code reliable}. What could not be read stands among the rest, since a ranking without it would
 * put the wrong member first.
 */
public final class MemberCosts {
    /** An older export has no {@code stop_handle}. Of an unfit block nothing is believed. */
    private static final String IN_PROPERTIES =
            "(stop_handle IS NOT NULL OR has_properties AND (known_bits = 0 OR status = 'unfit' OR read_bits IS NULL))";

    private static final String UNREAD_PROPERTIES = "coalesce('(unread from #' || stop_handle || ')', '(unread)')";

    private MemberCosts() {}

    /** {@code prefix} stands before each table's name, as in {@code a.}. */
    public static String properties(String prefix) {
        return of(prefix + "properties", "NULL::BOOLEAN", unreadProperties(prefix));
    }

    public static String rpcs(String prefix) {
        return of(prefix + "rpcs", "reliable", unread(prefix, "'(unread)'", "NOT " + IN_PROPERTIES));
    }

    /** The blocks whose properties were not read to their end, with a {@code name} for the rest and its {@code bits}. */
    public static String unreadProperties(String prefix) {
        return unread(prefix, UNREAD_PROPERTIES, IN_PROPERTIES);
    }

    private static String unread(String prefix, String name, String condition) {
        return """
                (SELECT * REPLACE (bits - if(status = 'unfit', 0, known_bits) AS bits), %2$s AS name
                FROM %1$sblocks WHERE (known_bits < bits OR status = 'unfit') AND %3$s)""".formatted(prefix, name, condition);
    }

    private static String of(String read, String reliable, String unread) {
        return """
                (SELECT session, connection_id, time, %1$s AS class, coalesce(name, '#' || handle) AS name, direction, bits, %4$s AS reliable FROM %2$s
                UNION ALL SELECT session, connection_id, time, %1$s, name, direction, bits, NULL FROM %3$s)""".formatted("coalesce(class_name, object_name, '(unknown)')", read, unread, reliable);
    }
}
