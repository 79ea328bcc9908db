package dev.unbunch.shell;

import dev.unbunch.source.TimeWindow;
import dev.unbunch.terminal.Console;
import dev.unbunch.text.Units;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;

/** Draws one session's values as bars in the terminal, and another's as dots over them. */
final class Plot {
    private static final int HEIGHT = 10;
    private static final int LABEL = 9;
    private static final String EIGHTHS = " ▁▂▃▄▅▆▇█";
    private static final char DOT = '•';
    private static final char HOLE = '?';

    /** A value this many times the median is worth a closer look. */
    private static final double SPIKE = 1.5;

    private final Plotted plotted;
    private final Console console;
    private final double first;
    private final double span;
    private final int columns;

    private Plot(Plotted plotted, List<Series> series, Console console) {
        this.plotted = plotted;
        this.console = console;
        first = series.stream().mapToDouble(Series::from).min().orElseThrow();
        span = Math.max(1, series.stream().mapToDouble(Series::to).max().orElseThrow() - first);
        int room = Math.max(10, (console.width() == 0 ? 80 : console.width()) - LABEL - 3);
        int seconds = (int) Math.ceil(span);
        columns = seconds < room ? seconds * Math.min(8, room / seconds) : room;
    }

    static void draw(Plotted plotted, List<Series> series, Console console) {
        if (series.stream().allMatch(one -> one.points().isEmpty())) {
            console.println("There is nothing to draw for that.");
            return;
        }
        Plot plot = new Plot(plotted, series, console);
        console.heading(plotted.isQuery() ? series.get(0).heading() : plotted.title());
        plot.drawValues(series);
        plot.drawAxis();
        plot.explain(series);
    }

    /** Says which part was drawn, and where that is more than was asked for. */
    static void nameWindow(Plotted plotted, TimeWindow window, Console console) {
        if (window.coversAll()) {
            return;
        }
        boolean cutsSeconds = window.since() % 1 != 0 || (window.until() != null && window.until() % 1 != 0);
        console.println("Window: " + window
                + (plotted.isQuery()
                        ? window.withoutJoin() ? "; but a query still sees the join" : ""
                        : cutsSeconds ? "; the seconds at its ends are drawn whole" : ""));
    }

    private int column(double time) {
        return (int) Math.max(0, Math.min(columns, (time - first) / span * columns + 1e-9));
    }

    /** Where several values share a column, it has the one furthest from 0. NaN where there is none. */
    private double[] byColumn(Series series) {
        double[] values = new double[columns];
        Arrays.fill(values, Double.NaN);
        if (plotted.kind() != Plotted.Kind.LEVEL && series.from() < series.to()) {
            Arrays.fill(values, column(series.from()), column(series.to()), 0);
        }
        boolean bySecond = !plotted.isQuery() || series.points().stream().allMatch(point -> point.time() % 1 == 0);
        for (Series.Point point : series.points()) {
            int from = Math.min(columns - 1, column(point.time()));
            for (int i = from; i < Math.max(from + 1, bySecond ? column(point.time() + 1) : 0); i++) {
                values[i] = Math.abs(values[i]) > Math.abs(point.value()) ? values[i] : point.value();
            }
        }
        return values;
    }

    private void drawValues(List<Series> series) {
        List<double[]> values = series.stream().map(this::byColumn).toList();
        DoubleSummaryStatistics range = values.stream()
                .flatMapToDouble(Arrays::stream)
                .filter(Double::isFinite)
                .summaryStatistics();
        double bottom = Math.min(0, range.getMin());
        double height = range.getMax() > bottom ? range.getMax() - bottom : 1;
        for (int line = HEIGHT - 1; line >= 0; line--) {
            StringBuilder row = new StringBuilder(
                    label(line % 5 == 4 ? plotted.format(bottom + height * (line + 1) / HEIGHT) : "") + " |");
            for (int i = 0; i < columns; i++) {
                double bar = (values.get(0)[i] - bottom) / height * HEIGHT - line;
                double dot = values.size() == 1
                        ? Double.NaN
                        : Math.max(0, Math.ceil((values.get(1)[i] - bottom) / height * HEIGHT) - 1);
                row.append(dot == line ? DOT : EIGHTHS.charAt((int) Math.max(0, Math.min(8, Math.ceil(bar * 8)))));
            }
            console.println(row.toString().stripTrailing());
        }
        char[] axis = "-".repeat(columns).toCharArray();
        series.stream().flatMap(one -> holes(one).stream()).forEach(hole -> {
            int from = Math.min(columns - 1, column(hole.time()));
            Arrays.fill(axis, from, Math.max(from + 1, column(hole.value())), HOLE);
        });
        console.println(label(bottom == 0 ? "0" : plotted.format(bottom)) + " +" + new String(axis));
    }

    private List<Series.Point> holes(Series series) {
        return series.holes().stream()
                .filter(hole -> hole.value() > first && hole.time() < first + span)
                .toList();
    }

    private static String label(String text) {
        return " ".repeat(Math.max(0, LABEL - text.length())) + text;
    }

    /** Round times, as many as have room. */
    private void drawAxis() {
        double step = DoubleStream.of(1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600)
                .filter(seconds -> seconds / span * columns >= 8)
                .findFirst()
                .orElse(3600 * Math.ceil(span / 3600 / 4));
        StringBuilder line = new StringBuilder();
        for (int i = 0; i <= columns; i++) {
            double time = (Math.ceil(first / step) + i) * step;
            String text = (time < 0 ? "-" : "") + Units.shortClock(Math.abs(time));
            if (time < first + span && column(time) >= line.length() && column(time) + text.length() <= columns + 1) {
                line.append(" ".repeat(column(time) - line.length()))
                        .append(text)
                        .append(' ');
            }
        }
        console.println((" ".repeat(LABEL + 2) + line).stripTrailing());
    }

    private void explain(List<Series> series) {
        for (int i = 0; i < series.size(); i++) {
            Series one = series.get(i);
            String lead = series.size() == 1 ? "Highest " : (i == 0 ? "█ " : DOT + " ") + one.session() + ": ";
            if (one.points().isEmpty()) {
                console.println(lead + "none");
                continue;
            }
            Series.Point peak = one.highest();
            double median = one.median(plotted.kind() != Plotted.Kind.LEVEL);
            double second = Math.floor(Math.max(0, peak.time()));
            console.println(lead + (series.size() == 1 ? "" : "highest ") + plotted.format(peak.value()) + " at "
                    + Units.shortClock(Math.max(0, peak.time())) + ", median " + plotted.format(median)
                    + (series.size() == 1 && median >= 0 && peak.value() > SPIKE * median && span > 2
                            ? "; to see why: window " + Units.shortClock(second) + " " + Units.shortClock(second + 1)
                                    + "; top"
                            : ""));
        }
        if (series.stream().anyMatch(one -> !holes(one).isEmpty())) {
            console.println(HOLE + " marks where the capture missed packets, so a dip there is not the game's.");
        }
    }
}
