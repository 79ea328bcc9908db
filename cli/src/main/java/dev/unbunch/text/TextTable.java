package dev.unbunch.text;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows in aligned columns. Every cell is escaped. */
public final class TextTable {
    private final List<List<String>> rows = new ArrayList<>();
    private final BitSet rightAligned = new BitSet();
    private final int[] widths;

    /** A heading that starts with {@code >} stands for a column aligned to the right. */
    public TextTable(String... headings) {
        this(
                Stream.of(headings)
                        .map(heading -> heading.startsWith(">") ? heading.substring(1) : heading)
                        .toList(),
                i -> headings[i].startsWith(">"));
    }

    public TextTable(List<String> headings, IntPredicate alignRight) {
        widths = new int[headings.size()];
        IntStream.range(0, widths.length).filter(alignRight).forEach(rightAligned::set);
        add(headings.toArray(String[]::new));
    }

    public void add(String... cells) {
        List<String> row = new ArrayList<>();
        for (int i = 0; i < cells.length; i++) {
            row.add(Escapes.visible(cells[i]));
            widths[i] = Math.max(widths[i], width(row.get(i)));
        }
        rows.add(row);
    }

    /** Removes and returns the lines added so far. Later lines keep to the same columns where they fit. */
    public List<String> takeLines() {
        List<String> lines = new ArrayList<>();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < row.size(); i++) {
                String padding = " ".repeat(widths[i] - width(row.get(i)));
                line.append(i == 0 ? "" : "  ")
                        .append(rightAligned.get(i) ? padding + row.get(i) : row.get(i) + padding);
            }
            lines.add(line.toString().stripTrailing());
        }
        rows.clear();
        return lines;
    }

    public int pendingRows() {
        return rows.size();
    }

    /** East Asian characters and emoji take two cells of a terminal. */
    private static int width(String text) {
        int width = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            width += (c >= 0x2E80 && c <= 0xD7A3) || (c >= 0xFF01 && c <= 0xFF60) ? 2 : 1;
        }
        return width;
    }
}
