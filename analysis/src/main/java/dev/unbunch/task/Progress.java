package dev.unbunch.task;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Is told how far the reading of one session has come. */
public interface Progress extends AutoCloseable {
    /** That many more bytes were read. Throwing {@link CancelledException} from here ends the work. */
    void advance(long bytes);

    /** The reading is over. This may be called more than once. */
    @Override
    default void close() {}

    /** A stream whose bytes count as progress. */
    default InputStream counting(InputStream stream) {
        return new FilterInputStream(stream) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int read = in.read(bytes, offset, length);
                advance(Math.max(0, read));
                return read;
            }
        };
    }
}
