package dev.unbunch.text;

import com.fasterxml.jackson.core.JsonGenerator;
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

    private final JsonGenerator json;
    private final List<String> names;
    private final Shape shape;
    private boolean empty = true;

    public JsonRowWriter(Writer out, List<String> names, Shape shape) throws IOException {
        json = Json.generator(out);
        this.names = names;
        this.shape = shape;
    }

    @Override
    public void write(@Nullable Object[] row) throws IOException {
        if (shape == Shape.ARRAY) {
            json.writeRaw(empty ? "[\n" : ",\n");
        }
        empty = false;
        json.writeStartObject();
        for (int i = 0; i < row.length; i++) {
            json.writeFieldName(names.get(i));
            Json.write(json, row[i]);
        }
        json.writeEndObject();
        if (shape == Shape.LINES) {
            json.writeRaw('\n');
        }
    }

    @Override
    public void close() throws IOException {
        if (shape == Shape.ARRAY) {
            json.writeRaw(empty ? "[]\n" : "\n]\n");
        }
        json.close();
    }
}
