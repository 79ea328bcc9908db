package dev.unbunch.export;

import dev.unbunch.net.Direction;
import dev.unbunch.session.Counter;
import dev.unbunch.sql.Database;
import dev.unbunch.sql.Row;
import dev.unbunch.summary.ConnectionSummary;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Gives a window its share of the counts that an export holds only for whole connections. Each count is spread over
 * the rows that go with it. For most that is exact, and the shares of adjacent windows always add up.
 */
final class WindowShares {
    /** The weight of a row of one of the {@link #SOURCES}. */
    private record Weight(String source, String sql) {}

    /** {@code absent} counts the numbers that were skipped before a packet. */
    private static final Map<String, String> SOURCES = Map.of(
            "packets", """
                    (SELECT *, coalesce((seq - lag(seq) OVER (PARTITION BY connection_id, direction, reordered, duplicate ORDER BY packet_number) - 1) & 16383, 0) AS absent FROM whole.packets)""",
            "bunches", "whole.bunches",
            "blocks", "whole.blocks",
            "moves", "whole.moves",
            "objects", "(SELECT *, 's2c' AS direction FROM whole.objects)",
            "actors", "(SELECT *, 's2c' AS direction FROM whole.actors)");

    /** By connection, direction and counter: the parts of the weight that lie before the window's start and its end. */
    private final Map<List<Object>, double[]> parts = new HashMap<>();

    WindowShares(Database database) {
        SOURCES.forEach((source, table) -> {
            List<Counter> counters = Stream.of(Counter.values())
                    .filter(counter -> weightOf(counter).source.equals(source))
                    .toList();
            String sums = counters.stream()
                    .map(counter -> "sum(%1$s) FILTER (time < lo), sum(%1$s) FILTER (time < hi), sum(%1$s)"
                            .formatted("(" + weightOf(counter).sql + ")::BIGINT"))
                    .collect(Collectors.joining(", "));
            for (Row row : database.rows("SELECT connection_id, direction, " + sums + " FROM " + table
                    + " JOIN spans USING (connection_id) GROUP BY ALL")) {
                for (int i = 0; i < counters.size(); i++) {
                    double all = row.number(4 + 3 * i);
                    if (all > 0) {
                        parts.put(List.of((int) row.number(0), row.text(1), counters.get(i)), new double[] {
                            row.number(2 + 3 * i) / all, row.number(3 + 3 * i) / all
                        });
                    }
                }
            }
        });
    }

    private static Weight weightOf(Counter counter) {
        return switch (counter) {
            case BYTES -> new Weight("packets", "bytes");
            case HANDSHAKE_PACKETS -> new Weight("packets", "kind = 'handshake'");
            case DATA_PACKETS -> new Weight("packets", "kind = 'data'");
            case DECODED_PACKETS, DECRYPTED_PACKETS -> new Weight("packets", "kind = 'data' AND status = 'decoded'");
            case ENCRYPTED_PACKETS -> new Weight("packets", "status = 'encrypted'");
            case CUT_PACKETS -> new Weight("packets", "status = 'cut'");
            case DAMAGED_PACKETS -> new Weight("packets", "status = 'damaged'");
            case DUPLICATE_PACKETS -> new Weight("packets", "duplicate");
            case REORDERED_PACKETS -> new Weight("packets", "reordered");
            case ACKNOWLEDGED_PACKETS -> new Weight("packets", "delivery = 'acknowledged' AND NOT duplicate");
            case REFUSED_PACKETS -> new Weight("packets", "delivery = 'refused' AND NOT duplicate");
            case LOST_PACKETS,
                    MISSED_PACKETS,
                    UNEXPLAINED_PACKETS,
                    UNCAPTURED_PACKETS,
                    MISSED_OUTSIDE_GAPS,
                    SKIPPED_BUNCHES -> new Weight("packets", "if(reordered OR duplicate, 0, absent)");
            case BUNCHES, DAMAGED_BUNCHES -> new Weight("bunches", "1");
            case RESENT_BUNCHES -> new Weight("bunches", "resent");
            case PARTIALS_MERGED, PARTIALS_DROPPED -> new Weight("bunches", "partial_final");
            case VOICE_BUNCHES -> new Weight("bunches", "channel_type = 'Voice'");
            case IRIS_BUNCHES, IRIS_EXACT_BUNCHES, IRIS_BATCHES -> new Weight("bunches", "channel_type = 'DataStream'");
            case EXPORTED_PATHS -> new Weight("objects", "1");
            case ACTOR_OPENS -> new Weight("actors", "opening_seen");
            case UNKNOWN_ACTORS -> new Weight("actors", "NOT opening_seen");
            case CONTENT_BLOCKS -> new Weight("blocks", "1");
            case EXACT_BLOCKS -> new Weight("blocks", "status = 'exact'");
            case UNFIT_BLOCKS -> new Weight("blocks", "status = 'unfit'");
            case PROPERTY_UPDATES -> new Weight("blocks", "has_properties AND stop_handle IS NULL");
            case STOCK_BLOCKS -> new Weight("blocks", "bits > 0");
            case PAYLOAD_BITS -> new Weight("blocks", "bits");
            case READ_BITS -> new Weight("blocks", "read_bits");
            case MOVES -> new Weight("moves", "kind = 'move'");
            case MOVE_ACKS -> new Weight("moves", "kind = 'ack'");
            case CORRECTIONS -> new Weight("moves", "kind = 'correction'");
            case GUESSED_MOVES -> new Weight("moves", "guessed");
        };
    }

    /** One direction's counts. One with no rows of its own goes with the bytes. */
    Map<Counter, Long> of(ConnectionSummary connection, Direction direction) {
        Function<Counter, List<Object>> key = counter -> List.of(connection.connectionId(), direction.label(), counter);
        Map<Counter, Long> counts = new EnumMap<>(Counter.class);
        (direction.fromServer() ? connection.s2c() : connection.c2s()).forEach((counter, whole) -> {
            double[] part = parts.getOrDefault(key.apply(counter), parts.get(key.apply(Counter.BYTES)));
            counts.put(counter, part == null ? 0 : Math.round(whole * part[1]) - Math.round(whole * part[0]));
        });
        return counts;
    }
}
