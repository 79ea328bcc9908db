package dev.unbunch.text;

import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Rows as an aligned table. Columns are measured a page at a time, so any number of rows streams. */
public final class TableRowWriter implements RowWriter {
    private static final int PAGE = 1000;

    private final Writer out;
    private final TextTable table;

    /** The result of EXPLAIN is a drawing, whose line breaks are meant. */
    private final boolean plan;

    public TableRowWriter(Writer out, List<String> names, IntPredicate numeric) {
        this.out = out;
        table = new TextTable(names, numeric);
        plan = names.equals(List.of("explain_key", "explain_value"));
    }

    @Override
    public void write(@Nullable Object[] row) throws IOException {
        if (plan) {
            String.valueOf(row[1]).lines().forEach(line -> table.add("", line));
            return;
        }
        table.add(Arrays.stream(row)
                .map(cell -> cell == null ? "NULL" : CsvRowWriter.text(cell))
                .toArray(String[]::new));
        if (table.pendingRows() >= PAGE) {
            close();
        }
    }

    @Override
    public void close() throws IOException {
        for (String line : table.takeLines()) {
            out.append(line).append('\n');
        }
        out.flush();
    }
}
