package dev.unbunch.source;

import dev.unbunch.session.Window;
import dev.unbunch.text.Units;
import org.jspecify.annotations.Nullable;

/**
 * The part of a session that a command counts, in seconds from the session's start. Its components are keys of JSON.
 *
 * @param until the first moment that is left out; null for none
 * @param withoutJoin whether each connection counts only from a second after its first actor
 */
public record TimeWindow(double since, @Nullable Double until, boolean withoutJoin) {
    public static final TimeWindow WHOLE = new TimeWindow(0, null, false);

    public boolean coversAll() {
        return equals(WHOLE);
    }

    /** For one connection of the session that started at that time. */
    public Window from(long sessionStart) {
        // A capture can hold a packet from just before its first one.
        return new Window(
                since == 0 ? Long.MIN_VALUE : at(sessionStart, since),
                until == null ? Long.MAX_VALUE : at(sessionStart, until),
                withoutJoin);
    }

    private static long at(long start, double seconds) {
        return start + Math.min(Long.MAX_VALUE - Math.max(0, start), Math.round(seconds * 1e9));
    }

    /** It says nothing of the join. */
    public boolean contains(double seconds) {
        return (since == 0 || seconds >= since) && (until == null || seconds < until);
    }

    /** An SQL condition on a column of seconds. It says nothing of the join. */
    public String sql(String column) {
        return "(" + (since == 0 ? "true" : column + " >= " + since)
                + (until == null ? "" : " AND " + column + " < " + until) + ")";
    }

    /** As in {@code 3:10 to 3:20, without the join}. */
    @Override
    public String toString() {
        return (since == 0 && until == null
                        ? "the whole session"
                        : Units.shortClock(since) + " to " + (until == null ? "the end" : Units.shortClock(until)))
                + (withoutJoin ? ", without the join" : "");
    }
}
