package dev.unbunch.export;

import dev.unbunch.text.RowWriter;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Encodes and writes rows on a second thread while decoding goes on. One thread serves all tables of a session. */
final class BackgroundWriter implements Closeable {
    /** A block is small enough to stay in the processor's cache while each of its columns is encoded. */
    static final int ROWS_A_BLOCK = 512;

    private static final int CHARACTERS_A_BLOCK = 1 << 18;
    private static final int MAX_WAITING_BLOCKS = 32;

    private final ExecutorService thread = Executors.newSingleThreadExecutor(work -> {
        Thread writer = new Thread(work, "table writer");
        writer.setDaemon(true);
        return writer;
    });
    private final Deque<Future<?>> waiting = new ArrayDeque<>();

    /** A writer that passes its rows on to {@code target}. Closing it closes that too. */
    RowWriter before(RowWriter target) {
        return new RowWriter() {
            private List<@Nullable Object[]> block = new ArrayList<>();
            private long characters;

            @Override
            public void write(@Nullable Object[] row) throws IOException {
                write(row, RowWriter.textLength(row));
            }

            @Override
            public void write(@Nullable Object[] row, long textLength) throws IOException {
                block.add(row);
                characters += textLength;
                if (block.size() == ROWS_A_BLOCK || characters > CHARACTERS_A_BLOCK) {
                    handOver();
                }
            }

            private void handOver() throws IOException {
                List<@Nullable Object[]> full = block;
                block = new ArrayList<>(ROWS_A_BLOCK);
                characters = 0;
                waiting.add(thread.submit(() -> {
                    target.writeAll(full);
                    return null;
                }));
                awaitAllBut(MAX_WAITING_BLOCKS);
            }

            @Override
            public void close() throws IOException {
                handOver();
                awaitAllBut(0);
                target.close();
            }
        };
    }

    private void awaitAllBut(int blocks) throws IOException {
        try {
            while (waiting.size() > blocks) {
                waiting.remove().get();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("writing was interrupted", e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
        }
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
