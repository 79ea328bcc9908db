package dev.unbunch.text;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Receives the rows of one table or query. A cell is null, a boolean, a number, text, an instant, a list or a map. */
public interface RowWriter extends Closeable {
    void write(@Nullable Object[] row) throws IOException;

    @Override
    default void close() throws IOException {}
}
