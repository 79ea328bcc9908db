package dev.unbunch.diff;

import dev.unbunch.net.Direction;
import dev.unbunch.session.Counter;
import dev.unbunch.summary.Summary;
import java.util.stream.Stream;

/**
 * The share of a session's packets that its capture dropped here and there, in the direction that lost more. Unlike a
 * hole, these cannot be left out of the time, so every rate of that side is too low.
 */
record Shortfall(double share) {

    /** Drops come in runs, so one class can lose this many times its part of them. */
    private static final double UNEVENNESS = 1.5;

    private static final double LEAST_SEEN = 0.05;

    static Shortfall of(Summary summary) {
        return new Shortfall(Stream.of(Direction.values())
                .mapToDouble(direction -> Counter.shortfall(counter -> summary.connections().stream()
                        .mapToLong(connection -> connection.count(direction, counter))
                        .sum()))
                .max()
                .orElseThrow());
    }

    boolean isNotable() {
        return share >= Counter.NOTABLE_SHORTFALL;
    }

    /** The highest that a rate may have been before the drops. */
    private double ceiling(double seen) {
        return seen / Math.max(LEAST_SEEN, 1 - UNEVENNESS * share);
    }

    /** Whether the drops may be all that causes a difference. */
    static boolean explain(Difference difference, Shortfall inA, Shortfall inB, Tolerance tolerance) {
        if (!(difference.a() instanceof Double a && difference.b() instanceof Double b)) {
            return false;
        }
        Shortfall lower = a < b ? inA : inB;
        return switch (difference.kind()) {
            case CORRECTIONS, CLASS, PROPERTY, RPC, BANDWIDTH, CLOSE ->
                lower.bridges(Math.min(a, b), Math.max(a, b), tolerance);
            // One dropped close leaves a channel open for any length of time.
            case UPDATE_RATE -> lower.isNotable();
            case ACTOR_COUNT, LIFETIME, DORMANCY -> inA.isNotable() || inB.isNotable();
            default -> false;
        };
    }

    private boolean bridges(double lower, double higher, Tolerance tolerance) {
        return isNotable() && (ceiling(lower) >= higher || !tolerance.exceeds(ceiling(lower), higher));
    }

    String describe(String side) {
        return side + "'s capture dropped " + Math.round(100 * share) + "% of one direction's packets";
    }
}
