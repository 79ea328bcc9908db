package dev.unbunch.sql;

import dev.unbunch.session.Window;

/** Where {@link Window} ends each join, worked out from tables. */
public final class JoinSql {
    private JoinSql() {}

    /**
     * A query with {@code session}, {@code connection_id} and {@code join_end}, for each connection whose join was
     * captured. A join that never ends, ends at infinity. {@code prefix} stands before each table's name.
     */
    public static String ends(String prefix) {
        // The tables of a window lack a first actor that closed before it.
        return """
                (SELECT session, connection_id, least(
                    (SELECT min(if(actor_id = 1, time, NULL)) FROM %1$sactors a WHERE a.session = c.session AND a.connection_id = c.connection_id),
                    (SELECT if(min(actor_id) > 1, '-infinity'::DOUBLE, NULL) FROM %1$sactors a WHERE a.session = c.session AND a.connection_id = c.connection_id),
                    'infinity'::DOUBLE) + %2$s AS join_end
                  FROM %1$sconnections c WHERE client IS NULL OR handshake_packets > 0 OR login <> 'not captured')""".formatted(prefix, Window.JOIN_TAIL / 1e9);
    }

    /** A condition on rows with a connection and a time. Ciphertext would hide the first actor, so it stands for one. */
    public static String afterJoin() {
        return """
                NOT EXISTS (FROM (SELECT session AS s, connection_id AS c, least(join_end, hidden + %s) AS join_end FROM %s
                    LEFT JOIN (SELECT session, connection_id, min(time) AS hidden FROM packets WHERE status = 'encrypted' GROUP BY ALL) USING (session, connection_id))
                  WHERE s = session AND c = connection_id AND time < join_end)""".formatted(Window.JOIN_TAIL / 1e9, ends(""));
    }
}
