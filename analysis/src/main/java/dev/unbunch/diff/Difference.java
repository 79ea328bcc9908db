package dev.unbunch.diff;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Comparator;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One thing that differs. Its components are keys of {@code diff --json}.
 *
 * @param subject what it is about, such as a class
 * @param a a number in {@code unit}, or text; null if that side has no such thing
 * @param effect orders the differences of one kind, largest first
 */
public record Difference(
        Kind kind,
        String subject,
        @Nullable Object a,
        @Nullable Object b,
        String unit,
        @JsonIgnore double effect) {
    /** In the order in which they are reported. */
    public enum Kind {
        VERSION,
        LOGIN,
        FINDING,
        JOIN,
        PAUSE,
        CORRECTIONS,
        CHECKSUM,
        CLASS,
        PROPERTY,
        RPC,
        UPDATE_RATE,
        DORMANCY,
        ACTOR_COUNT,
        LIFETIME,
        BANDWIDTH,
        PACKAGE,
        LOSS,
        ROUND_TRIP,
        TICK_SPACING,
        CLOSE,
        MESSAGES;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    static final Comparator<Difference> LARGEST_FIRST = Comparator.comparing(Difference::kind)
            .thenComparingDouble(difference -> -difference.effect)
            .thenComparing(Difference::subject);

    static Difference of(Kind kind, String subject, double a, double b, String unit) {
        return new Difference(kind, subject, round(a), round(b), unit, Math.abs(a - b));
    }

    static Difference ofText(Kind kind, String subject, @Nullable String a, @Nullable String b) {
        return new Difference(kind, subject, a, b, "", 0);
    }

    static double round(double value) {
        return Math.round(value * 1000) / 1000.0;
    }

    /** From A to B; null unless both are numbers and A is not 0. */
    @JsonProperty
    public @Nullable Double changePercent() {
        return a instanceof Double before && b instanceof Double after && before != 0
                ? round(100 * (after - before) / before)
                : null;
    }
}
