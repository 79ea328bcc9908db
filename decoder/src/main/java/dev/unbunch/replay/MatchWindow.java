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
