package dev.unbunch.table;

import dev.unbunch.merge.Merger;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;

/** The batch of each table that one thread is filling. */
final class OpenBatches implements Merger.Buffer {
    private final IdentityHashMap<Table<?>, RowBatch> open = new IdentityHashMap<>();
    private final RowBatch.Pool pool;
    private final Consumer<RowBatch> out;

    OpenBatches(RowBatch.Pool pool, Consumer<RowBatch> out) {
        this.pool = pool;
        this.out = out;
    }

    <T> void add(Table<T> table, Row<T> row) {
        RowBatch batch = open.get(table);
        if (batch == null) {
            batch = pool.take(table);
            open.put(table, batch);
        }
        table.append(row, batch);
        if (batch.isFull()) {
            flush(table);
        }
    }

    void flush(Table<?> table) {
        RowBatch batch = open.remove(table);
        if (batch != null) {
            out.accept(batch);
        }
    }

    @Override
    public void flush() {
        List.copyOf(open.keySet()).forEach(this::flush);
    }
}
