package dev.unbunch.export;

import dev.unbunch.table.Column;
import dev.unbunch.table.RowBatch;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.statistics.Statistics;
import org.jspecify.annotations.Nullable;

/** Numbers and times. Those that lie close together are written as a byte each, which leaves less to compress. */
final class NumberChunk extends ColumnChunk {
    private final Column.Type type;
    private long[] values = {};

    /** Of a double, these bound its bits. */
    private long min = Long.MAX_VALUE;

    private long max = Long.MIN_VALUE;

    NumberChunk(ColumnDescriptor descriptor, Column.Type type) {
        super(descriptor);
        this.type = type;
    }

    @Override
    void reserve(int size) {
        values = size <= values.length ? values : Arrays.copyOf(values, grown(size));
    }

    @Override
    void append(RowBatch batch, int column, int from, int to) {
        long least = min;
        long most = max;
        for (int row = from; row < to; row++) {
            long value = batch.number(column, row);
            values[count + row - from] = value;
            least = Math.min(least, value);
            most = Math.max(most, value);
        }
        min = least;
        max = most;
    }

    /** Every number from the least to the greatest, so that an index is a subtraction. */
    @Override
    @Nullable
    Dictionary dictionary() {
        if (Long.compareUnsigned(max - min, Math.min(1 << Byte.SIZE, count / 2)) >= 0) {
            return null;
        }
        long[] range = new long[(int) (max - min) + 1];
        Arrays.setAll(range, index -> min + index);
        ByteBuffer plain = PageBuffers.allocate(range.length * Long.BYTES);
        putPlain(plain, range, range.length);
        return new Dictionary(plain, range.length);
    }

    @Override
    void putValues(ByteBuffer page, @Nullable Dictionary dictionary) {
        if (dictionary == null) {
            putPlain(page, values, count);
        } else if (startIndexes(page, dictionary) > 0) {
            for (int i = 0; i < count; i++) {
                page.put((byte) (values[i] - min));
            }
            endIndexes(page, 1);
        }
    }

    private void putPlain(ByteBuffer page, long[] numbers, int length) {
        if (type == Column.Type.INTEGER) {
            for (int i = 0; i < length; i++) {
                page.putInt((int) numbers[i]);
            }
        } else {
            page.asLongBuffer().put(numbers, 0, length);
            page.position(page.position() + length * Long.BYTES);
        }
    }

    @Override
    void bound(Statistics<?> statistics) {
        if (type == Column.Type.DOUBLE) {
            boundReals(statistics);
        } else if (type == Column.Type.INTEGER) {
            statistics.updateStats((int) min);
            statistics.updateStats((int) max);
        } else {
            statistics.updateStats(min);
            statistics.updateStats(max);
        }
    }

    private void boundReals(Statistics<?> statistics) {
        double least = Double.longBitsToDouble(min);
        double most = Double.longBitsToDouble(max);
        // Doubles without a sign sort as their bits do, with NaN last.
        for (int i = 0; min < 0 && i < count; i++) {
            least = Math.min(least, Double.longBitsToDouble(values[i]));
            most = Math.max(most, Double.longBitsToDouble(values[i]));
        }
        // Readers disagree on where NaN sorts, so a chunk that holds one has no bounds.
        if (!Double.isNaN(most)) {
            statistics.updateStats(least);
            statistics.updateStats(most);
        }
    }

    @Override
    void clear() {
        min = Long.MAX_VALUE;
        max = Long.MIN_VALUE;
    }
}
