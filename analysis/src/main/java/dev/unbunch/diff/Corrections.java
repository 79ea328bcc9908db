package dev.unbunch.diff;

import dev.unbunch.session.Counter;
import dev.unbunch.sql.Measures;
import dev.unbunch.sql.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One session's movement corrections.
 *
 * @param rate for each player and second; null if the session shows no answer to a move
 * @param measured how many of them have a size
 * @param medianError in centimetres; 0 if there is no correction, and null if none has a size
 */
record Corrections(
        double count,
        double seconds,
        @Nullable Double rate,
        double measured,
        @Nullable Double medianError) {
    static Corrections of(ComparedSession side) {
        long count = side.summary.total(Counter.CORRECTIONS);
        Double rate = Measures.correctionRate(side.summary.connections());
        double seconds = Measures.movingSeconds(side.summary.connections());
        if (count == 0) {
            return new Corrections(0, seconds, rate, 0, rate == null ? null : Double.valueOf(0));
        }
        Row errors =
                side.rows("SELECT count(error), median(error) FROM $.moves").get(0);
        return new Corrections(count, seconds, rate, errors.number(0), errors.isNull(1) ? null : errors.number(1));
    }

    static void compare(
            Corrections a, Corrections b, double share, List<Difference> differences, List<String> notCompared) {
        // Each correction goes to one client alone.
        Tolerance tolerance = new Tolerance(share, 1);
        if (a.rate == null || b.rate == null) {
            if (a.rate != null || b.rate != null) {
                notCompared.add("corrections, since no answer to a move was found in " + (a.rate == null ? "A" : "B"));
            }
            return;
        }
        if (tolerance.rateDiffers(a.count, a.seconds, b.count, b.seconds)) {
            differences.add(Difference.of(Difference.Kind.CORRECTIONS, "for each player", a.rate, b.rate, "a second"));
        }
        if (a.medianError != null
                && b.medianError != null
                && tolerance.meanDiffers(
                        a.medianError * a.measured, a.measured, b.medianError * b.measured, b.measured)) {
            differences.add(
                    Difference.of(Difference.Kind.CORRECTIONS, "median size", a.medianError, b.medianError, "cm"));
        }
    }
}
