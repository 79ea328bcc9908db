package dev.unbunch.diff;

import dev.unbunch.net.Direction;
import dev.unbunch.session.Bursts;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compares the joins, the longest pauses, the tick spacing and the round trip. */
record TimingComparison(
        Timings a, Timings b, Tolerance tolerance, List<Difference> differences, List<String> notCompared) {
    /** Each step waits for a tick at each end, and that wait is chance. In seconds. */
    private static final double JOIN_JITTER = 0.5;

    /** An engine with nothing to say still sends every 0.2 s, at its next tick. */
    private static final double KEEP_ALIVE = 0.25;

    void compare() {
        compare(Difference.Kind.JOIN, "whole join", median(a.joins()), median(b.joins()), "s", JOIN_JITTER);
        a.steps().forEach((step, inA) -> {
            List<Double> inB = b.steps().get(step);
            if (inB != null) {
                compare(Difference.Kind.JOIN, "wait for " + step, median(inA), median(inB), "s", JOIN_JITTER);
            }
        });
        for (Direction direction : Direction.values()) {
            compare(
                    Difference.Kind.PAUSE,
                    "longest of the " + direction.sender(),
                    a.pauses().get(direction),
                    b.pauses().get(direction),
                    "s",
                    KEEP_ALIVE);
        }
        double tick = Math.max(Objects.requireNonNullElse(a.tick(), 0.0), Objects.requireNonNullElse(b.tick(), 0.0));
        compare(Difference.Kind.TICK_SPACING, "median", a.tick(), b.tick(), "ms", Bursts.GAP / 1e6);
        // A server sends nothing in a tick that changed nothing, so a spacing of two or three ticks is chance.
        compare(Difference.Kind.TICK_SPACING, "99th percentile", a.slowTick(), b.slowTick(), "ms", 2.5 * tick);
        // Each end waits for its next tick before it acknowledges, and that wait is chance.
        compare(Difference.Kind.ROUND_TRIP, "median", a.roundTrip(), b.roundTrip(), "ms", 1.5 * tick);
    }

    private void compare(
            Difference.Kind kind,
            String subject,
            @Nullable Double inA,
            @Nullable Double inB,
            String unit,
            double jitter) {
        if (inA != null && inB != null) {
            if (tolerance.exceeds(inA, inB, jitter)) {
                differences.add(Difference.of(kind, subject, inA, inB, unit));
            }
        } else if (inA != null || inB != null) {
            notCompared.add(kind + " (" + subject + "), which " + (inA == null ? "A" : "B") + " does not show");
        }
    }

    private static @Nullable Double median(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        return sorted.isEmpty() ? null : (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }
}
