package dev.unbunch.export;

import dev.unbunch.table.Column;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;

/** One column of a row group, as one zstd page: numbers plain, and text through a dictionary. */
final class ColumnChunk {

    private final ColumnDescriptor descriptor;
    private final Column.Type type;
    private final byte[] present = new byte[ParquetRowWriter.ROWS_A_GROUP / Byte.SIZE];
    private final Map<String, Integer> dictionary = new HashMap<>();
    private ByteBuffer words = buffer(0);
    private long[] values = new long[16];
    private int count;
    private @Nullable Object lastCell;
    private long lastValue;

    ColumnChunk(ColumnDescriptor descriptor, Column.Type type) {
        this.descriptor = descriptor;
        this.type = type;
    }

    private static ByteBuffer buffer(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Adds one cell of each row. Returns the bytes of text that the chunk holds. */
    int add(int firstRow, List<@Nullable Object[]> block, int column) {
        if (count + block.size() > values.length) {
            values = Arrays.copyOf(values, Math.min(ParquetRowWriter.ROWS_A_GROUP, 4 * (count + block.size())));
        }
        for (int i = 0; i < block.size(); i++) {
            Object cell = block.get(i)[column];
            if (cell != null) {
                int row = firstRow + i;
                present[row >>> 3] |= (byte) (1 << (row & 7));
                // Neighbouring rows often hold the same object, whose value need not be worked out again.
                lastValue = isSame(cell, lastCell) ? lastValue : valueOf(cell);
                lastCell = cell;
                values[count++] = lastValue;
            }
        }
        return words.position();
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean isSame(Object cell, @Nullable Object other) {
        return cell == other;
    }

    private long valueOf(Object cell) {
        return switch (type) {
            case BOOLEAN -> (Boolean) cell ? 1 : 0;
            case INTEGER, LONG ->
                cell instanceof Integer small ? small : cell instanceof Long wide ? wide : ((Number) cell).longValue();
            case DOUBLE -> Double.doubleToRawLongBits(((Number) cell).doubleValue());
            case TIMESTAMP -> micros((Instant) cell);
            case TEXT -> indexOf(cell.toString());
        };
    }

    private int indexOf(String text) {
        Integer known = dictionary.get(text);
        if (known != null) {
            return known;
        }
        dictionary.put(text, dictionary.size());
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        if (words.remaining() < Integer.BYTES + bytes.length) {
            words = buffer(2 * (words.capacity() + bytes.length + Integer.BYTES))
                    .put(words.flip());
        }
        words.putInt(bytes.length).put(bytes);
        return dictionary.size() - 1;
    }

    void writeTo(ParquetFileWriter file, int rows, PageBuffers buffers) throws IOException {
        boolean indexed = type == Column.Type.TEXT && count > 0;
        file.startColumn(descriptor, rows, CompressionCodecName.ZSTD);
        if (indexed) {
            file.writeDictionaryPage(
                    new DictionaryPage(buffers.compress(words), words.position(), dictionary.size(), Encoding.PLAIN));
        }
        int levelBytes = (rows + 7) / Byte.SIZE;
        ByteBuffer page = buffers.page(levelBytes + (count + Byte.SIZE) * (indexed ? Short.BYTES : Long.BYTES) + 32);
        putRunHeader(page.position(Integer.BYTES), rows).put(present, 0, levelBytes);
        page.putInt(0, page.position() - Integer.BYTES);
        putValues(page);
        file.writeDataPage(
                rows,
                page.position(),
                buffers.compress(page),
                statistics(rows),
                rows,
                Encoding.RLE,
                Encoding.RLE,
                indexed ? Encoding.RLE_DICTIONARY : Encoding.PLAIN);
        file.endColumn();
        Arrays.fill(present, (byte) 0);
        dictionary.clear();
        words = buffer(0);
        lastCell = null;
        count = 0;
    }

    /** Starts one bit-packed run of the format's hybrid encoding. Its length is in groups of eight values. */
    private static ByteBuffer putRunHeader(ByteBuffer page, int length) {
        int header = (length + 7) / 8 * 2 + 1;
        for (; header > 0x7F; header >>>= 7) {
            page.put((byte) (header | 0x80));
        }
        return page.put((byte) header);
    }

    private void putValues(ByteBuffer page) {
        switch (type) {
            case BOOLEAN -> {
                byte[] bits = new byte[(count + 7) / Byte.SIZE];
                for (int i = 0; i < count; i++) {
                    bits[i >>> 3] |= (byte) (values[i] << (i & 7));
                }
                page.put(bits);
            }
            case INTEGER -> {
                for (int i = 0; i < count; i++) {
                    page.putInt((int) values[i]);
                }
            }
            case TEXT -> {
                if (count > 0) {
                    putRunHeader(page.put((byte) Short.SIZE), count);
                }
                for (int i = 0; i < count || i % Byte.SIZE != 0; i++) {
                    page.putShort(i < count ? (short) values[i] : 0);
                }
            }
            case LONG, DOUBLE, TIMESTAMP -> {
                page.asLongBuffer().put(values, 0, count);
                page.position(page.position() + count * Long.BYTES);
            }
        }
    }

    /** The bounds of numbers and times, by which a query skips row groups. */
    private Statistics<?> statistics(int rows) {
        Statistics<?> statistics = Statistics.createStats(descriptor.getPrimitiveType());
        statistics.incrementNumNulls(rows - count);
        if (count > 0 && type == Column.Type.DOUBLE) {
            boundReals(statistics);
        } else if (count > 0 && type != Column.Type.TEXT && type != Column.Type.BOOLEAN) {
            boundIntegers(statistics);
        }
        return statistics;
    }

    private void boundIntegers(Statistics<?> statistics) {
        long min = values[0];
        long max = min;
        for (int i = 1; i < count; i++) {
            min = Math.min(min, values[i]);
            max = Math.max(max, values[i]);
        }
        for (long bound : new long[] {min, max}) {
            if (type == Column.Type.INTEGER) {
                statistics.updateStats((int) bound);
            } else {
                statistics.updateStats(bound);
            }
        }
    }

    private void boundReals(Statistics<?> statistics) {
        double min = Double.POSITIVE_INFINITY;
        double max = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < count; i++) {
            min = Math.min(min, Double.longBitsToDouble(values[i]));
            max = Math.max(max, Double.longBitsToDouble(values[i]));
        }
        // Readers disagree on where NaN sorts, so a chunk that holds one has no bounds.
        if (!Double.isNaN(min)) {
            statistics.updateStats(min);
            statistics.updateStats(max);
        }
    }

    private static long micros(Instant time) {
        return time.getEpochSecond() * 1_000_000 + time.getNano() / 1000;
    }
}
