package dev.unbunch.summary;

import dev.unbunch.schema.MoveRole;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Fallback;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;

/** Where a session's bytes depart from the engine's classes, or from the schema. It is the same in whatever order connections are added. */
final class Misfits {
    private static final int MAX_UNDECLARED = 1000;

    /** The first contradiction of each stock class. */
    final SortedMap<String, Fallback> fallbacks = new TreeMap<>();

    /** The schema's classes that some block contradicts. */
    final SortedSet<String> unfitClasses = new TreeSet<>();

    /** The first classes by name that an imported project lacks. */
    final NavigableSet<String> undeclaredClasses = new TreeSet<>();

    /** The best fit, on any connection, of each movement RPC that the schema names. */
    final SortedMap<String, MoveRole.Fit> moveRoles = new TreeMap<>();

    boolean tagListRefuted;
    boolean noCorrectionRole;

    static Misfits of(Connection connection) {
        Misfits misfits = new Misfits();
        connection.classNotes().fallbacks().forEach(fallback -> misfits.fallbacks.put(fallback.stockClass(), fallback));
        misfits.unfitClasses.addAll(connection.classNotes().unfitClasses());
        misfits.undeclaredClasses.addAll(connection.classNotes().undeclaredClasses());
        misfits.tagListRefuted = connection.classNotes().isTagListRefuted();
        misfits.moveRoles.putAll(connection.classNotes().moveRoles());
        misfits.noCorrectionRole = connection.classNotes().lacksCorrectionRole();
        return misfits;
    }

    void add(Misfits other) {
        other.fallbacks.forEach((stockClass, fallback) -> fallbacks.merge(
                stockClass, fallback, BinaryOperator.minBy(Comparator.comparingLong(Fallback::packetNumber))));
        unfitClasses.addAll(other.unfitClasses);
        undeclaredClasses.addAll(other.undeclaredClasses);
        while (undeclaredClasses.size() > MAX_UNDECLARED) {
            undeclaredClasses.pollLast();
        }
        tagListRefuted |= other.tagListRefuted;
        noCorrectionRole |= other.noCorrectionRole;
        other.moveRoles.forEach(
                (key, fit) -> moveRoles.merge(key, fit, BinaryOperator.maxBy(Comparator.naturalOrder())));
    }
}
