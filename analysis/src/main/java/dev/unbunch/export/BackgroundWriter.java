package dev.unbunch.export;

import dev.unbunch.table.BatchWriter;
import dev.unbunch.table.RowBatch;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Encodes and writes rows on a second thread while decoding goes on. One thread serves all tables of a session. */
final class BackgroundWriter implements BatchWriter, Closeable {
    /** The thread is woken once for batches of this many bytes. */
    private static final int BYTES_A_TASK = 1 << 20;

    private static final int MAX_WAITING_TASKS = 8;

    private final ExecutorService thread = Executors.newSingleThreadExecutor(work -> {
        Thread writer = new Thread(work, "table writer");
        writer.setDaemon(true);
        return writer;
    });
    private final Deque<Future<?>> waiting = new ArrayDeque<>();
    private final BatchWriter target;
    private final List<RowBatch> gathered = new ArrayList<>();
    private long gatheredBytes;

    BackgroundWriter(BatchWriter target) {
        this.target = target;
    }

    @Override
    public void write(RowBatch batch) throws IOException {
        gathered.add(batch);
        gatheredBytes += batch.weight();
        if (gatheredBytes >= BYTES_A_TASK) {
            handOver();
            awaitAllBut(MAX_WAITING_TASKS);
        }
    }

    private void handOver() {
        List<RowBatch> batches = List.copyOf(gathered);
        gathered.clear();
        gatheredBytes = 0;
        waiting.add(thread.submit(() -> {
            for (RowBatch batch : batches) {
                target.write(batch);
            }
            return null;
        }));
    }

    private void awaitAllBut(int tasks) throws IOException {
        try {
            while (waiting.size() > tasks) {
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

    /** Returns once the thread has stopped, even after a failure, since the caller goes on to close what it writes to. */
    @Override
    public void close() throws IOException {
        try {
            handOver();
            awaitAllBut(0);
        } finally {
            waiting.forEach(task -> task.cancel(false));
            CompletableFuture.runAsync(thread::shutdown, thread).join();
        }
    }
}
