package dev.unbunch.rerun;

import java.util.List;

/**
 * The movement clock of one recorded pawn. A stock server drops a move whose time runs back, and takes one whose time
 * runs fast for a cheat, so a rerun's times must go on rising and follow its speed.
 */
final class MovementClock {
    /** The clock starts again after this many seconds. A server takes a jump of over half that for such a restart. */
    static final double PERIOD = 240;

    /** The least and the most seconds from a round's last move to the next round's first. */
    private static final double MIN_GAP = 0.001;

    private static final double MAX_GAP = 1;

    /** Where one call stands on the clock. {@code elapsed} is the time of one of its moves, had the clock never restarted. */
    record Reading(MovementClock clock, double elapsed) {
        /** The time to send for one of the call's moves. {@code roundSeconds} is the recorded length of a round. */
        double retime(double recorded, long round, double roundSeconds, double speed) {
            double span = clock.last - clock.first;
            double stride = span + Math.max(MIN_GAP, Math.min(MAX_GAP, roundSeconds - span));
            double time = (nearest(recorded, elapsed) + round * stride) / speed % PERIOD;
            // A server refuses a time of zero.
            return time > 0 ? time : time + PERIOD;
        }
    }

    private double first = Double.POSITIVE_INFINITY;
    private double last = Double.NEGATIVE_INFINITY;
    private double previous = Double.NaN;

    /** Takes the times of the pawn's next call, of which there is at least one. */
    Reading read(List<Double> times) {
        for (double time : times) {
            previous = Double.isNaN(previous) ? time : nearest(time, previous);
            first = Math.min(first, previous);
            last = Math.max(last, previous);
        }
        return new Reading(this, previous);
    }

    /** A time plus as many restarts as bring it nearest to another. */
    private static double nearest(double time, double elapsed) {
        return time + PERIOD * Math.rint((elapsed - time) / PERIOD);
    }
}
