package dev.unbunch.diff;

import dev.unbunch.net.Direction;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Login;
import dev.unbunch.summary.ConnectionSummary;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares what is no rate: versions, logins, packages, loss and the closes. A fact that one side lacks is left out. */
record FactComparison(
        ComparedSession a,
        ComparedSession b,
        Tolerance tolerance,
        List<Difference> differences,
        List<String> notCompared) {
    void compare() {
        compareVersions();
        compareSets(
                Difference.Kind.VERSION,
                "network checksum",
                connection -> connection.serverChecksum() != null
                        ? connection.serverChecksum()
                        : connection.clientChecksum());
        compareSets(
                Difference.Kind.VERSION, "replication", connection -> connection.iris() ? "Iris" : "actor channels");
        compareSets(Difference.Kind.LOGIN, "map", ConnectionSummary::map);
        compareSets(Difference.Kind.LOGIN, "game mode", ConnectionSummary::gameMode);
        compareSets(
                Difference.Kind.LOGIN,
                "outcome",
                connection -> connection.login() == Login.Outcome.NOT_CAPTURED
                        ? null
                        : connection.login()
                                + (connection.login() == Login.Outcome.REFUSED ? ": " + connection.failure() : ""));
        // With a direction missing, the answer to a close looks like the close.
        if (Stream.of(Direction.values()).allMatch(direction -> a.has(direction) && b.has(direction))) {
            compareSets(
                    Difference.Kind.CLOSE,
                    "connections closed",
                    connection -> connection.closedBy() == null
                            ? null
                            : "by the " + connection.closedBy() + ": " + connection.closeReason());
        }
        if (a.summary.connections().isEmpty() != b.summary.connections().isEmpty()) {
            differences.add(Difference.of(
                    Difference.Kind.LOGIN,
                    "connections",
                    a.summary.connections().size(),
                    b.summary.connections().size(),
                    ""));
        }
        comparePaths();
        if (!a.isRecording() && !b.isRecording()) {
            compareLoss();
        }
    }

    private void compareVersions() {
        List<ConnectionSummary> inA = a.summary.connections();
        List<ConnectionSummary> inB = b.summary.connections();
        BiPredicate<ConnectionSummary, ConnectionSummary> overlap =
                (one, other) -> one.oldestNetworkVersion() <= other.newestNetworkVersion()
                        && other.oldestNetworkVersion() <= one.newestNetworkVersion();
        if (!inA.isEmpty()
                && !inB.isEmpty()
                && inA.stream().noneMatch(one -> inB.stream().anyMatch(other -> overlap.test(one, other)))) {
            differences.add(Difference.ofText(
                    Difference.Kind.VERSION,
                    "engine",
                    inA.get(0).engine(),
                    inB.get(0).engine()));
        }
    }

    private void compareSets(Difference.Kind kind, String subject, Function<ConnectionSummary, @Nullable Object> fact) {
        Function<ComparedSession, Set<String>> values = side -> side.summary.connections().stream()
                .map(fact)
                .filter(Objects::nonNull)
                .map(String::valueOf)
                .collect(Collectors.toCollection(TreeSet::new));
        Set<String> inA = values.apply(a);
        Set<String> inB = values.apply(b);
        if (inA.isEmpty() != inB.isEmpty()) {
            notCompared.add(kind + " (" + subject + "), which " + (inA.isEmpty() ? "A" : "B") + " does not show");
        } else if (!inA.equals(inB)) {
            differences.add(Difference.ofText(kind, subject, String.join("; ", inA), String.join("; ", inB)));
        }
    }

    private void comparePaths() {
        Map<String, String> inA = a.paths();
        Map<String, String> inB = b.paths();
        for (String path : RateComparison.union(inA, inB)) {
            String one = inA.get(path);
            String other = inB.get(path);
            if (one != null && other != null && !one.isEmpty() && !other.isEmpty() && !one.equals(other)) {
                differences.add(Difference.ofText(Difference.Kind.CHECKSUM, path, one, other));
            } else if ((one == null || other == null)
                    && !path.contains(".")
                    && a.summary.window() == null
                    && a.isWhole()
                    && b.isWhole()) {
                differences.add(Difference.ofText(
                        Difference.Kind.PACKAGE, path, one == null ? null : "sent", other == null ? null : "sent"));
            }
        }
    }

    private void compareLoss() {
        for (Direction direction : Direction.values()) {
            double lostA = count(a, direction, Counter.LOST);
            double lostB = count(b, direction, Counter.LOST);
            double judgedA = count(a, direction, Counter.JUDGED);
            double judgedB = count(b, direction, Counter.JUDGED);
            if (new Tolerance(tolerance.share(), 1).rateDiffers(lostA, judgedA, lostB, judgedB)) {
                differences.add(Difference.of(
                        Difference.Kind.LOSS,
                        "from the " + direction.sender(),
                        100 * lostA / judgedA,
                        100 * lostB / judgedB,
                        "%"));
            }
        }
    }

    private static double count(ComparedSession side, Direction direction, List<Counter> counters) {
        return side.summary.connections().stream()
                .mapToDouble(connection -> Counter.sum(counters, counter -> connection.count(direction, counter)))
                .sum();
    }
}
