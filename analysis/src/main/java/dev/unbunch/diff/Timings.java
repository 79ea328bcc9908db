package dev.unbunch.diff;

import dev.unbunch.net.Direction;
import dev.unbunch.session.Bursts;
import dev.unbunch.session.Login;
import dev.unbunch.sql.Measures;
import dev.unbunch.sql.Row;
import dev.unbunch.summary.ConnectionSummary;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * How long one session's players waited. What the session does not show is absent or null, and a recording shows none.
 *
 * @param joins the seconds that each captured join took
 * @param steps for each step of the join, the seconds that each connection took to reach it from the step before
 * @param pauses the longest time in play between two packets of one sender on one connection, in seconds
 * @param tick the median time between the server's bursts, in milliseconds
 * @param slowTick the 99th percentile of that time
 */
record Timings(
        List<Double> joins,
        Map<String, List<Double>> steps,
        Map<Direction, Double> pauses,
        @Nullable Double tick,
        @Nullable Double slowTick,
        @Nullable Double roundTrip) {
    /** With fewer ticks than this, the 99th percentile is only the longest. */
    private static final int ENOUGH_TICKS = 100;

    /** Where a packet number is missing, the sender did not pause: the network or the capture did. */
    private static final String WAITS = """
            , waits AS (
              SELECT session, connection_id, direction, time, time - lag(time) OVER sent AS wait,
                coalesce((seq - lag(seq) OVER sent) & 16383, 1) = 1 AS unbroken
              FROM $.packets JOIN spans USING (session, connection_id)
              WHERE kind = 'data' AND time >= joined AND duplicate IS NOT TRUE AND reordered IS NOT TRUE
              WINDOW sent AS (PARTITION BY session, connection_id, direction ORDER BY time, packet_number))
            """;

    static Timings of(ComparedSession side) {
        if (side.isRecording()) {
            return new Timings(List.of(), Map.of(), Map.of(), null, null, null);
        }
        List<Double> joins = new ArrayList<>();
        Map<String, List<Double>> steps = new LinkedHashMap<>();
        side.summary.connections().forEach(connection -> addJoin(connection, joins, steps));
        Map<Direction, Double> pauses = new EnumMap<>(Direction.class);
        for (Row row : side.rows(WAITS
                + "SELECT direction = 's2c', max(wait) FROM waits WHERE unbroken AND wait IS NOT NULL GROUP BY 1")) {
            pauses.put(
                    Boolean.parseBoolean(row.text(0)) ? Direction.SERVER_TO_CLIENT : Direction.CLIENT_TO_SERVER,
                    row.number(1));
        }
        endingSilence(side.summary.connections())
                .ifPresent(silence -> pauses.replaceAll((direction, pause) -> Math.max(pause, silence)));
        Row slow =
                side.rows(WAITS + """
                SELECT if(count(*) >= %d, 1000 * quantile_disc(spacing, 0.99), NULL) FROM (
                  SELECT unbroken, time - lag(time) OVER (PARTITION BY session, connection_id ORDER BY time) AS spacing
                  FROM waits WHERE direction = 's2c' AND wait > %s) WHERE unbroken""".formatted(ENOUGH_TICKS, Bursts.GAP / 1e9)).get(0);
        Row medians = side.rows("SELECT " + Measures.MEDIAN_TICK + ", median(round_trip_ms) FROM $.connections")
                .get(0);
        return new Timings(joins, steps, pauses, known(medians, 0), known(slow, 0), known(medians, 1));
    }

    /** The longest silence that was so long that the packets after it count as a new connection. */
    private static OptionalDouble endingSilence(List<ConnectionSummary> connections) {
        Map<List<Object>, ConnectionSummary> latest = new HashMap<>();
        DoubleStream.Builder silences = DoubleStream.builder();
        for (ConnectionSummary next : connections) {
            ConnectionSummary before = latest.put(List.of(next.session(), next.client(), next.server()), next);
            if (before != null && before.closeReason() == null && next.login() == Login.Outcome.NOT_CAPTURED) {
                silences.add(next.start() - before.start() - before.duration());
            }
        }
        return silences.build().max();
    }

    /** A join runs from the connection's first packet to its first actor, so one without its handshake has no length. */
    private static void addJoin(ConnectionSummary connection, List<Double> joins, Map<String, List<Double>> steps) {
        List<ConnectionSummary.Step> reached = connection.loginSteps();
        boolean fromStart = !reached.isEmpty() && reached.get(0).name().equals(Login.HANDSHAKE);
        for (int i = 0; i < reached.size(); i++) {
            ConnectionSummary.Step step = reached.get(i);
            if (i == 0 ? fromStart : Login.isNext(reached.get(i - 1).name(), step.name())) {
                steps.computeIfAbsent(step.name(), unused -> new ArrayList<>())
                        .add(step.after() - (i == 0 ? 0 : reached.get(i - 1).after()));
            }
            if (step.name().equals(Login.FIRST_ACTOR)) {
                if (fromStart) {
                    joins.add(step.after());
                }
                return;
            }
        }
    }

    private static @Nullable Double known(Row row, int column) {
        return row.isNull(column) ? null : row.number(column);
    }
}
