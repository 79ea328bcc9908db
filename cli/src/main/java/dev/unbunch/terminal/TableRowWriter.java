package dev.unbunch.terminal;

import static java.util.Objects.requireNonNull;

import dev.unbunch.text.CsvRowWriter;
import dev.unbunch.text.RowWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows as an aligned table. Columns are measured a page at a time, so any number of rows streams. */
public final class TableRowWriter implements RowWriter {
    private static final int PAGE = 1000;
    private static final List<String> BULKY = List.of("session", "timestamp", "time_ns");

    private final Writer out;
    private final TextTable table;

    /** The result of EXPLAIN is a drawing, whose line breaks are meant. */
    private final boolean plan;

    private final List<String> names;
    private final List<Integer> order;
    private final int width;
    private String[] latest = new String[0];
    private long count;

    /** {@code width} is the columns to fit, or 0 for no limit. */
    public TableRowWriter(Writer out, List<String> names, IntPredicate numeric, int width) {
        // SELECT * never fits, and these would take the room of the columns that tell the rows apart.
        boolean star = width > 0 && names.containsAll(BULKY);
        order = IntStream.range(0, names.size())
                .boxed()
                .sorted(Comparator.comparing(i -> star && BULKY.contains(names.get(i))))
                .toList();
        this.names = order.stream().map(names::get).toList();
        this.width = width;
        this.out = out;
        table = new TextTable(this.names, i -> numeric.test(order.get(i)));
        plan = names.equals(List.of("explain_key", "explain_value"));
    }

    @Override
    public void write(@Nullable Object[] row) throws IOException {
        if (plan) {
            String.valueOf(row[1]).lines().forEach(line -> table.add("", line));
            return;
        }
        latest = order.stream()
                .map(i -> row[i] == null ? "NULL" : CsvRowWriter.text(requireNonNull(row[i])))
                .toArray(String[]::new);
        table.add(latest);
        count++;
        if (table.pendingRows() >= PAGE) {
            print(table);
        }
    }

    @Override
    public void close() throws IOException {
        if (count != 1 || table.fits(width)) {
            print(table);
            return;
        }
        // One row that is too wide reads better downwards.
        TextTable upright = new TextTable("Column", "Value");
        IntStream.range(0, latest.length).forEach(i -> upright.add(names.get(i), latest[i]));
        print(upright);
    }

    private void print(TextTable rows) throws IOException {
        for (String line : rows.takeLines(width)) {
            out.append(line).append('\n');
        }
        out.flush();
    }
}
