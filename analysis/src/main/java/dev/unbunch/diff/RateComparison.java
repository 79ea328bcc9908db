package dev.unbunch.diff;

import dev.unbunch.net.Direction;
import dev.unbunch.sql.Measures;
import dev.unbunch.text.Escapes;
import dev.unbunch.text.Units;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares what two sessions spend, per player-second. */
final class RateComparison {
    private static final String BYTES = "B/s";
    private static final ComparedSession.Usage UNUSED = new ComparedSession.Usage("", 0, 0);

    /**
     * A class's cost, whether or not it differs. Bytes are per player-second, and updates per second of one actor.
     *
     * @param updatesB while its channel is open; null if that was too short to tell
     * @param updatesWhilePresentB while it is open or dormant
     */
    record ClassRates(
            double bytesA,
            double bytesB,
            @Nullable Double updatesB,
            @Nullable Double updatesWhilePresentB) {}

    final List<Difference> differences = new ArrayList<>();
    final Map<String, ClassRates> classes = new TreeMap<>();
    final double secondsA;
    final double secondsB;

    private final ComparedSession a;
    private final ComparedSession b;
    private final Tolerance tolerance;
    private final Map<String, ComparedSession.Presence> presentA;
    private final Map<String, ComparedSession.Presence> presentB;
    private final Set<String> recounted = new HashSet<>();

    RateComparison(ComparedSession a, ComparedSession b, Tolerance tolerance) {
        this.a = a;
        this.b = b;
        this.tolerance = tolerance;
        if (a.summary.actors().isEmpty() != b.summary.actors().isEmpty()) {
            a.includeLogin();
            b.includeLogin();
        } else if (a.outlastsJoining() && b.outlastsJoining()) {
            a.leaveOutJoining();
            b.leaveOutJoining();
        }
        secondsA = a.playerSeconds();
        secondsB = b.playerSeconds();
        presentA = a.presence();
        presentB = b.presence();
    }

    void compare() {
        if (presentA.isEmpty() || presentB.isEmpty() || secondsA <= 0 || secondsB <= 0) {
            return;
        }
        String directions = Stream.of(Direction.values())
                .filter(direction -> a.has(direction) && b.has(direction))
                .map(direction -> "'" + direction.label() + "'")
                .collect(Collectors.joining(", ", "('', ", ")"));
        Map<String, ComparedSession.Usage> usedA = a.classes(directions);
        Map<String, ComparedSession.Usage> usedB = b.classes(directions);
        for (String name : union(presentA, presentB)) {
            compareClass(name, usedA.getOrDefault(name, UNUSED), usedB.getOrDefault(name, UNUSED));
        }
        compareCalls(directions);
        // A window may hold nothing of the server, although actors are open in it.
        if (a.has(Direction.SERVER_TO_CLIENT) && b.has(Direction.SERVER_TO_CLIENT)) {
            compareUpdates();
            compareProperties();
            compareCloses();
        }
    }

    private void compareUpdates() {
        Map<String, ComparedSession.Usage> updatesA = a.updates();
        Map<String, ComparedSession.Usage> updatesB = b.updates();
        for (String name : classes.keySet()) {
            compareUpdates(
                    name,
                    updatesA.getOrDefault(name, UNUSED).count(),
                    updatesB.getOrDefault(name, UNUSED).count());
        }
    }

    private void compareCloses() {
        Map<String, ComparedSession.Usage> closesA = a.closes();
        Map<String, ComparedSession.Usage> closesB = b.closes();
        for (String subject : union(closesA, closesB)) {
            double inA = closesA.getOrDefault(subject, UNUSED).count();
            double inB = closesB.getOrDefault(subject, UNUSED).count();
            // A close that could not be read is not absent.
            boolean mayBeUnread = (inA / secondsA < inB / secondsB ? a : b).isPartlyUnread();
            if (!mayBeUnread && tolerance.rateDiffers(inA, secondsA, inB, secondsB)) {
                differences.add(Difference.of(
                        Difference.Kind.CLOSE, subject, 60 * inA / secondsA, 60 * inB / secondsB, "a minute"));
            }
        }
    }

    /** What limits the whole comparison of rates. */
    List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (a.isNamedForm() != b.isNamedForm()) {
            warnings.add(
                    "one side is in the form of the engine's recordings, whose sizes differ from the wire's, so only counts are compared");
        }
        Set<String> unlike = a.readOtherwiseBy(b);
        if (!unlike.isEmpty()) {
            warnings.add("the two sides read " + Units.count(unlike.size(), "class")
                    + " to different depths, so their RPCs, and properties that one side does not name, are not compared: "
                    + Escapes.clip(String.join(", ", unlike), 200));
        }
        if (classes.isEmpty()) {
            warnings.add("actors are not compared, since " + whyNoClasses());
        }
        return warnings;
    }

    private String whyNoClasses() {
        return presentA.isEmpty() || presentB.isEmpty()
                ? "one side has none that can be read"
                : (secondsA == 0 ? "A" : "B") + " holds too little time for a rate";
    }

    List<String> notCompared() {
        List<String> left = new ArrayList<>();
        if (a.isNamedForm() != b.isNamedForm()) {
            left.add("sizes, since one side is in the form of the engine's recordings");
        }
        Set<String> unlike = a.readOtherwiseBy(b);
        if (!unlike.isEmpty()) {
            left.add("some members of " + Units.count(unlike.size(), "class")
                    + " that the two sides read to different depths");
        }
        if (a.isOlderExport() || b.isOlderExport()) {
            left.add("the size of unread properties, since an older export does not say where reading stopped");
        }
        if (classes.isEmpty()) {
            left.add("actors, since " + whyNoClasses());
        } else if (!a.isWhole() || !b.isWhole()) {
            left.add("which classes and packages are absent, since " + (a.isWhole() ? "B" : "A")
                    + " lacks part of what was sent");
        }
        for (Direction direction : Direction.values()) {
            if (a.has(direction) != b.has(direction)) {
                left.add("what the " + direction.sender() + " sent, which " + (a.has(direction) ? "B" : "A")
                        + " does not hold");
            }
        }
        return left;
    }

    /** A class that the two sides read differently is compared only in the members that both name. */
    private Predicate<String> readAlike() {
        Set<String> unlike = a.readOtherwiseBy(b);
        return subject -> !unlike.contains(classOf(subject));
    }

    private void compareProperties() {
        Predicate<String> readAlike = readAlike();
        Map<String, ComparedSession.Usage> propertiesA = a.properties();
        Map<String, ComparedSession.Usage> propertiesB = b.properties();
        compareFields(
                Difference.Kind.PROPERTY,
                propertiesA,
                propertiesB,
                bothName("properties")
                        .and(readAlike.or(
                                subject -> propertiesA.containsKey(subject) && propertiesB.containsKey(subject))));
        if (!a.isNamedForm() && !b.isNamedForm() && !a.isOlderExport() && !b.isOlderExport()) {
            compareFields(Difference.Kind.PROPERTY, a.unreadProperties(), b.unreadProperties(), readAlike);
        }
    }

    private void compareCalls(String directions) {
        Predicate<String> readAlike = readAlike();
        Predicate<String> named = bothName("rpcs");
        compareFields(Difference.Kind.RPC, a.rpcs(directions, true), b.rpcs(directions, true), named.and(readAlike));
        if (!a.isNamedForm() && !b.isNamedForm()) {
            compareFields(
                    Difference.Kind.RPC,
                    a.rpcs(directions, false),
                    b.rpcs(directions, false),
                    named.negate().and(readAlike));
        }
    }

    private static String classOf(String subject) {
        return subject.substring(0, Math.max(0, subject.lastIndexOf('.')));
    }

    private Predicate<String> bothName(String table) {
        Set<String> both = new HashSet<>(a.named(table));
        both.retainAll(b.named(table));
        return subject -> both.contains(classOf(subject));
    }

    private void compareClass(String name, ComparedSession.Usage usedA, ComparedSession.Usage usedB) {
        ComparedSession.Presence inA = presentA.getOrDefault(name, ComparedSession.Presence.NONE);
        ComparedSession.Presence inB = presentB.getOrDefault(name, ComparedSession.Presence.NONE);
        ClassRates rates = new ClassRates(
                usedA.bits() / 8 / secondsA,
                usedB.bits() / 8 / secondsB,
                inB.updateRate(),
                Measures.updateRate(inB.updates(), inB.open() + inB.dormant()));
        classes.put(name, rates);
        if (inA.actors() == 0 || inB.actors() == 0) {
            if (a.isWhole() && b.isWhole()) {
                differences.add(new Difference(
                        Difference.Kind.CLASS,
                        name,
                        inA.actors() == 0 ? null : Difference.round(rates.bytesA),
                        inB.actors() == 0 ? null : Difference.round(rates.bytesB),
                        BYTES,
                        rates.bytesA + rates.bytesB));
            }
            return;
        }
        // How many are in view is as uncertain as the number of different actors that it rests on.
        double viewA = inA.seconds() / secondsA;
        double viewB = inB.seconds() / secondsB;
        if (viewA > 0
                && viewB > 0
                && tolerance.rateDiffers(inA.actors(), inA.actors() / viewA, inB.actors(), inB.actors() / viewB)) {
            recounted.add(name);
            differences.add(Difference.of(Difference.Kind.ACTOR_COUNT, name, viewA, viewB, "in view"));
        }
        if (tolerance.meanDiffers(inA.endedSeconds(), inA.ended(), inB.endedSeconds(), inB.ended())) {
            differences.add(Difference.of(
                    Difference.Kind.LIFETIME,
                    name,
                    inA.endedSeconds() / inA.ended(),
                    inB.endedSeconds() / inB.ended(),
                    "s"));
        }
        if (a.isNamedForm() == b.isNamedForm() && costDiffers(name, usedA, usedB, true)) {
            differences.add(Difference.of(Difference.Kind.CLASS, name, rates.bytesA, rates.bytesB, BYTES));
        }
    }

    /**
     * An actor that is updated more often is either faster while awake, or dormant for less of the time. The counts in
     * play tell that from chance, and the rate shown is the summary's.
     */
    private void compareUpdates(String name, double updatesA, double updatesB) {
        ComparedSession.Presence inA = presentA.getOrDefault(name, ComparedSession.Presence.NONE);
        ComparedSession.Presence inB = presentB.getOrDefault(name, ComparedSession.Presence.NONE);
        if (!tolerance.rateDiffers(updatesA, inA.seconds(), updatesB, inB.seconds())) {
            return;
        }
        Double rateA = inA.updateRate();
        Double rateB = inB.updateRate();
        if (rateA != null && rateB != null && tolerance.exceeds(rateA, rateB)) {
            differences.add(Difference.of(Difference.Kind.UPDATE_RATE, name, rateA, rateB, "a second"));
        }
        double awakeA = inA.awake() / inA.seconds();
        double awakeB = inB.awake() / inB.seconds();
        if (tolerance.exceeds(awakeA, awakeB)) {
            differences.add(Difference.of(Difference.Kind.DORMANCY, name, 100 * awakeA, 100 * awakeB, "% awake"));
        }
    }

    private void compareFields(
            Difference.Kind kind,
            Map<String, ComparedSession.Usage> inA,
            Map<String, ComparedSession.Usage> inB,
            Predicate<String> comparable) {
        for (String subject : union(inA, inB)) {
            ComparedSession.Usage usedA = inA.getOrDefault(subject, UNUSED);
            ComparedSession.Usage usedB = inB.getOrDefault(subject, UNUSED);
            boolean sizes = a.isNamedForm() == b.isNamedForm();
            if (comparable.test(subject)
                    && costDiffers((usedA.count() > 0 ? usedA : usedB).actorClass(), usedA, usedB, sizes)) {
                differences.add(
                        sizes && usedA.bits() + usedB.bits() > 0
                                ? Difference.of(
                                        kind, subject, usedA.bits() / 8 / secondsA, usedB.bits() / 8 / secondsB, BYTES)
                                : Difference.of(
                                        kind, subject, usedA.count() / secondsA, usedB.count() / secondsB, "a second"));
            }
        }
    }

    /** A cost differs if it has changed, and one of its causes has: how many actors, how often each, or how large. */
    private boolean costDiffers(
            String actorClass, ComparedSession.Usage usedA, ComparedSession.Usage usedB, boolean sizes) {
        double exposureA =
                presentA.getOrDefault(actorClass, ComparedSession.Presence.NONE).seconds();
        double exposureB =
                presentB.getOrDefault(actorClass, ComparedSession.Presence.NONE).seconds();
        boolean changed = (sizes && usedA.bits() + usedB.bits() > 0)
                ? tolerance.exceeds(usedA.bits() / secondsA, usedB.bits() / secondsB)
                : tolerance.exceeds(usedA.count() / secondsA, usedB.count() / secondsB);
        return changed
                && (recounted.contains(actorClass)
                        || tolerance.rateDiffers(usedA.count(), exposureA, usedB.count(), exposureB)
                        || (sizes && tolerance.meanDiffers(usedA.bits(), usedA.count(), usedB.bits(), usedB.count())));
    }

    static Set<String> union(Map<String, ?> one, Map<String, ?> other) {
        Set<String> keys = new TreeSet<>(one.keySet());
        keys.addAll(other.keySet());
        return keys;
    }
}
