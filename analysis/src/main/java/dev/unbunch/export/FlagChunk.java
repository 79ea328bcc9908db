package dev.unbunch.export;

import dev.unbunch.table.RowBatch;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.parquet.column.ColumnDescriptor;
import org.jspecify.annotations.Nullable;

/** Booleans, a bit each. */
final class FlagChunk extends ColumnChunk {
    private final byte[] bits = new byte[ParquetTableWriter.ROWS_A_GROUP / Byte.SIZE];

    FlagChunk(ColumnDescriptor descriptor) {
        super(descriptor);
    }

    @Override
    void reserve(int values) {}

    @Override
    void append(RowBatch batch, int column, int from, int to) {
        for (int row = from; row < to; row++) {
            if (batch.number(column, row) != 0) {
                int at = count + row - from;
                bits[at >>> 3] |= (byte) (1 << (at & 7));
            }
        }
    }

    @Override
    @Nullable
    Dictionary dictionary() {
        return null;
    }

    @Override
    void putValues(ByteBuffer page, @Nullable Dictionary dictionary) {
        page.put(bits, 0, (count + 7) / Byte.SIZE);
    }

    @Override
    void clear() {
        Arrays.fill(bits, (byte) 0);
    }
}
