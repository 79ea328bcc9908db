package dev.unbunch.table;

import dev.unbunch.text.RowWriter;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Receives a session's rows, of any table. Where one batch ends and the next begins depends on the threads. */
public interface BatchWriter {
    /** The batch is then the writer's, which {@linkplain RowBatch#recycle recycles} it once it is done with it. */
    void write(RowBatch batch) throws IOException;

    /** Takes one table's rows one at a time. Closing it writes the last batch. */
    default RowWriter rowsOf(Table<?> table) {
        RowBatch.Pool pool = new RowBatch.Pool();
        return new RowWriter() {
            private RowBatch batch = pool.take(table);

            @Override
            public void write(@Nullable Object[] row) throws IOException {
                batch.add(row);
                if (batch.isFull()) {
                    handOver();
                }
            }

            private void handOver() throws IOException {
                RowBatch full = batch;
                batch = pool.take(table);
                BatchWriter.this.write(full);
            }

            @Override
            public void close() throws IOException {
                handOver();
            }
        };
    }
}
