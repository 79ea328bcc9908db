package dev.unbunch.replay;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The output of a decompressor, from which matches are copied. Going out of bounds throws. */
final class MatchWindow {
    /** What {@link #shortRun} may touch beyond its start, in the output and in the literals. */
    static final int REACH = 24;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

    final byte[] bytes;
    int position;

    MatchWindow(int size) {
        bytes = new byte[size];
    }

    void literals(ByteBuffer source, int count, int end) throws ReplayException {
        check(count, end);
        source.get(bytes, position, count);
        position += count;
    }

    void match(int distance, int count, int end) throws ReplayException {
        check(count, end);
        if (count == 0) {
            return;
        } else if (distance <= 0 || distance > position) {
            throw new ReplayException("its compressed data refers to bytes before its start");
        }
        if (distance >= count) {
            System.arraycopy(bytes, position - distance, bytes, position, count);
        } else {
            // The match overlaps its own output.
            for (int at = position; at < position + count; at++) {
                bytes[at] = bytes[at - distance];
            }
        }
        position += count;
    }

    /**
     * Up to 7 literals and then a match of up to 15 bytes from at least 8 back. It copies whole words, since what follows
     * overwrites the excess. The caller has made sure of the {@link #REACH} and of the distance.
     */
    void shortRun(byte[] source, int from, int literals, int distance, int count) {
        int at = position + literals;
        LONGS.set(bytes, position, (long) LONGS.get(source, from));
        LONGS.set(bytes, at, (long) LONGS.get(bytes, at - distance));
        LONGS.set(bytes, at + Long.BYTES, (long) LONGS.get(bytes, at + Long.BYTES - distance));
        position = at + count;
    }

    private void check(int count, int end) throws ReplayException {
        if (count > end - position) {
            throw new ReplayException("its compressed data is longer than it says");
        }
    }

    static int u8(ByteBuffer in) {
        return in.get() & 0xFF;
    }

    static int u16(ByteBuffer in) {
        return u8(in) | (u8(in) << 8);
    }

    static int u24BigEndian(ByteBuffer in) {
        return (u8(in) << 16) | (u8(in) << 8) | u8(in);
    }

    /** The next {@code size} bytes, as a buffer of their own. */
    static ByteBuffer take(ByteBuffer in, int size) {
        ByteBuffer part = in.slice(in.position(), size);
        in.position(in.position() + size);
        return part;
    }
}
