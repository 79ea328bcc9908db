package dev.unbunch.text;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Receives the rows of one table or query. A cell is null, a boolean, a number, text, an instant, a list or a map. */
public interface RowWriter extends Closeable {
    void write(@Nullable Object[] row) throws IOException;

    /** For a caller that has worked out the row's {@link #textLength} already. */
    default void write(@Nullable Object[] row, long textLength) throws IOException {
        write(row);
    }

    default void writeAll(List<@Nullable Object[]> rows) throws IOException {
        for (@Nullable Object[] row : rows) {
            write(row);
        }
    }

    /** The characters in a row's cells, which can outweigh all else that it holds. */
    static long textLength(@Nullable Object[] row) {
        long length = 0;
        for (Object cell : row) {
            length += cell instanceof String text ? text.length() : 0;
        }
        return length;
    }

    @Override
    default void close() throws IOException {}
}
