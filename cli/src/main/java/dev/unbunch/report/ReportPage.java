package dev.unbunch.report;

import static java.util.Objects.requireNonNull;

import dev.unbunch.diff.Budget;
import dev.unbunch.diff.Diff;
import dev.unbunch.export.SessionTables;
import dev.unbunch.files.OutputFile;
import dev.unbunch.sql.Database;
import dev.unbunch.text.Json;
import dev.unbunch.view.DiffText;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes the page: its markup, its script, the chart library and the data, all in one file that asks nothing of a network. */
public final class ReportPage {
    private static final String LIBRARY = "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.common.min.js";

    /** They are joined into one script, in which each may use those before it. */
    private static final List<String> SCRIPTS = List.of(
            "page",
            "playback",
            "selection",
            "charts",
            "findings",
            "connections",
            "traffic",
            "rankings",
            "savings",
            "match",
            "camera",
            "painter",
            "inspector",
            "transport",
            "viewer",
            "report");

    private ReportPage() {}

    /** One session, whose tables stand in the database's main schema. */
    public static void write(Path file, Database database, SessionTables tables) {
        write(
                file,
                Map.of(
                        "sessions",
                        List.of(new SessionData(database, "main", tables).toJson(TimeAxis.of(tables.summary())))));
    }

    /** Two sessions, and what differs between them. */
    public static void write(Path file, Database database, SessionTables a, SessionTables b, Diff diff) {
        TimeAxis axisA = TimeAxis.of(a.summary());
        TimeAxis axisB = TimeAxis.of(b.summary());
        long step = Math.max(axisA.step(), axisB.step());
        write(
                file,
                Map.of(
                        "sessions",
                                List.of(
                                        new SessionData(database, Diff.A, a).toJson(axisA.inStepsOf(step)),
                                        new SessionData(database, Diff.B, b).toJson(axisB.inStepsOf(step))),
                        "differences",
                                diff.differences().stream().map(DiffText::cells).toList(),
                        "notCompared", diff.notCompared(),
                        "notChecked", Objects.requireNonNullElse(diff.notChecked(), List.of()),
                        "exceeded",
                                Objects.requireNonNullElse(diff.exceeded(), List.<Budget.Excess>of()).stream()
                                        .map(DiffText::describe)
                                        .toList()));
    }

    private static void write(Path file, Map<String, Object> data) {
        // Map.of has another order in every run, so the keys are sorted.
        // With no '<' in it, text from the wire cannot end the element that holds it.
        Map<String, String> parts = Map.of(
                "DATA",
                Json.toText(new TreeMap<>(data)).replace("<", "\\u003c"),
                "STYLE",
                resource("report.css") + resource("viewer.css"),
                "LIBRARY",
                resource(LIBRARY),
                "SCRIPT",
                SCRIPTS.stream().map(name -> resource(name + ".js")).collect(Collectors.joining("\n")));
        String page = Pattern.compile("@(DATA|STYLE|LIBRARY|SCRIPT)@")
                .matcher(resource("report.html"))
                .replaceAll(mark -> Matcher.quoteReplacement(requireNonNull(parts.get(mark.group(1)))));
        OutputFile.writeWhole(file, out -> out.write(page.getBytes(StandardCharsets.UTF_8)));
    }

    private static String resource(String name) {
        try (InputStream in = requireNonNull(ReportPage.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
