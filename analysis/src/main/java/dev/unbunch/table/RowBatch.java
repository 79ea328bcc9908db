package dev.unbunch.table;

import static java.util.Objects.requireNonNull;

import dev.unbunch.text.RowWriter;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some hundred rows of one table, column by column. Any cell but text is held as a {@code long}: a boolean as 0 or 1, a
 * double as its bits, and a timestamp as microseconds.
 */
public final class RowBatch {
    /** Few enough to stay in the processor's cache. Not a power of two, or the columns would compete for its lines. */
    private static final int CELLS = 8000;

    private static final int CELL_BYTES = Long.BYTES + Integer.BYTES + 1;
    private static final int MAX_CHARACTERS = 1 << 18;

    /** Batches that have been written, for any table and any thread to fill again. */
    static final class Pool {
        private final Deque<RowBatch> spare = new ArrayDeque<>();

        synchronized RowBatch take(Table<?> table) {
            return spare.isEmpty()
                    ? new RowBatch(this, table, CELLS)
                    : spare.pop().shapeFor(table);
        }

        private synchronized void put(RowBatch batch) {
            spare.push(batch);
        }
    }

    private final @Nullable Pool pool;
    private final long[] numbers;
    private final @Nullable String[] texts;
    private final boolean[] nulls;

    private Table<?> table;
    private List<Column> columns = List.of();
    private int[] nullCounts = {};

    /** The characters of text before each row, and after the last. */
    private long[] charactersBefore = {};

    private long characters;
    private int capacity;
    private int size;

    /** The column whose cell comes next. */
    private int next;

    private RowBatch(@Nullable Pool pool, Table<?> table, int cells) {
        this.pool = pool;
        this.table = table;
        numbers = new long[cells];
        texts = new String[cells];
        nulls = new boolean[cells];
        shapeFor(table);
    }

    static RowBatch ofOneRow(Table<?> table) {
        return new RowBatch(null, table, table.columns().size());
    }

    private RowBatch shapeFor(Table<?> next) {
        table = next;
        columns = next.columns();
        capacity = numbers.length / columns.size();
        nullCounts = new int[columns.size()];
        charactersBefore = charactersBefore.length > capacity ? charactersBefore : new long[capacity + 1];
        characters = 0;
        size = 0;
        return this;
    }

    /** Gives it back to its pool. It must not be used after that. */
    public void recycle() {
        for (int column = 0; column < nullCounts.length; column++) {
            int start = column * capacity;
            if (nullCounts[column] > 0) {
                Arrays.fill(nulls, start, start + size, false);
            }
            if (columns.get(column).type() == Column.Type.TEXT) {
                Arrays.fill(texts, start, start + size, null);
            }
        }
        requireNonNull(pool).put(this);
    }

    boolean isNextBlank() {
        return table.isBlank(next);
    }

    /** Puts the next cell of the row that is being added. */
    void putNumber(long value, boolean isNull) {
        if (isNull) {
            putNull();
        } else {
            numbers[next++ * capacity + size] = value;
        }
    }

    /** The same for a column of text, which holds the value's string. */
    void putText(@Nullable Object value) {
        if (value == null) {
            putNull();
        } else {
            String text = value instanceof String string ? string : value.toString();
            texts[next++ * capacity + size] = text;
            characters += text.length();
        }
    }

    private void putNull() {
        nulls[next * capacity + size] = true;
        nullCounts[next++]++;
    }

    void endRow() {
        charactersBefore[++size] = characters;
        next = 0;
    }

    /** Adds a row as a {@link RowWriter} takes it. */
    void add(@Nullable Object[] row) {
        for (int column = 0; column < columns.size(); column++) {
            Object cell = row[column];
            if (cell == null) {
                putNull();
                continue;
            }
            switch (columns.get(column).type()) {
                case TEXT -> putText(cell);
                case BOOLEAN -> putNumber((Boolean) cell ? 1 : 0, false);
                case INTEGER, LONG -> putNumber(((Number) cell).longValue(), false);
                case DOUBLE -> putNumber(Double.doubleToRawLongBits(((Number) cell).doubleValue()), false);
                case TIMESTAMP -> putNumber(micros((Instant) cell), false);
            }
        }
        endRow();
    }

    private static long micros(Instant time) {
        return time.getEpochSecond() * 1_000_000 + time.getNano() / 1000;
    }

    boolean isFull() {
        return size == capacity || characters > MAX_CHARACTERS;
    }

    public Table<?> table() {
        return table;
    }

    public int size() {
        return size;
    }

    /** Roughly the bytes that it holds. */
    public long weight() {
        return (long) numbers.length * CELL_BYTES + characters;
    }

    /** The characters of text in the rows from one up to another. */
    public long characters(int from, int to) {
        return charactersBefore[to] - charactersBefore[from];
    }

    public int nullCount(int column) {
        return nullCounts[column];
    }

    public boolean isNull(int column, int row) {
        return nulls[column * capacity + row];
    }

    public long number(int column, int row) {
        return numbers[column * capacity + row];
    }

    public String text(int column, int row) {
        return requireNonNull(texts[column * capacity + row]);
    }

    public void writeTo(RowWriter writer) throws IOException {
        for (int row = 0; row < size; row++) {
            writer.write(row(row));
        }
    }

    @Nullable
    Object[] row(int row) {
        @Nullable Object[] cells = new Object[columns.size()];
        for (int column = 0; column < cells.length; column++) {
            cells[column] = isNull(column, row) ? null : boxed(column, row);
        }
        return cells;
    }

    private Object boxed(int column, int row) {
        long number = number(column, row);
        return switch (columns.get(column).type()) {
            case TEXT -> text(column, row);
            case BOOLEAN -> number != 0;
            case INTEGER -> (int) number;
            case LONG -> number;
            case DOUBLE -> Double.longBitsToDouble(number);
            case TIMESTAMP -> Instant.EPOCH.plus(number, ChronoUnit.MICROS);
        };
    }
}
