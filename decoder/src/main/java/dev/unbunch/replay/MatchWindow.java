package dev.unbunch.replay;

import java.nio.ByteBuffer;

/** The output of a decompressor, from which matches are copied. Going out of bounds throws. */
final class MatchWindow {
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

    /** Byte by byte, since a match may overlap its own output. */
    void match(int distance, int count, int end) throws ReplayException {
        check(count, end);
        if (count > 0 && (distance <= 0 || distance > position)) {
            throw new ReplayException("its compressed data refers to bytes before its start");
        }
        for (int stop = position + count; position < stop; position++) {
            bytes[position] = bytes[position - distance];
        }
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
