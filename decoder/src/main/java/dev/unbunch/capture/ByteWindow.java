package dev.unbunch.capture;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A sliding window over a stream, in which a whole record can be looked at without copying it. */
final class ByteWindow implements Closeable {
    private static final int INITIAL_BYTES = 256 << 10;

    private final InputStream in;
    private ByteBuffer buffer = ByteBuffer.allocate(INITIAL_BYTES);
    private int start;
    private int end;
    private long position;
    private @Nullable String streamFault;

    ByteWindow(InputStream in) {
        this.in = in;
    }

    /** Brings {@code count} bytes into view. Returns false if the stream ends first. */
    boolean fill(int count) throws IOException {
        return end - start >= count || refill(count);
    }

    private boolean refill(int count) throws IOException {
        System.arraycopy(buffer.array(), start, buffer.array(), 0, end - start);
        end -= start;
        start = 0;
        while (end < count && streamFault == null) {
            if (end == buffer.capacity()) {
                // Grows only as bytes really arrive, so a false length allocates nothing.
                buffer = ByteBuffer.wrap(Arrays.copyOf(buffer.array(), end * 2)).order(buffer.order());
            }
            try {
                int read = in.read(buffer.array(), end, buffer.capacity() - end);
                if (read < 0) {
                    break;
                }
                end += read;
            } catch (DecompressedStream.Fault e) {
                streamFault = e.getMessage();
            }
        }
        return end >= count;
    }

    void advance(int count) {
        start += count;
        position += count;
    }

    int available() {
        return end - start;
    }

    /** The window's distance from the start of the stream. */
    long position() {
        return position;
    }

    /** Why a compressed stream ended before its time, if it did. */
    @Nullable
    String streamFault() {
        return streamFault;
    }

    void order(ByteOrder order) {
        buffer.order(order);
    }

    ByteOrder order() {
        return buffer.order();
    }

    int u8(int at) {
        return buffer.get(start + at) & 0xFF;
    }

    int u16(int at) {
        return buffer.getShort(start + at) & 0xFFFF;
    }

    int i32(int at) {
        return buffer.getInt(start + at);
    }

    long u32(int at) {
        return Integer.toUnsignedLong(i32(at));
    }

    long i64(int at) {
        return buffer.getLong(start + at);
    }

    byte[] copy(int at, int count) {
        return Arrays.copyOfRange(buffer.array(), start + at, start + at + count);
    }

    ByteBuffer view(int at, int count) {
        return buffer.slice(start + at, count).order(order());
    }

    Frame frame(long time, int linkType, int interfaceId, int at, int length, long wireLength) {
        int onWire = (int) Math.min(Math.max(length, wireLength), Integer.MAX_VALUE);
        return new Frame(time, linkType, interfaceId, buffer.array(), start + at, length, onWire);
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
