package dev.unbunch.shell;

import dev.unbunch.source.TimeWindow;
import dev.unbunch.sql.Database;
import dev.unbunch.sql.Row;
import dev.unbunch.task.Cancellation;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.text.Units;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/**
 * One session's values over time, within a window.
 *
 * @param heading what the query calls its values
 * @param from where its part of the time axis starts, in seconds
 * @param holes the stretches that the capture missed on some connection, each as its start and its end
 */
record Series(String session, String heading, List<Point> points, double from, double to, List<Point> holes) {
    private static final int MAX_POINTS = 1_000_000;

    record Point(double time, double value) {}

    static Series read(
            Database database,
            Sessions.Session session,
            Plotted plotted,
            String condition,
            TimeWindow window,
            Cancellation cancellation)
            throws IOException {
        // A row for a second stands for all of it.
        double width = plotted.isQuery() ? 0 : 1;
        List<Point> points = new ArrayList<>();
        List<String> columns = new ArrayList<>();
        database.query(
                plotted.sql(),
                (names, numeric) -> {
                    if (names.size() != 2 || !numeric.test(0) || !numeric.test(1)) {
                        throw CommandException.usage(
                                "plot takes a query of two numbers, a time and a value, as in: plot SELECT time, bytes FROM packets");
                    }
                    columns.addAll(names);
                    return cells -> {
                        if (cells[0] instanceof Number time
                                && cells[1] instanceof Number value
                                && Double.isFinite(time.doubleValue() + value.doubleValue())
                                && (window.contains(time.doubleValue())
                                        || (time.doubleValue() < window.since()
                                                && time.doubleValue() + width > window.since()))) {
                            points.add(new Point(time.doubleValue(), value.doubleValue()));
                        }
                        if (points.size() > MAX_POINTS) {
                            throw CommandException.usage("the query gives over " + Units.count(MAX_POINTS)
                                    + " points; group them by floor(time)");
                        }
                    };
                },
                cancellation);
        DoubleSummaryStatistics times = points.stream().mapToDouble(Point::time).summaryStatistics();
        Row open = database.rows(
                        "SELECT floor(min(time)), floor(max(time + duration)) + 1 FROM connections WHERE " + condition)
                .get(0);
        double from = Math.min(times.getMin(), Math.max(Math.floor(window.since()), open.number(0)));
        double to = Math.max(
                times.getMax() + width,
                window.until() == null ? open.number(1) : Math.min(Math.ceil(window.until()), open.number(1)));
        List<Point> holes =
                database
                        .rows("SELECT time, time + duration FROM gaps WHERE kind = 'capture-drop' AND " + condition)
                        .stream()
                        .map(row -> new Point(row.number(0), row.number(1)))
                        .toList();
        return new Series(session.name(), columns.isEmpty() ? "" : columns.get(1), points, from, to, holes);
    }

    Point highest() {
        return Collections.max(
                points, Comparator.comparingDouble(Point::value).thenComparing(Point::time, Comparator.reverseOrder()));
    }

    /** With {@code zeros}, each second that has no point counts as 0. */
    double median(boolean zeros) {
        long absent = zeros ? Math.max(0, Math.round(to - from) - points.size()) : 0;
        long middle = (points.size() + absent) / 2 - absent;
        return middle < 0
                ? 0
                : points.stream()
                        .mapToDouble(Point::value)
                        .sorted()
                        .skip(middle)
                        .findFirst()
                        .orElse(0);
    }
}
