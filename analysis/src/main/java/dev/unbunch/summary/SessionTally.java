package dev.unbunch.summary;

import dev.unbunch.diagnose.Diagnoser;
import dev.unbunch.merge.Shortlist;
import dev.unbunch.merge.Totals;
import dev.unbunch.session.Counter;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The sum of a session's ended connections. It is the same in whatever order they end. */
final class SessionTally {
    static final int MAX_CLASSES = 10_000;

    private static final String OTHER_CLASSES = "(others)";

    /**
     * A class's actors. A sum of doubles depends on its order, so the connections' seconds are added as whole numbers.
     *
     * @param nanos what is left beside the whole seconds. In nanoseconds alone, a crowd's sum could overflow.
     */
    private record ClassTotal(Summary.ActorGroup group, long seconds, long nanos) {
        ClassTotal(Summary.ActorGroup group) {
            this(group, (long) group.seconds(), Math.round(group.seconds() % 1 * 1e9));
        }

        ClassTotal plus(ClassTotal other) {
            return new ClassTotal(group.plus(other.group), seconds + other.seconds, nanos + other.nanos);
        }

        Summary.ActorGroup named(String name, boolean placed) {
            return new Summary.ActorGroup(
                    name,
                    placed,
                    group.count(),
                    group.bunches(),
                    group.bits(),
                    group.updates(),
                    (seconds * 1e9 + nanos) / 1e9);
        }
    }

    private final Shortlist<ConnectionSummary> connections =
            new Shortlist<>(Diagnoser.MAX_CONNECTIONS, Comparator.comparingInt(ConnectionSummary::connectionId));
    private final Shortlist<Summary.TopActor> topActors =
            new Shortlist<>(Summary.TOP_ACTORS, Summary.TopActor.COSTLIEST_FIRST);
    private final Totals<String, ClassTotal> classes = new Totals<>(MAX_CLASSES, ClassTotal::plus);
    private final Map<Counter, Long> counts = new EnumMap<>(Counter.class);
    final Misfits misfits = new Misfits();

    private long connectionCount;
    private FirstDamage firstDamage = FirstDamage.NONE;

    void add(
            ConnectionSummary connection,
            Totals<String, Summary.ActorGroup> itsClasses,
            Collection<Summary.TopActor> itsTopActors,
            FirstDamage itsDamage) {
        connectionCount++;
        connections.add(connection);
        for (Counter counter : Counter.values()) {
            counts.merge(counter, connection.total(counter), Long::sum);
        }
        classes.addAll(itsClasses, ClassTotal::new);
        itsTopActors.forEach(topActors::add);
        firstDamage = firstDamage.merge(itsDamage);
    }

    /** By their keys in JSON. */
    Map<String, Long> totals() {
        Map<String, Long> totals = new LinkedHashMap<>();
        totals.put("connections", connectionCount);
        for (Counter counter : Counter.values()) {
            totals.put(counter.key(), counts.getOrDefault(counter, 0L));
        }
        return totals;
    }

    List<ConnectionSummary> connections() {
        return connections.toList();
    }

    List<Summary.ActorGroup> classes() {
        return Stream.concat(
                        classes.byKey().values().stream()
                                .map(total -> total.named(total.group.name(), total.group.placed())),
                        Stream.ofNullable(classes.others()).map(total -> total.named(OTHER_CLASSES, false)))
                .sorted(Summary.ActorGroup.COSTLIEST_FIRST)
                .toList();
    }

    List<Summary.TopActor> topActors() {
        return topActors.toList();
    }

    FirstDamage firstDamage() {
        return firstDamage;
    }
}
