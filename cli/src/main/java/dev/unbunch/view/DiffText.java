package dev.unbunch.view;

import dev.unbunch.diff.Budget;
import dev.unbunch.diff.Diff;
import dev.unbunch.diff.Difference;
import dev.unbunch.diff.PairComparison;
import dev.unbunch.terminal.Abbreviations;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.TextTable;
import dev.unbunch.text.Escapes;
import dev.unbunch.text.Units;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prints a {@link Diff} for a terminal, or as Markdown. */
public record DiffText(Diff diff, Console console, boolean markdown, boolean all) {
    private static final int LISTED_OF_A_KIND = 8;
    private static final int CELL = 60;

    public void print() {
        table(
                List.of("", "Session", ">Connections", ">Seconds played", ">Down/player", ">Up/player", ">Named"),
                List.of(totals("A", diff.a()), totals("B", diff.b())),
                Map.of());
        if (diff.window() != null) {
            console.println("");
            console.println("Compared in both: " + diff.window());
        }
        console.println("");
        printDifferences();
        Diff.Pair pair = diff.pair();
        if (pair != null) {
            printPair(pair);
        }
        printList("Not compared", diff.notCompared());
        List<Budget.Excess> exceeded = diff.exceeded();
        List<String> notChecked = diff.notChecked();
        if (exceeded != null && notChecked != null) {
            console.println("");
            heading(
                    !exceeded.isEmpty()
                            ? "Over the budget"
                            : notChecked.isEmpty()
                                    ? "Within the budget."
                                    : "Within the budget, as far as it was checked.");
            exceeded.forEach(excess -> line(describe(excess)));
            printList("Not checked", notChecked);
        }
    }

    private void printList(String title, List<String> items) {
        if (!items.isEmpty()) {
            console.println("");
            heading(title);
            items.forEach(item -> line(markdown ? item : "  " + item));
        }
    }

    public static String describe(Budget.Excess excess) {
        return excess.subject() + ": " + excess.limit() + " is "
                + (excess.value() == null ? "unbounded, as A has none" : amount(excess.value())) + ", and "
                + amount(excess.allowed()) + " is allowed";
    }

    private static String amount(double value) {
        return Units.fixed(value, value < 1 ? 2 : 1);
    }

    private static List<String> totals(String side, Diff.Totals totals) {
        return List.of(
                side,
                totals.name(),
                Units.count(totals.connections()),
                Units.fixed(totals.playerSeconds(), 1),
                totals.s2cRate() == 0 ? "-" : Units.bytes(totals.s2cRate()) + "/s",
                totals.c2sRate() == 0 ? "-" : Units.bytes(totals.c2sRate()) + "/s",
                totals.readPercent() == null ? "-" : Units.fixed(totals.readPercent(), 1) + "%");
    }

    private void printDifferences() {
        List<List<String>> rows = new ArrayList<>();
        Map<Integer, Console.Colour> colours = new HashMap<>();
        Map<Difference.Kind, Integer> seen = new EnumMap<>(Difference.Kind.class);
        for (Difference difference : diff.differences()) {
            if (seen.merge(difference.kind(), 1, Integer::sum) <= LISTED_OF_A_KIND || all) {
                Double change = difference.changePercent();
                colours.put(
                        rows.size(),
                        change != null && change < 0
                                ? Console.Colour.GREEN
                                : difference.unit().isEmpty() ? Console.Colour.YELLOW : Console.Colour.RED);
                rows.add(cells(difference));
            }
        }
        heading(rows.isEmpty() ? sameness() : Units.count(diff.differences().size(), "difference"));
        if (!rows.isEmpty()) {
            table(List.of("Kind", "What", "A", "B", ">Change"), rows, colours);
        }
        if (rows.size() < diff.differences().size()) {
            line("... and " + (diff.differences().size() - rows.size()) + " smaller (--all lists them)");
        }
    }

    private String sameness() {
        List<Diff.Reading> readings = List.of(diff.a().reading(), diff.b().reading());
        if (readings.contains(Diff.Reading.NOTHING)) {
            return "Nothing could be compared.";
        } else if (readings.contains(Diff.Reading.PART)) {
            return "No difference in what could be read, but much could not.";
        }
        return diff.pair() == null || diff.pair().endings().isEmpty()
                ? "No difference."
                : "No difference in rates, messages or links.";
    }

    /** Its kind, subject, two values and change. */
    public static List<String> cells(Difference difference) {
        Double change = difference.changePercent();
        String trend = change == null
                ? (difference.a() == null
                        ? "only B"
                        : difference.b() == null ? "only A" : difference.a() instanceof Double ? "new" : "")
                : change >= 200
                        ? "x" + Units.fixed(change / 100 + 1, 1)
                        : (change > 0 ? "+" : "") + Units.fixed(change, 0) + "%";
        return List.of(
                difference.kind().toString(),
                difference.subject(),
                value(difference.a(), difference.unit()),
                value(difference.b(), difference.unit()),
                trend);
    }

    private static String value(@Nullable Object value, String unit) {
        if (value instanceof Double number) {
            return unit.equals("B/s")
                    ? (number < 10 ? Units.fixed(number, 1) + " B" : Units.bytes(number)) + "/s"
                    : Units.fixed(number, number < 1 ? 2 : 1) + (unit.startsWith("%") ? "" : " ") + unit;
        }
        return value == null ? "-" : cell(value.toString());
    }

    private static String cell(String value) {
        return Abbreviations.of(Escapes.visible(value), CELL);
    }

    private void printPair(Diff.Pair pair) {
        String who = "connection " + pair.connectionA() + " of A and " + pair.connectionB() + " of B"
                + (pair.player() == null ? "" : " (" + pair.player() + ")");
        PairComparison.Divergence divergence = pair.divergence();
        if (divergence != null) {
            console.println("");
            heading("First divergence of " + who + ", in " + divergence.stream());
            List<List<String>> rows = new ArrayList<>();
            BiConsumer<String, PairComparison.Message> add = (side, message) -> rows.add(List.of(
                    side,
                    Units.fixed(message.time(), 3),
                    Long.toString(message.packetNumber()),
                    Escapes.clip(message.text(), 2 * CELL)));
            divergence.before().forEach(message -> add.accept("both", message));
            divergence.a().forEach(message -> add.accept("A", message));
            divergence.b().forEach(message -> add.accept("B", message));
            table(List.of("In", ">After join", ">Packet", "Message"), rows, Map.of());
        }
        if (!pair.endings().isEmpty()) {
            console.println("");
            heading(pair.endings().size() + " last values differ for " + who);
            table(
                    List.of("Actor", "Property", "A", "B"),
                    pair.endings().stream()
                            .limit(all ? Long.MAX_VALUE : 2 * LISTED_OF_A_KIND)
                            .map(ending ->
                                    List.of(ending.actor(), ending.property(), cell(ending.a()), cell(ending.b())))
                            .toList(),
                    Map.of());
            if (!all && pair.endings().size() > 2 * LISTED_OF_A_KIND) {
                line("... and " + (pair.endings().size() - 2 * LISTED_OF_A_KIND) + " more (--all lists them)");
            }
        }
    }

    private void heading(String text) {
        if (markdown) {
            console.println("**" + escape(text) + "**");
            console.println("");
        } else {
            console.heading(text);
        }
    }

    private void line(String text) {
        console.println(markdown ? "- " + escape(text) : text);
    }

    private void table(List<String> headings, List<List<String>> rows, Map<Integer, Console.Colour> colours) {
        if (markdown) {
            console.println(markdownRow(
                    headings.stream().map(heading -> heading.replace(">", "")).toList()));
            console.println(headings.stream()
                    .map(heading -> heading.startsWith(">") ? "--:" : "---")
                    .collect(Collectors.joining("|", "|", "|")));
            rows.forEach(row -> console.println(markdownRow(row)));
            return;
        }
        // In each table the second column names what differs.
        TextTable table = new TextTable(headings.toArray(String[]::new)).favour(1);
        rows.forEach(row -> table.add(row.toArray(String[]::new)));
        console.table(table, colours::get);
    }

    private static String markdownRow(List<String> cells) {
        return cells.stream().map(DiffText::escape).collect(Collectors.joining(" | ", "| ", " |"));
    }

    /** Names from the wire must not become links, markup or mentions. */
    static String escape(String text) {
        return text.replaceAll("[\\\\`*\\[\\]<>|~&@!$]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|:(?=//)", "\\\\$0");
    }
}
