package dev.unbunch.sql;

import org.jspecify.annotations.Nullable;

/** How a row of {@code actors} is named to the user, and found by what the user types. */
public final class ActorSql {
    /** What stands for the class of an Iris object whose path is not known. */
    public static final String PROTOCOL = "'(protocol ' || protocol_id || ')'";

    public static final String LABEL =
            "coalesce(class_name, string_split(path, '.')[-1], " + PROTOCOL + ", '(unknown)')";

    /** As in {@code classes} and {@code bandwidth}. It needs a join with the table of {@link Stems}. */
    public static final String CLASS = "coalesce(class_name, stem, " + PROTOCOL + ", '(unknown)')";

    private ActorSql() {}

    /** Matches an id as in the summary, a NetGUID, or a part of a class or path. An id stands for every life of its actor. */
    public static String actor(@Nullable String wanted) {
        if (wanted == null) {
            return "true";
        } else if (wanted.matches("\\d+:\\d+")) {
            return "(session, connection_id, coalesce(guid, -actor_id)) IN (SELECT (session, connection_id, coalesce(guid, -actor_id)) FROM actors WHERE "
                    + Measures.ACTOR_ID + " = " + Database.literal(wanted) + ")";
        }
        return wanted.matches("#?\\d{1,18}")
                ? "guid = " + wanted.replace("#", "")
                : "contains(lower(" + LABEL + "), lower(" + Database.literal(wanted) + "))";
    }
}
