package dev.unbunch.source;

import dev.unbunch.session.Window;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Counts that belong to a file and to no connection, as far as they grow inside a session's window. */
final class WindowTotals {
    private final Window window;
    private final boolean whole;
    private final Supplier<Map<String, Long>> totals;
    private final Map<String, Long> inside = new LinkedHashMap<>();
    private Map<String, Long> before = Map.of();
    private boolean counting;

    WindowTotals(SessionInfo session, Supplier<Map<String, Long>> totals) {
        this.totals = totals;
        window = session.window().from(session.startTime());
        whole = session.window().coversAll();
        counting = window.contains(session.startTime());
    }

    /** Is told the time of each record before that is decoded. */
    void reach(long time) {
        if (!whole && window.contains(time) != counting) {
            settle();
            counting = !counting;
        }
    }

    private void settle() {
        Map<String, Long> now = totals.get();
        now.forEach((key, total) -> inside.merge(key, counting ? total - before.getOrDefault(key, 0L) : 0, Long::sum));
        before = now;
    }

    /** By their keys in JSON. */
    Map<String, Long> finish() {
        settle();
        return inside;
    }
}
