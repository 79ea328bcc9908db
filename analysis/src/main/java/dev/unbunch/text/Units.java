package dev.unbunch.text;

import java.math.BigDecimal;
import java.util.Locale;

/** Numbers as people read them, the same in every locale. */
public final class Units {
    private Units() {}

    /** {@code 1,234,567}. */
    public static String count(long value) {
        StringBuilder digits = new StringBuilder(Long.toString(value));
        for (int at = digits.length() - 3; at > (value < 0 ? 1 : 0); at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** {@code 1 packet}, {@code 2 packets}, {@code 2 bunches}. */
    public static String count(long value, String noun) {
        return count(value) + " " + noun + (value == 1 ? "" : noun.endsWith("ch") || noun.endsWith("s") ? "es" : "s");
    }

    public static String fixed(double value, int decimals) {
        return BigDecimal.valueOf(Math.round(value * Math.pow(10, decimals)), decimals)
                .toPlainString();
    }

    /** In powers of 1000, as the engine's rates are. */
    public static String bytes(double bytes) {
        if (bytes < 1000) {
            return Math.round(bytes) + " B";
        }
        int step = Math.min((int) Math.log10(bytes) / 3, 4);
        return fixed(bytes / Math.pow(1000, step), 1) + " " + "KMGT".charAt(step - 1) + "B";
    }

    /** Never rounds to 0% or 100%, which would hide a fault. */
    public static String percent(long part, long whole) {
        if (part == 0 || part >= whole) {
            return part == 0 ? "0%" : "100%";
        }
        double percent = 100.0 * part / whole;
        return percent < 0.05 ? "<0.1%" : fixed(Math.min(percent, 99.9), 1) + "%";
    }

    public static String duration(double seconds) {
        if (Math.abs(seconds) < 1) {
            return Math.round(seconds * 1000) + " ms";
        } else if (seconds < 120) {
            return fixed(seconds, 1) + " s";
        }
        long whole = Math.round(seconds);
        return whole < 7200
                ? whole / 60 + " min " + whole % 60 + " s"
                : whole / 3600 + " h " + whole / 60 % 60 + " min";
    }

    /** A position in a session: {@code 0:07.250} or {@code 72:00.000}. */
    public static String clock(double seconds) {
        long millis = Math.round(seconds * 1000);
        return String.format(Locale.ROOT, "%d:%02d.%03d", millis / 60_000, millis / 1000 % 60, millis % 1000);
    }

    /** The same without the zeros that end it: {@code 0:07.25} or {@code 72:00}. */
    public static String shortClock(double seconds) {
        return clock(seconds).replaceFirst("\\.000$|(?<=\\.\\d{1,2})0+$", "");
    }
}
