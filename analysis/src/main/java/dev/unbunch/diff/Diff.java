package dev.unbunch.diff;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.unbunch.net.Direction;
import dev.unbunch.source.TimeWindow;
import dev.unbunch.sql.Database;
import dev.unbunch.summary.ConnectionSummary;
import dev.unbunch.summary.Summary;
import dev.unbunch.task.DataAccessException;
import dev.unbunch.task.InvalidRequestException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The result of a comparison. Its components are the keys of {@code diff --json}.
 *
 * @param window null unless only that part of each session was compared. Packages and the order of messages are then left out.
 * @param pair one pair of connections in detail, if one was asked for, is the only one, or diverges
 * @param notCompared what could not be compared, and why
 * @param exceeded the limits of the budget that B breaks; null if there is no budget
 * @param notChecked the limits of the budget that could not be checked; null if there is no budget
 * @param failed whether the budget is exceeded or, with no budget, anything differs; see also {@link Request#strict}
 */
public record Diff(
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable TimeWindow window,
        Totals a,
        Totals b,
        List<Difference> differences,
        @Nullable Pair pair,
        List<String> notCompared,
        @Nullable List<Budget.Excess> exceeded,
        @Nullable List<String> notChecked,
        List<String> warnings,
        boolean failed) {
    /** The schemas of the database under which the two sessions' tables stand. */
    public static final String A = "a";

    public static final String B = "b";

    /** Of more pairs than this, only the first are compared message by message. */
    private static final int MAX_PAIRS = 16;

    private static final int MAX_COPIES = 8;

    /** How many of a session's packets could be read. */
    public enum Reading {
        NOTHING,
        PART,
        WHOLE;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A session as a whole. The rates are bytes of UDP payload per player-second.
     *
     * @param readPercent the share of its payload bits that have names and values
     */
    public record Totals(
            String name,
            int connections,
            double playerSeconds,
            double c2sRate,
            double s2cRate,
            @Nullable Double readPercent,
            Reading reading) {
        static Totals of(ComparedSession side, double seconds) {
            ToDoubleFunction<Direction> rate =
                    direction -> seconds > 0 ? Difference.round(side.bytes(direction) / seconds) : 0;
            Double read = side.summary.readShare();
            return new Totals(
                    side.name(),
                    side.summary.connections().size(),
                    Difference.round(seconds),
                    rate.applyAsDouble(Direction.CLIENT_TO_SERVER),
                    rate.applyAsDouble(Direction.SERVER_TO_CLIENT),
                    read == null ? null : Difference.round(100 * read),
                    side.isEmpty() ? Reading.NOTHING : side.isPartlyUnread() ? Reading.PART : Reading.WHOLE);
        }
    }

    /** {@code endings} are for information: they change with the time of joining, so they are no difference. */
    public record Pair(
            int connectionA,
            int connectionB,
            @Nullable String player,
            PairComparison.@Nullable Divergence divergence,
            List<PairComparison.LastValue> endings) {}

    /**
     * What to compare, and how finely.
     *
     * @param tolerance the relative change that is no difference
     * @param connectionA the connection to show in detail, or null
     * @param connectionB its counterpart, or null for the one that it is paired with
     * @param strict also fail if a limit is not checked or, with no budget, if something is not compared
     */
    public record Request(
            double tolerance,
            @Nullable Integer connectionA,
            @Nullable Integer connectionB,
            @Nullable Budget budget,
            boolean strict) {}

    public static Diff of(Database database, Summary summaryA, Summary summaryB, Request request) {
        ComparedSession a = new ComparedSession(database, A, summaryA);
        ComparedSession b = new ComparedSession(database, B, summaryB);
        List<Difference> differences = new ArrayList<>();
        List<String> notCompared = new ArrayList<>();
        Tolerance tolerance = new Tolerance(
                request.tolerance,
                Math.max(
                        1,
                        Math.min(
                                MAX_COPIES,
                                Math.max(
                                        summaryA.connections().size(),
                                        summaryB.connections().size()))));
        TimeWindow window = summaryA.window();
        Pair pair = window == null ? comparePairs(a, b, request, differences, notCompared) : null;
        if (window != null && request.connectionA != null) {
            throw new InvalidRequestException(
                    "--connection follows a pair from its first message, so it takes no window");
        } else if (window != null
                && (summaryA.connections().isEmpty() || summaryB.connections().isEmpty())) {
            throw new InvalidRequestException((summaryA.connections().isEmpty() ? a : b).name()
                    + " has no connection open in the window (" + window + ")");
        }
        noteUnread(A, a, notCompared);
        noteUnread(B, b, notCompared);
        new FactComparison(a, b, tolerance, differences, notCompared).compare();
        new FindingComparison(a, b, differences, notCompared).compare();
        Corrections correctionsB = Corrections.of(b);
        Corrections.compare(Corrections.of(a), correctionsB, request.tolerance, differences, notCompared);
        Timings timingsB = Timings.of(b);
        if (a.isRecording() == b.isRecording()) {
            new TimingComparison(Timings.of(a), timingsB, tolerance, differences, notCompared).compare();
        } else {
            notCompared.add("joins, pauses, tick spacing, round trip and loss, which a recording does not show");
        }
        RateComparison rates = new RateComparison(a, b, tolerance);
        rates.compare();
        differences.addAll(rates.differences);
        Totals totalA = Totals.of(a, rates.secondsA);
        Totals totalB = Totals.of(b, rates.secondsB);
        if (rates.classes.isEmpty()
                && a.isRecording() == b.isRecording()
                && a.mayHoldPlay() == b.mayHoldPlay()
                && totalA.s2cRate > 0
                && totalB.s2cRate > 0
                && tolerance.exceeds(totalA.s2cRate, totalB.s2cRate)) {
            // With no actors to explain it, as in ciphertext, the total is all there is to compare.
            differences.add(
                    Difference.of(Difference.Kind.BANDWIDTH, "from the server", totalA.s2cRate, totalB.s2cRate, "B/s"));
        }
        Shortfall shortA = Shortfall.of(summaryA);
        Shortfall shortB = Shortfall.of(summaryB);
        differences.removeIf(difference -> Shortfall.explain(difference, shortA, shortB, tolerance));
        differences.sort(Difference.LARGEST_FIRST);
        notCompared.addAll(rates.notCompared());
        if (shortA.isNotable()) {
            notCompared.add(
                    "actors' counts and lifetimes, and rates that are lower in A, since " + shortA.describe("A"));
        }
        if (shortB.isNotable()) {
            notCompared.add(
                    "actors' counts and lifetimes, and rates that are lower in B, since " + shortB.describe("B"));
        }
        if (request.budget == null) {
            return new Diff(
                    window,
                    totalA,
                    totalB,
                    differences,
                    pair,
                    notCompared,
                    null,
                    null,
                    rates.warnings(),
                    !differences.isEmpty() || (request.strict && !notCompared.isEmpty()));
        } else if (request.budget.limitsTraffic() && a.isNamedForm() != b.isNamedForm()) {
            throw new DataAccessException(
                    "the budget cannot be checked, since one side is in the named form of recordings, whose sizes differ from the wire's; compare two captures, or record with --wire-form");
        }
        BudgetCheck check = new BudgetCheck(request.budget, shortA);
        check.checkCoverage(b, shortB);
        check.checkTraffic(totalA, totalB, rates.classes);
        check.checkTimings(timingsB);
        check.checkMovement(correctionsB, shortB);
        check.checkFindings(b);
        List<String> warnings = new ArrayList<>(rates.warnings());
        warnings.addAll(check.warnings);
        check.notChecked.forEach(limit -> warnings.add("the budget names " + limit));
        return new Diff(
                window,
                totalA,
                totalB,
                differences,
                pair,
                notCompared,
                check.exceeded,
                check.notChecked,
                warnings,
                !check.exceeded.isEmpty() || (request.strict && !check.notChecked.isEmpty()));
    }

    private static void noteUnread(String schema, ComparedSession side, List<String> notCompared) {
        String label = schema.toUpperCase(Locale.ROOT);
        if (side.isPartlyUnread()) {
            notCompared.add((side.isEmpty()
                            ? "everything, since nothing of " + label + " could be read"
                            : "the content of the packets of " + label + " that could not be read")
                    + "; 'unbunch diagnose' says why");
        }
    }

    private static @Nullable Pair comparePairs(
            ComparedSession a,
            ComparedSession b,
            Request request,
            List<Difference> differences,
            List<String> notCompared) {
        List<PairComparison> pairs = PairComparison.of(a, b);
        if (request.connectionA != null) {
            ConnectionSummary inA = find(a, request.connectionA);
            pairs = request.connectionB != null
                    ? List.of(new PairComparison(a, inA, b, find(b, request.connectionB)))
                    : pairs.stream().filter(pair -> pair.inA.equals(inA)).toList();
            if (pairs.isEmpty()) {
                throw new InvalidRequestException("connection " + request.connectionA
                        + " has no counterpart; name one, as in --connection " + request.connectionA + ":1");
            }
        }
        Pair shown = null;
        // Two different players have no reason to do the same.
        for (PairComparison pair : pairs.size() == 1
                ? pairs
                : pairs.stream()
                        .filter(PairComparison::isSamePlayer)
                        .limit(MAX_PAIRS)
                        .toList()) {
            if (!pair.hasAllMessages()) {
                notCompared.add("the messages of connection " + pair.inA.connectionId() + " of A and "
                        + pair.inB.connectionId() + " of B, since some are not captured or cannot be read");
            }
            PairComparison.Divergence divergence = pair.divergence();
            if (divergence != null) {
                Function<List<PairComparison.Message>, @Nullable String> first =
                        messages -> messages.isEmpty() ? null : messages.get(0).text();
                differences.add(Difference.ofText(
                        Difference.Kind.MESSAGES,
                        Objects.toString(pair.inA.player(), "connection " + pair.inA.connectionId()) + ", "
                                + divergence.stream(),
                        first.apply(divergence.a()),
                        first.apply(divergence.b())));
            }
            if (shown == null && (divergence != null || pairs.size() == 1)) {
                shown = new Pair(
                        pair.inA.connectionId(),
                        pair.inB.connectionId(),
                        pair.inA.player(),
                        divergence,
                        pair.endings());
            }
        }
        return shown;
    }

    private static ConnectionSummary find(ComparedSession side, int id) {
        return side.summary.connections().stream()
                .filter(connection -> connection.connectionId() == id)
                .findFirst()
                .orElseThrow(() -> new InvalidRequestException(
                        side.name() + " has no connection " + id + "; summary --all lists them"));
    }
}
