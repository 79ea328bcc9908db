package dev.unbunch.report;

import dev.unbunch.source.TimeWindow;
import dev.unbunch.summary.Summary;
import java.util.Objects;

/**
 * The time that a page covers, in seconds from the session's start.
 *
 * @param step the resolution of the charts and rankings. Steps too are counted from the session's start.
 */
record TimeAxis(double from, double to, long step) {
    private static final int MAX_STEPS = 600;

    static TimeAxis of(Summary summary) {
        double end = summary.sessions().stream()
                .mapToDouble(Summary.Session::duration)
                .max()
                .orElse(0);
        TimeWindow window = Objects.requireNonNullElse(summary.window(), TimeWindow.WHOLE);
        double to = Math.max(window.since(), Math.min(end, Objects.requireNonNullElse(window.until(), end)));
        return new TimeAxis(window.since(), to, Math.max(1, (long) Math.ceil((to - window.since()) / MAX_STEPS)));
    }

    /** Two sessions on one page share their steps, so that one range fits both. */
    TimeAxis inStepsOf(long seconds) {
        return new TimeAxis(from, to, seconds);
    }
}
