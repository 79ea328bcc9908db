package dev.unbunch.text;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows as JSON objects, one to a line. Closing flushes the output and leaves it open. */
public final class JsonRowWriter implements RowWriter {
    /** Whether the lines stand alone, or form one array. */
    public enum Shape {
        LINES,
        ARRAY
    }

    private final Writer out;
    private final List<String> keys;
    private final Shape shape;
    private final StringBuilder line = new StringBuilder();
    private boolean empty = true;

    public JsonRowWriter(Writer out, List<String> names, Shape shape) {
        this.out = out;
        keys = names.stream().map(name -> Json.toText(name) + ':').toList();
        this.shape = shape;
    }

    @Override
    public void write(@Nullable Object[] row) throws IOException {
        line.setLength(0);
        if (shape == Shape.ARRAY) {
            line.append(empty ? "[\n" : ",\n");
        }
        empty = false;
        line.append('{');
        for (int i = 0; i < row.length; i++) {
            Json.append(line.append(i == 0 ? "" : ",").append(keys.get(i)), row[i]);
        }
        out.append(line.append(shape == Shape.LINES ? "}\n" : "}"));
    }

    @Override
    public void close() throws IOException {
        if (shape == Shape.ARRAY) {
            out.write(empty ? "[]\n" : "\n]\n");
        }
        out.flush();
    }
}
