package dev.unbunch.text;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** RFC 4180 CSV in which no cell starts a spreadsheet formula. Null is an empty cell, and empty text is {@code ""}. */
public final class CsvRowWriter implements RowWriter {
    /** Text that gets an apostrophe in front. Text that looks guarded already gets one too, so that it can be undone. */
    public static final String FORMULA_START = "'*\\s*[=+@\\t\\r-]";

    private static final Pattern FORMULA = Pattern.compile(FORMULA_START);

    private final Writer out;
    private final boolean terminal;

    /** On a {@code terminal}, control characters are escaped too. Closing flushes {@code out} and leaves it open. */
    public CsvRowWriter(Writer out, List<String> names, boolean terminal) throws IOException {
        this.out = out;
        this.terminal = terminal;
        write(names.toArray());
    }

    @Override
    public void write(@Nullable Object[] row) throws IOException {
        for (int i = 0; i < row.length; i++) {
            if (i > 0) {
                out.write(',');
            }
            Object cell = row[i];
            if (cell != null) {
                out.write(cell instanceof Number || cell instanceof Boolean ? text(cell) : quoted(text(cell)));
            }
        }
        out.write('\n');
    }

    /** A cell as text. */
    public static String text(Object cell) {
        if (cell instanceof Double number) {
            return Decimals.append(new StringBuilder(), number).toString();
        }
        if (cell instanceof List || cell instanceof Map) {
            return Json.toText(cell);
        }
        return cell instanceof BigDecimal decimal ? decimal.toPlainString() : cell.toString();
    }

    private String quoted(String raw) {
        String text = terminal ? Escapes.visible(raw) : raw;
        boolean formula = !text.isEmpty()
                && !Character.isLetterOrDigit(text.charAt(0))
                && FORMULA.matcher(text).lookingAt();
        // Semicolons and tabs are quoted too: a spreadsheet that splits on them would find a new cell behind one.
        boolean plain =
                !formula && !text.isEmpty() && text.chars().noneMatch(c -> c == ',' || c == '"' || c == ';' || c < ' ');
        return plain ? text : '"' + (formula ? "'" : "") + text.replace("\"", "\"\"") + '"';
    }

    @Override
    public void close() throws IOException {
        out.flush();
    }
}
