package dev.unbunch.terminal;

import static dev.unbunch.terminal.Abbreviations.width;

import dev.unbunch.text.Escapes;
import dev.unbunch.text.Units;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows in aligned columns. Every cell is escaped. */
public final class TextTable {
    private static final String GAP = "  ";
    private static final int MIN_TEXT = 12;

    private final List<List<String>> rows = new ArrayList<>();
    private final BitSet rightAligned = new BitSet();
    private final int[] widths;
    private int favoured = -1;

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

    /** Shortens the first column of the rows so far to that width, however much room there is. */
    public TextTable narrowFirst(int most) {
        widths[0] = Math.min(widths[0], most);
        return this;
    }

    /** Where room is short, this column stays twice as wide as the others. */
    public TextTable favour(int column) {
        favoured = column;
        return this;
    }

    /** Removes and returns the lines added so far. Later lines keep to the same columns where they fit. */
    public List<String> takeLines() {
        return takeLines(0);
    }

    /** The same within that many columns, or 0 for any. The widest text is shortened first, then the last columns are dropped. */
    public List<String> takeLines(int room) {
        int[] fitted = fit(room == 0 ? Integer.MAX_VALUE : room);
        List<Map<String, String>> shortened = IntStream.range(0, fitted.length)
                .mapToObj(i -> fitted[i] == widths[i] && i > 0
                        ? Map.<String, String>of()
                        : Abbreviations.ofAll(column(i), fitted[i]))
                .toList();
        List<String> lines = new ArrayList<>();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < Math.min(row.size(), fitted.length); i++) {
                String cell = shortened.get(i).getOrDefault(row.get(i), row.get(i));
                String padding = " ".repeat(fitted[i] - width(cell));
                line.append(i == 0 ? "" : GAP).append(rightAligned.get(i) ? padding + cell : cell + padding);
            }
            lines.add(line.toString().stripTrailing());
        }
        if (fitted.length < widths.length) {
            lines.add(
                    "... and " + Units.count(widths.length - fitted.length, "column") + " for which there is no room");
        }
        rows.clear();
        return lines;
    }

    private List<String> column(int index) {
        return rows.stream()
                .filter(row -> index < row.size())
                .map(row -> row.get(index))
                .toList();
    }

    private int[] fit(int room) {
        int count = widths.length;
        IntUnaryOperator least = i -> rightAligned.get(i) ? widths[i] : Math.min(widths[i], MIN_TEXT);
        while (count > 1 && IntStream.range(0, count).map(least).sum() + GAP.length() * (count - 1) > room) {
            count--;
        }
        int[] fitted = Arrays.copyOf(widths, count);
        for (long over = Arrays.stream(fitted).asLongStream().sum() + (long) GAP.length() * (count - 1) - room;
                over > 0;
                over--) {
            int widest = IntStream.range(0, count)
                    .filter(i -> !rightAligned.get(i))
                    .boxed()
                    .max(Comparator.comparingInt(
                            i -> fitted[i] <= MIN_TEXT ? 0 : i == favoured ? fitted[i] : 2 * fitted[i] - 1))
                    .orElse(-1);
            if (widest < 0 || fitted[widest] <= MIN_TEXT) {
                break;
            }
            fitted[widest]--;
        }
        return fitted;
    }

    /** Whether every column fits whole in that many columns, or 0 for any. */
    boolean fits(int room) {
        return room == 0 || Arrays.equals(fit(room), widths);
    }

    /** A table in which the last column runs on over further rows so as to fit. */
    public TextTable wrapLast(int room) {
        int last = widths.length - 1;
        int left = room == 0
                ? Integer.MAX_VALUE
                : room - Arrays.stream(widths, 0, last).sum() - GAP.length() * last;
        TextTable wrapped = new TextTable(rows.get(0), rightAligned::get);
        for (List<String> row : rows.subList(1, rows.size())) {
            String[] cells = row.toArray(String[]::new);
            for (String line : wrap(row.get(last), left)) {
                cells[last] = line;
                wrapped.add(cells);
                Arrays.fill(cells, "");
            }
        }
        return wrapped;
    }

    /** Breaks text between words. A word longer than the room stays whole. */
    public static List<String> wrap(String text, int room) {
        List<String> lines = new ArrayList<>();
        String rest = text;
        for (int space = rest.lastIndexOf(' ', room);
                rest.length() > room && space > 0;
                space = rest.lastIndexOf(' ', room)) {
            lines.add(rest.substring(0, space));
            rest = rest.substring(space + 1);
        }
        lines.add(rest);
        return lines;
    }

    public int pendingRows() {
        return rows.size();
    }
}
