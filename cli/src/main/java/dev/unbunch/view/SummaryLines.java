package dev.unbunch.view;

import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.TextTable;
import dev.unbunch.text.Units;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The layout of a summary: labelled lines, and lists that are cut short unless {@code all} is set. */
record SummaryLines(Console console, boolean all) {
    private static final int WIDTH = 100;
    private static final String INDENT = " ".repeat(11);

    <T> List<T> shortened(List<T> items, int limit) {
        return all ? items : items.subList(0, Math.min(items.size(), limit));
    }

    void printOmitted(int size, int limit, String noun) {
        if (!all && size > limit) {
            console.println("... and " + Units.count(size - limit, noun) + " (--all lists them)");
        }
    }

    void printTable(TextTable table) {
        console.println("");
        console.table(table);
    }

    void field(String label, @Nullable String value) {
        if (value != null) {
            console.println(label + INDENT.substring(label.length()) + value);
        }
    }

    /** Joins the parts with commas, over as many lines as it takes. */
    void fieldList(String label, List<String> parts) {
        String line = null;
        String shownLabel = label;
        for (String part : parts) {
            if (line != null && INDENT.length() + line.length() + part.length() + 3 > WIDTH) {
                field(shownLabel, line + ",");
                shownLabel = "";
                line = null;
            }
            line = line == null ? part : line + ", " + part;
        }
        field(shownLabel, line);
    }
}
