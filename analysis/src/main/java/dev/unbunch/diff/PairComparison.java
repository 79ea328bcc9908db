package dev.unbunch.diff;

import dev.unbunch.control.MessageType;
import dev.unbunch.net.Direction;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Login;
import dev.unbunch.sql.Database;
import dev.unbunch.sql.Row;
import dev.unbunch.summary.ConnectionSummary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares one connection of each session, message by message. */
public final class PairComparison {
    private static final int CONTEXT = 3;

    /** A message that one side lacks counts only if that side went on for this many seconds after it was due. */
    private static final double SLACK = 1;

    /** A reliable message; {@code time} is in seconds from its connection's join. */
    public record Message(double time, long packetNumber, String text) {}

    /** The first place where the reliable messages of one stream differ. {@code a} and {@code b} start there. */
    public record Divergence(String stream, List<Message> before, List<Message> a, List<Message> b) {
        double time() {
            return Stream.concat(a.stream(), b.stream())
                    .mapToDouble(Message::time)
                    .min()
                    .orElseThrow();
        }
    }

    /** A property whose last value differs. */
    public record LastValue(String actor, String property, String a, String b) {}

    private final ComparedSession a;
    private final ComparedSession b;
    final ConnectionSummary inA;
    final ConnectionSummary inB;

    PairComparison(ComparedSession a, ConnectionSummary inA, ComparedSession b, ConnectionSummary inB) {
        this.a = a;
        this.b = b;
        this.inA = inA;
        this.inB = inB;
    }

    /** Pairs connections by player id, then by name, then by order. */
    static List<PairComparison> of(ComparedSession a, ComparedSession b) {
        List<ConnectionSummary> left = new ArrayList<>(a.summary.connections());
        List<ConnectionSummary> right = new ArrayList<>(b.summary.connections());
        List<PairComparison> pairs = new ArrayList<>();
        for (Function<ConnectionSummary, @Nullable String> key : List.<Function<ConnectionSummary, @Nullable String>>of(
                ConnectionSummary::playerId, ConnectionSummary::player, connection -> "")) {
            for (ConnectionSummary one : List.copyOf(left)) {
                right.stream()
                        .filter(other -> key.apply(one) != null && Objects.equals(key.apply(one), key.apply(other)))
                        .findFirst()
                        .ifPresent(other -> {
                            left.remove(one);
                            right.remove(other);
                            pairs.add(new PairComparison(a, one, b, other));
                        });
            }
        }
        return pairs;
    }

    boolean isSamePlayer() {
        return inA.player() != null && inA.player().equals(inB.player());
    }

    private static String only(ConnectionSummary connection) {
        return " session = " + Database.literal(connection.session()) + " AND connection_id = "
                + connection.connectionId();
    }

    /** Order holds only within a channel, so each direction of each class is a stream of its own. */
    private Map<String, List<Message>> streams(ComparedSession side, ConnectionSummary connection, boolean values) {
        String unlike = a.readOtherwiseBy(b).stream()
                .map(Database::literal)
                .collect(Collectors.joining(", ", "[", "]::VARCHAR[]"));
        Map<String, List<Message>> streams = new TreeMap<>();
        side.rows("""
                SELECT * FROM (
                  SELECT direction || ' control' AS stream, time - first AS after, packet_number, n,
                    name || CASE WHEN name IN ('Failure', 'DebugText', 'GameSpecific', 'Netspeed') THEN ' ' || fields ELSE '' END
                  FROM (SELECT *, row_number() OVER () AS n FROM $.messages WHERE %1$s) JOIN spans USING (session, connection_id) WHERE name NOT IN ('CloseReason', 'NetPing', 'DestructionInfo')
                  UNION ALL
                  SELECT direction || ' ' || label, t.time - first, t.packet_number, n,
                    CASE WHEN %2$s THEN coalesce(name, '#' || handle) || CASE WHEN direction = 'c2s' THEN ' ' || regexp_replace(coalesce(parameters, ''), '\\w*#\\d+', '#', 'g') ELSE '' END ELSE '#' || handle END
                  FROM (SELECT *, row_number() OVER (ORDER BY packet_number, actor_id, subobject_guid, stored) AS n
                        FROM (SELECT *, row_number() OVER () AS stored FROM $.rpcs WHERE reliable AND %1$s)) t JOIN lives USING (session, connection_id, actor_id)
                    WHERE NOT list_contains(%3$s, coalesce(t.class_name, t.object_name, label))) ORDER BY n""".formatted(only(connection), values, unlike))
                .forEach(row -> streams.computeIfAbsent(row.text(0), unused -> new ArrayList<>())
                        .add(new Message(Difference.round(row.number(1)), (long) row.number(2), row.text(4))));
        return streams;
    }

    @Nullable
    Divergence divergence() {
        if (!hasAllMessages()) {
            return null;
        }
        boolean values = inA.total(Counter.EXACT_BLOCKS) + (a.isNamedForm() ? 1 : 0) > 0
                && inB.total(Counter.EXACT_BLOCKS) + (b.isNamedForm() ? 1 : 0) > 0;
        Map<String, List<Message>> one = streams(a, inA, values);
        Map<String, List<Message>> other = streams(b, inB, values);
        List<Divergence> found = new ArrayList<>();
        for (String stream : RateComparison.union(one, other)) {
            Direction direction = stream.startsWith(Direction.CLIENT_TO_SERVER.label())
                    ? Direction.CLIENT_TO_SERVER
                    : Direction.SERVER_TO_CLIENT;
            List<Message> left = one.getOrDefault(stream, List.of());
            List<Message> right = other.getOrDefault(stream, List.of());
            int same = 0;
            while (same < left.size()
                    && same < right.size()
                    && left.get(same).text.equals(right.get(same).text)) {
                same++;
            }
            boolean differs = same < left.size() && same < right.size();
            boolean missing = (same < left.size()
                            && outlasts(inB, left.get(same))
                            && !isRepeatedInput(stream, left, same))
                    || (same < right.size() && outlasts(inA, right.get(same)) && !isRepeatedInput(stream, right, same));
            if ((differs || missing) && a.has(direction) && b.has(direction)) {
                found.add(new Divergence(
                        stream,
                        left.subList(Math.max(0, same - CONTEXT), same),
                        left.subList(same, Math.min(left.size(), same + CONTEXT)),
                        right.subList(same, Math.min(right.size(), same + CONTEXT))));
            }
        }
        return found.stream().min(Comparator.comparingDouble(Divergence::time)).orElse(null);
    }

    /** One more of a call that the client has made on both sides, such as a shot, is a matter of rates. */
    private static boolean isRepeatedInput(String stream, List<Message> messages, int index) {
        Function<Message, String> name = message -> message.text.split(" ", 2)[0];
        return stream.startsWith(Direction.CLIENT_TO_SERVER.label())
                && !stream.endsWith(" control")
                && messages.subList(0, index).stream().map(name).anyMatch(name.apply(messages.get(index))::equals);
    }

    boolean hasAllMessages() {
        return !lacksMessages(inA) && !lacksMessages(inB) && !hasHole(a, inA) && !hasHole(b, inB);
    }

    private static boolean hasHole(ComparedSession side, ConnectionSummary connection) {
        return !side.rows("SELECT 1 FROM $.gaps WHERE kind = 'capture-drop' AND" + only(connection))
                .isEmpty();
    }

    private static boolean lacksMessages(ConnectionSummary connection) {
        return connection.login() == Login.Outcome.NOT_CAPTURED
                || startsInLogin(connection.loginSteps())
                || connection.count(Direction.SERVER_TO_CLIENT, Counter.DATA_PACKETS) == 0
                || connection.total(Counter.CUT_PACKETS)
                                + connection.total(Counter.SKIPPED_BUNCHES)
                                + connection.total(Counter.UNCAPTURED_PACKETS)
                                + connection.total(Counter.ENCRYPTED_PACKETS)
                        > 0;
    }

    private static boolean startsInLogin(List<ConnectionSummary.Step> steps) {
        return !steps.isEmpty()
                && steps.stream()
                        .map(ConnectionSummary.Step::name)
                        .noneMatch(Set.of(Login.HANDSHAKE, MessageType.HELLO.toString())::contains);
    }

    private static boolean outlasts(ConnectionSummary connection, Message message) {
        double joined = connection.loginSteps().isEmpty()
                ? 0
                : connection
                        .loginSteps()
                        .get(connection.loginSteps().size() - 1)
                        .after();
        return connection.duration() - joined > message.time + 2 * SLACK;
    }

    /** Actors are matched by class and order of first opening. Values that name an actor leave out its GUID. */
    List<LastValue> endings() {
        if (!a.isWhole() || !b.isWhole()) {
            // One missed opening would pair every later actor of its class with the wrong one.
            return List.of();
        }
        Map<String, Row> other = lastValues(b, inB);
        List<LastValue> endings = new ArrayList<>();
        lastValues(a, inA).forEach((key, row) -> {
            Row match = other.get(key);
            if (match != null && !match.text(2).equals(row.text(2))) {
                endings.add(new LastValue(row.text(0), row.text(1), row.text(2), match.text(2)));
            }
        });
        return endings;
    }

    private static Map<String, Row> lastValues(ComparedSession side, ConnectionSummary connection) {
        Map<String, Row> values = new LinkedHashMap<>();
        side.rows("""
                , named AS (SELECT guid, CASE WHEN dynamic THEN label || ' ' || row_number() OVER (PARTITION BY label ORDER BY min(actor_id)) ELSE string_split(min(path), '.')[-1] END AS actor, min(actor_id) AS rank
                  FROM lives WHERE %1$s GROUP BY guid, label, dynamic)
                SELECT actor, CASE WHEN subobject_guid IS NULL THEN '' ELSE coalesce(t.class_name, object_name, '') || '.' END || name, regexp_replace(arg_max(value, t.packet_number), '\\w*#\\d+', '#', 'g')
                FROM $.properties t JOIN lives USING (session, connection_id, actor_id) JOIN named USING (guid)
                WHERE %1$s AND value IS NOT NULL AND name IS NOT NULL GROUP BY 1, 2, rank ORDER BY rank, 2""".formatted(only(connection))).forEach(row -> values.put(row.text(0) + " " + row.text(1), row));
        return values;
    }
}
