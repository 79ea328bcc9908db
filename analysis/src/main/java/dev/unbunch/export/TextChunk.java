package dev.unbunch.export;

import static java.util.Objects.requireNonNull;

import dev.unbunch.table.RowBatch;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.jspecify.annotations.Nullable;

/** Text, through a dictionary. */
final class TextChunk extends ColumnChunk {
    /** A power of two. */
    private static final int RECENT = 64;

    private final Map<String, Integer> known = new HashMap<>();

    /** Most cells are names, of which the decoder keeps one instance. Those are found here without being compared. */
    private final @Nullable String[] recent = new String[RECENT];

    private final short[] recentIndexes = new short[RECENT];
    private ByteBuffer words = PageBuffers.allocate(0);
    private short[] indexes = {};

    TextChunk(ColumnDescriptor descriptor) {
        super(descriptor);
    }

    @Override
    void reserve(int values) {
        indexes = values <= indexes.length ? indexes : Arrays.copyOf(indexes, grown(values));
    }

    @Override
    @SuppressWarnings({"ReferenceEquality", "StringEquality"})
    void append(RowBatch batch, int column, int from, int to) {
        String last = null;
        short index = 0;
        for (int row = from; row < to; row++) {
            String text = batch.text(column, row);
            if (text != last) {
                int slot = text.hashCode() & (RECENT - 1);
                if (recent[slot] != text) {
                    recent[slot] = text;
                    recentIndexes[slot] = (short) indexOf(text);
                }
                last = text;
                index = recentIndexes[slot];
            }
            indexes[count + row - from] = index;
        }
    }

    private int indexOf(String text) {
        Integer index = known.get(text);
        if (index != null) {
            return index;
        }
        known.put(text, known.size());
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        if (words.remaining() < Integer.BYTES + bytes.length) {
            words = PageBuffers.allocate(2 * (words.capacity() + bytes.length + Integer.BYTES))
                    .put(words.flip());
        }
        words.putInt(bytes.length).put(bytes);
        return known.size() - 1;
    }

    @Override
    Dictionary dictionary() {
        return new Dictionary(words, known.size());
    }

    @Override
    void putValues(ByteBuffer page, @Nullable Dictionary dictionary) {
        int bytes = startIndexes(page, requireNonNull(dictionary));
        if (bytes == 1) {
            for (int i = 0; i < count; i++) {
                page.put((byte) indexes[i]);
            }
        } else if (bytes == 2) {
            page.asShortBuffer().put(indexes, 0, count);
            page.position(page.position() + count * Short.BYTES);
        }
        endIndexes(page, bytes);
    }

    @Override
    void clear() {
        known.clear();
        Arrays.fill(recent, null);
        words = PageBuffers.allocate(0);
    }
}
