package dev.unbunch.sql;

import dev.unbunch.session.Counter;
import dev.unbunch.summary.ConnectionSummary;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The measures that the summary, the shell, diff, budgets and the report all derive from the tables' counts. */
public final class Measures {
    /** Channels that were open for less than this many seconds in all have no rate to speak of. */
    private static final double SHORTEST = 0.5;

    /** Packets come a tick at a time, so fewer seconds than this give no rate of bytes. */
    private static final double FEW_TICKS = 0.1;

    /** {@link #updateRate} as an aggregate over {@code actors} or {@code classes}. */
    public static final String UPDATE_RATE =
            "sum(updates) / if(sum(open_seconds) >= " + SHORTEST + ", sum(open_seconds), NULL)";

    /** An aggregate over {@code connections}, in milliseconds. */
    public static final String MEDIAN_TICK = "median(tick_ms)";

    /** {@link #actorId} of a row of {@code actors}. */
    public static final String ACTOR_ID = "connection_id || ':' || actor_id";

    /** That of the first among a group of such rows. */
    public static final String FIRST_ACTOR_ID = "arg_min(" + ACTOR_ID + ", (connection_id, actor_id))";

    private Measures() {}

    /** The server's updates of one actor for each second that its channel is open. */
    public static @Nullable Double updateRate(double updates, double openSeconds) {
        return openSeconds < SHORTEST ? null : updates / openSeconds;
    }

    /**
     * The seconds over which the traffic of these connections is spread: the time in which any was open, less the share
     * of their time that lies in gaps. A rate over it is diff's rate per player times the mean number of players.
     */
    public static double trafficSeconds(List<ConnectionSummary> connections) {
        Map<String, Double> coveredUntil = new HashMap<>();
        double open = 0;
        double durations = 0;
        double gaps = 0;
        for (ConnectionSummary connection : connections.stream()
                .sorted(Comparator.comparingDouble(ConnectionSummary::start))
                .toList()) {
            double from =
                    Math.max(connection.start(), coveredUntil.getOrDefault(connection.session(), connection.start()));
            double to = Math.max(from, connection.start() + connection.duration());
            coveredUntil.put(connection.session(), to);
            open += to - from;
            durations += connection.duration();
            gaps += connection.gapSeconds();
        }
        return durations > 0 ? forRate(open * (1 - gaps / durations)) : 0;
    }

    /** These seconds, or 0 if they are too few to divide traffic by, as in a window that lies almost wholly in a gap. */
    public static double forRate(double seconds) {
        return seconds < FEW_TICKS ? 0 : seconds;
    }

    /** The seconds of the connections on which a client moved, without their gaps. */
    public static double movingSeconds(List<ConnectionSummary> connections) {
        return connections.stream()
                .filter(connection -> connection.total(Counter.MOVES) + connection.total(Counter.CORRECTIONS) > 0)
                .mapToDouble(connection -> connection.duration() - connection.gapSeconds())
                .sum();
    }

    /** The corrections that one player gets in a second. Null if no answer to a move was found. */
    public static @Nullable Double correctionRate(List<ConnectionSummary> connections) {
        ToLongFunction<Counter> total = counter -> connections.stream()
                .mapToLong(connection -> connection.total(counter))
                .sum();
        double seconds = movingSeconds(connections);
        long corrections = total.applyAsLong(Counter.CORRECTIONS);
        return corrections + total.applyAsLong(Counter.MOVE_ACKS) == 0 || seconds < SHORTEST
                ? null
                : corrections / seconds;
    }

    /** How an actor is named to the user: by the two columns on which the tables join. */
    public static String actorId(int connectionId, int actorId) {
        return connectionId + ":" + actorId;
    }
}
