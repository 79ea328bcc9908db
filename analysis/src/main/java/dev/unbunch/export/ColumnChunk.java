package dev.unbunch.export;

import dev.unbunch.table.Column;
import dev.unbunch.table.RowBatch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;

/** One column of a row group, as one zstd page. This class keeps which cells are null, and a subclass the others. */
abstract sealed class ColumnChunk permits FlagChunk, NumberChunk, TextChunk {
    /** The values that a page's indexes stand for, in the plain encoding. */
    record Dictionary(ByteBuffer filled, int size) {}

    /** Room for the headers of a page's runs, and for filling up the last group of eight values. */
    private static final int SLACK_BYTES = 64;

    private final ColumnDescriptor descriptor;
    private final BitSet nulls = new BitSet();
    private int rows;

    /** How many of its cells are not null. */
    int count;

    ColumnChunk(ColumnDescriptor descriptor) {
        this.descriptor = descriptor;
    }

    static ColumnChunk of(ColumnDescriptor descriptor, Column.Type type) {
        return switch (type) {
            case BOOLEAN -> new FlagChunk(descriptor);
            case TEXT -> new TextChunk(descriptor);
            case INTEGER, LONG, DOUBLE, TIMESTAMP -> new NumberChunk(descriptor, type);
        };
    }

    /** Makes room for that many values in all. */
    abstract void reserve(int values);

    /** Keeps cells that are not null, from the index {@link #count} on. */
    abstract void append(RowBatch batch, int column, int from, int to);

    /** Null if the values are written as they are. */
    abstract @Nullable Dictionary dictionary();

    /** Puts the values, or their indexes if there is a dictionary. It is called only if there are any. */
    abstract void putValues(ByteBuffer page, @Nullable Dictionary dictionary);

    /** Adds the bounds by which a query skips row groups. */
    void bound(Statistics<?> statistics) {}

    abstract void clear();

    /** Adds a column's cells from one row up to another. */
    final void add(RowBatch batch, int column, int from, int to) {
        if (batch.nullCount(column) == batch.size()) {
            nulls.set(rows, rows + to - from);
        } else {
            reserve(count + to - from);
            for (int start = from; start < to; ) {
                int end = batch.nullCount(column) == 0 ? to : endOfRun(batch, column, start, to);
                if (batch.isNull(column, start)) {
                    nulls.set(rows + start - from, rows + end - from);
                } else {
                    append(batch, column, start, end);
                    count += end - start;
                }
                start = end;
            }
        }
        rows += to - from;
    }

    /** Where the cells stop being all null, or all not null. */
    private static int endOfRun(RowBatch batch, int column, int start, int to) {
        boolean isNull = batch.isNull(column, start);
        int end = start + 1;
        while (end < to && batch.isNull(column, end) == isNull) {
            end++;
        }
        return end;
    }

    /** The length to which an array grows: few tables fill a row group. */
    static int grown(int values) {
        return Math.min(ParquetTableWriter.ROWS_A_GROUP, Integer.highestOneBit(values) * 2);
    }

    /** Writes the cells, and forgets them. */
    final void writeTo(ParquetFileWriter file, PageBuffers buffers) throws IOException {
        file.startColumn(descriptor, rows, CompressionCodecName.ZSTD);
        Dictionary dictionary = count == 0 ? null : dictionary();
        if (dictionary != null) {
            file.writeDictionaryPage(new DictionaryPage(
                    buffers.compress(dictionary.filled),
                    dictionary.filled.position(),
                    dictionary.size,
                    Encoding.PLAIN));
        }
        Statistics<?> statistics = Statistics.createStats(descriptor.getPrimitiveType());
        statistics.incrementNumNulls(rows - count);
        ByteBuffer page = buffers.page(rows / Byte.SIZE + count * Long.BYTES + SLACK_BYTES);
        putLevels(page);
        if (count > 0) {
            putValues(page, dictionary);
            bound(statistics);
        }
        file.writeDataPage(
                rows,
                page.position(),
                buffers.compress(page),
                statistics,
                rows,
                Encoding.RLE,
                Encoding.RLE,
                dictionary != null ? Encoding.RLE_DICTIONARY : Encoding.PLAIN);
        file.endColumn();
        clear();
        nulls.clear();
        rows = 0;
        count = 0;
    }

    /** The definition levels, after their length: a bit for each cell, which is set unless it is null. */
    private void putLevels(ByteBuffer page) {
        page.position(Integer.BYTES);
        if (count == 0 || count == rows) {
            putRepeated(page, rows, count == 0 ? 0 : 1);
        } else {
            nulls.flip(0, rows);
            putBits(startPacked(page, rows), nulls, rows);
        }
        page.putInt(0, page.position() - Integer.BYTES);
    }

    static void putBits(ByteBuffer page, BitSet bits, int length) {
        page.put(Arrays.copyOf(bits.toByteArray(), (length + 7) / Byte.SIZE));
    }

    /**
     * Starts the indexes into a dictionary, and returns the bytes that each then takes: none if all are 0. Whole bytes
     * suit zstd better than the fewest bits would. {@link #endIndexes} follows them.
     */
    final int startIndexes(ByteBuffer page, Dictionary dictionary) {
        if (dictionary.size == 1) {
            putRepeated(page.put((byte) 1), count, 0);
            return 0;
        }
        int bytes = dictionary.size <= 1 << Byte.SIZE ? 1 : 2;
        startPacked(page.put((byte) (bytes * Byte.SIZE)), count);
        return bytes;
    }

    /** Fills up the last group of eight. */
    final void endIndexes(ByteBuffer page, int bytes) {
        page.put(new byte[(-count & 7) * bytes]);
    }

    /** A run of the format's hybrid encoding that repeats one value of up to eight bits. */
    private static void putRepeated(ByteBuffer page, int length, int value) {
        putVarint(page, 2 * length).put((byte) value);
    }

    /** Starts a bit-packed run of the hybrid encoding. Its length is in groups of eight values. */
    private static ByteBuffer startPacked(ByteBuffer page, int length) {
        return putVarint(page, (length + 7) / 8 * 2 + 1);
    }

    private static ByteBuffer putVarint(ByteBuffer page, int value) {
        int rest = value;
        for (; rest > 0x7F; rest >>>= 7) {
            page.put((byte) (rest | 0x80));
        }
        return page.put((byte) rest);
    }
}
