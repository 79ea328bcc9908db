package dev.unbunch.report;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The changes of the properties of {@link MatchData}'s actors. Those that change the most are thinned first, so that a
 * rare change, such as a death, is kept.
 */
final class PropertyHistory {
    private static final int BUDGET_BYTES = 2_000_000;
    private static final int MAX_VALUE_LENGTH = 120;
    private static final int MOST_CHANGES = 4096;
    private static final int FEWEST_CHANGES = 4;

    /** The bytes that a row of {@code series} takes in the page if it keeps at most {@code %d} changes. */
    private static final String SIZE = "strlen(label) + 24 + bytes * least(changes, %d) // changes";

    private PropertyHistory() {}

    static Map<String, Object> toJson(SessionSql sql) {
        keepChanges(sql);
        int most = MOST_CHANGES;
        while (most > FEWEST_CHANGES
                && sql.row("SELECT sum(" + SIZE.formatted(most) + ") FROM series")
                                .number(0)
                        > BUDGET_BYTES) {
            most /= 2;
        }
        // If that is still too much, the last actors go without.
        sql.keep(
                "fitting",
                "FROM series QUALIFY sum(" + SIZE.formatted(most) + ") OVER (ORDER BY actor) <= " + BUDGET_BYTES);
        Map<String, Object> data = new LinkedHashMap<>();
        // Of a thinned property, the changes kept are evenly spread, and the first and the last are among them.
        data.put("properties", sql.rows("""
                SELECT actor, label, changes > %1$d, list(ms ORDER BY place), list(text ORDER BY place)
                FROM changes JOIN fitting USING (actor, member)
                WHERE place = 0 OR place * (%1$d - 1) // (changes - 1) > (place - 1) * (%1$d - 1) // (changes - 1)
                GROUP BY actor, member, label, changes ORDER BY actor, member.object NULLS FIRST, label, member""".formatted(most)));
        data.put(
                "propertiesLeftOut",
                sql.rows("SELECT DISTINCT actor FROM series ANTI JOIN fitting USING (actor) ORDER BY 1"));
        return data;
    }

    /** Movement is left out, since the tracks hold it. An asset goes by its name, and a handle tells namesakes apart. */
    private static void keepChanges(SessionSql sql) {
        sql.keep("changes", """
                WITH updates AS (
                  SELECT actor, round(time * 1000)::BIGINT AS ms, packet_number, value,
                    {'object': subobject_guid, 'handle': handle, 'name': name,
                     'owner': if(subobject_guid IS NULL, NULL, coalesce(object_name, class_name, 'subobject'))} AS member
                  FROM $.properties JOIN channels USING (session, connection_id, actor_id) JOIN shown USING (identity)
                  WHERE direction = 's2c' AND value IS NOT NULL AND name IS DISTINCT FROM 'ReplicatedMovement'
                  QUALIFY value IS DISTINCT FROM lag(value) OVER (PARTITION BY actor, member ORDER BY ms, packet_number, value))
                SELECT actor, member, ms, regexp_replace(value, '^/[[:word:]/]+[.]([[:word:]]+)$', '\\1') AS whole,
                  if(length(whole) > %1$d, left(whole, %1$d) || '…', whole) AS text,
                  row_number() OVER (PARTITION BY actor, member ORDER BY ms, packet_number, value) - 1 AS place
                FROM updates""".formatted(MAX_VALUE_LENGTH));
        sql.keep("series", """
                SELECT actor, member,
                  left(concat_ws('.', member.owner, coalesce(member.name, 'handle ' || member.handle)), 120)
                    || if(count(*) OVER (PARTITION BY actor, member.object, member.name) > 1 AND member.name IS NOT NULL, concat(' (', member.handle, ')'), '') AS label,
                  count(*) AS changes, sum(strlen(to_json(text)) + 9) AS bytes
                FROM changes GROUP BY actor, member""");
    }
}
