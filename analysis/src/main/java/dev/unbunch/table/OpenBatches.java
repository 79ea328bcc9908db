package dev.unbunch.table;

import dev.unbunch.merge.Merger;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The batch of each table that one thread is filling. */
final class OpenBatches implements Merger.Buffer {
    private final IdentityHashMap<Table<?>, RowBatch> open = new IdentityHashMap<>();
    private final RowBatch.Pool pool;
    private final Consumer<RowBatch> out;

    private final Map<Table<?>, Table<?>> tables;
    private boolean isShardsOwn;

    /** {@code tables} gives each that is written, under its {@link Table#whole}. The rows of others are dropped. */
    OpenBatches(Map<Table<?>, Table<?>> tables, RowBatch.Pool pool, boolean isShardsOwn, Consumer<RowBatch> out) {
        this.tables = tables;
        this.pool = pool;
        this.isShardsOwn = isShardsOwn;
        this.out = out;
    }

    /** Whether they are those of a shard that is still at work, so that its connections need not ask for them again. */
    boolean isShardsOwn() {
        return isShardsOwn;
    }

    <T> void add(Table<T> table, Row<T> row) {
        RowBatch batch = open.get(table);
        if (batch == null) {
            Table<?> written = tables.get(table);
            if (written == null) {
                return;
            }
            batch = pool.take(written);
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
        isShardsOwn = false;
        List.copyOf(open.keySet()).forEach(this::flush);
    }
}
