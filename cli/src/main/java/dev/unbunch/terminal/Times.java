package dev.unbunch.terminal;

import dev.unbunch.source.TimeWindow;
import dev.unbunch.text.Units;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Times and speeds as people type them. */
public final class Times {
    private static final String NUMBER = "(\\d+(?:\\.\\d*)?|\\.\\d+)";
    private static final Pattern CLOCK = Pattern.compile("(?:(?:(\\d+):)?(\\d+):(?=[0-5]?\\d(?!\\d)))?" + NUMBER);
    private static final Pattern UNITS =
            Pattern.compile("(?:" + NUMBER + "h)?(?:" + NUMBER + "m(?:in)?)?(?:" + NUMBER + "s)?");

    private Times() {}

    /** {@code 90}, {@code 1:30} or {@code 1m30s}. */
    public static double seconds(String flag, String text) {
        Matcher parts = CLOCK.matcher(text).matches() ? CLOCK.matcher(text) : UNITS.matcher(text);
        if (text.isEmpty() || !parts.matches()) {
            throw CommandException.usage(flag + " takes a time such as 90, 1:30 or 1m30s, not '" + text + "'");
        }
        double seconds = 0;
        for (int group = 1; group <= 3; group++) {
            seconds = seconds * 60 + (parts.group(group) == null ? 0 : Double.parseDouble(parts.group(group)));
        }
        return seconds;
    }

    /** The window of {@code --since} and {@code --until}, either of which may be absent. */
    public static TimeWindow window(@Nullable String since, @Nullable String until, boolean withoutJoin) {
        double from = since == null ? 0 : seconds("--since", since);
        Double to = until == null ? null : seconds("--until", until);
        if (to != null && to <= from) {
            throw CommandException.usage("the window would end at " + Units.shortClock(to)
                    + ", which is not after its start at " + Units.shortClock(from));
        }
        return new TimeWindow(from, to, withoutJoin);
    }

    /** A factor such as {@code 0.5} or {@code 4x}; infinite for {@code max}. */
    public static double speed(String text) {
        Matcher factor = Pattern.compile(NUMBER + "x?").matcher(text);
        if (text.equalsIgnoreCase("max")) {
            return Double.POSITIVE_INFINITY;
        } else if (!factor.matches() || Double.parseDouble(factor.group(1)) < 0.001) {
            throw CommandException.usage("--speed takes a factor above 0, such as 0.5 or 4, or max");
        }
        return Double.parseDouble(factor.group(1));
    }
}
