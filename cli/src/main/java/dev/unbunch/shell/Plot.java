package dev.unbunch.shell;

import dev.unbunch.sql.Row;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import dev.unbunch.text.Units;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Draws one value for each second as bars in the terminal. */
final class Plot {
    /** What can be drawn, as an aggregate over one second of the {@code timeline} table, or of {@code moves}. */
    enum Measure {
        BANDWIDTH("Bytes a second, both directions", "sum(c2s_bytes + s2c_bytes)"),
        LOSS("Packets lost, in percent", "100 * sum(c2s_lost + s2c_lost) / nullif(sum(c2s_judged + s2c_judged), 0)"),
        RTT("Round trip in ms, the median of the connections", "median(round_trip_ms)"),
        TICK("Longest time between server ticks in ms", "median(longest_tick_ms)"),
        CORRECTIONS("Movement corrections a second", "count(*) FILTER (kind = 'correction')");

        final String title;
        private final String sql;

        Measure(String title, String sql) {
            this.title = title;
            this.sql = sql;
        }

        /** Gives each second and its value, for the rows that meet the condition. */
        String query(String condition) {
            String table = this == CORRECTIONS ? "(SELECT *, floor(time) AS second FROM moves)" : "timeline";
            return "SELECT second, " + sql + " FROM " + table + " WHERE " + condition + " GROUP BY 1 ORDER BY 1";
        }

        static Measure named(String name) {
            return Stream.of(values())
                    .filter(measure -> measure.name()
                            .equalsIgnoreCase(name.matches("round[-_]?(trip)?|latency|ping") ? "rtt" : name))
                    .findAny()
                    .orElseThrow(() -> CommandException.usage(
                            "plot draws bandwidth, loss, rtt, tick or corrections, not '" + name + "'"));
        }
    }

    private static final int HEIGHT = 10;
    private static final int LABEL = 9;
    private static final String EIGHTHS = " ▁▂▃▄▅▆▇█";

    private Plot() {}

    /** {@code rows} hold a second and its value. Where several seconds share a column, it shows the largest. */
    static void draw(Measure measure, List<Row> rows, Console console) {
        List<Row> known = rows.stream().filter(row -> !row.isNull(1)).toList();
        if (known.isEmpty()) {
            console.println("This session has nothing to draw for that.");
            return;
        }
        double first = known.get(0).number(0);
        double span = known.get(known.size() - 1).number(0) + 1 - first;
        int room = Math.max(10, (console.width() == 0 ? 80 : console.width()) - LABEL - 3);
        int seconds = (int) span;
        double[] columns = new double[seconds < room ? seconds * Math.min(8, room / seconds) : room];
        for (Row row : known) {
            int from = (int) ((row.number(0) - first) / span * columns.length);
            for (int i = from;
                    i < Math.max(from + 1, (int) ((row.number(0) - first + 1) / span * columns.length));
                    i++) {
                columns[i] = Math.max(columns[i], row.number(1));
            }
        }
        double top = Math.max(Arrays.stream(columns).max().orElseThrow(), 1);
        console.heading(measure.title);
        for (int line = HEIGHT - 1; line >= 0; line--) {
            double level = top * (line + 1) / HEIGHT;
            String label =
                    line % 5 != 4 ? "" : measure == Measure.BANDWIDTH ? Units.bytes(level) : Units.fixed(level, 1);
            StringBuilder bars = new StringBuilder(" ".repeat(Math.max(0, LABEL - label.length())) + label + " |");
            for (double value : columns) {
                bars.append(EIGHTHS.charAt((int) Math.max(
                        0, Math.min(8, Math.ceil((value / top * HEIGHT - line) * 8)))));
            }
            console.println(bars.toString().stripTrailing());
        }
        String from = Units.clock(first).replace(".000", "");
        String to = Units.clock(first + span).replace(".000", "");
        console.println(" ".repeat(LABEL - 1) + "0 +" + "-".repeat(columns.length));
        console.println(" ".repeat(LABEL + 2)
                + from
                + " ".repeat(Math.max(1, columns.length - from.length() - to.length()))
                + to);
    }
}
