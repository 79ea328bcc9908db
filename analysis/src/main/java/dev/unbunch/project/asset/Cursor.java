package dev.unbunch.project.asset;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** Reads little-endian values from one range of a file. What is skipped is never fetched. */
final class Cursor {
    /** Random access to a package's bytes. */
    interface Source {
        /** Reads some bytes from {@code offset} on, and returns how many, or -1 at the end. */
        int read(ByteBuffer into, long offset) throws IOException;
    }

    /** Large enough for the longest name in UTF-16. */
    private static final int WINDOW = 4096;

    private final Source source;
    private final long end;
    private long position;
    private ByteBuffer window = ByteBuffer.allocate(0);
    private long windowStart;

    Cursor(Source source, long start, long end) {
        this.source = source;
        this.position = start;
        this.windowStart = start;
        this.end = end;
    }

    long position() {
        return position;
    }

    long remaining() {
        return end - position;
    }

    /** A cursor of its own over a range that lies between this one's position and its end. */
    Cursor range(long offset, long size) {
        if (offset < position || size < 0 || size > end - offset) {
            throw damaged(size + " bytes at offset " + offset + " lie outside the file");
        }
        return new Cursor(source, offset, offset + size);
    }

    /** Steps over some bytes, and returns a cursor over them. */
    Cursor take(int size) {
        long start = position;
        skip(size);
        return new Cursor(source, start, position);
    }

    void skip(long size) {
        require(size);
        position += size;
    }

    /** Steps over a field that only some versions have. */
    void skipIf(boolean present, int size) {
        if (present) {
            skip(size);
        }
    }

    int u8() throws IOException {
        int at = fetch(1);
        return Byte.toUnsignedInt(window.get(at));
    }

    int i32() throws IOException {
        int at = fetch(4);
        return window.getInt(at);
    }

    long i64() throws IOException {
        int at = fetch(8);
        return window.getLong(at);
    }

    boolean bool32() throws IOException {
        int value = i32();
        if (value != 0 && value != 1) {
            throw SkipException.damaged(position - 4, "a bool has the value " + value);
        }
        return value == 1;
    }

    /** The length of a list, checked against what is left, given the least size of an entry. */
    int count(int entrySize) throws IOException {
        int count = i32();
        if (count < 0 || (long) count * entrySize > remaining()) {
            throw SkipException.damaged(position - 4, "a list of " + count + " entries does not fit");
        }
        return count;
    }

    /** A string no longer than a name. Its length counts a terminator, and is negative for UTF-16. */
    String string() throws IOException {
        long length = i32();
        if (length == 0) {
            return "";
        }
        int unit = length < 0 ? 2 : 1;
        require(Math.abs(length) * unit);
        if (Math.abs(length) - 1 > Limits.NAME_LENGTH) {
            throw SkipException.overLimit("characters in a name", Limits.NAME_LENGTH);
        }
        int size = (int) Math.abs(length) * unit;
        int at = fetch(size);
        if (window.get(at + size - 1) != 0 || window.get(at + size - unit) != 0) {
            throw SkipException.damaged(position - unit, "a string has no terminator");
        }
        return new String(
                window.array(), at, size - unit, unit == 2 ? StandardCharsets.UTF_16LE : StandardCharsets.ISO_8859_1);
    }

    void skipString() throws IOException {
        long length = i32();
        skip(length < 0 ? -2 * length : length);
    }

    SkipException damaged(String problem) {
        return SkipException.damaged(position, problem);
    }

    private void require(long size) {
        if (size < 0 || size > remaining()) {
            throw damaged(size + " bytes are called for, and " + remaining() + " are left");
        }
    }

    /** Steps over some bytes, and returns where they are in the window. */
    private int fetch(int size) throws IOException {
        require(size);
        if (position + size > windowStart + window.position()) {
            if (window.capacity() == 0) {
                window =
                        ByteBuffer.allocate((int) Math.min(WINDOW, remaining())).order(ByteOrder.LITTLE_ENDIAN);
            }
            window.clear();
            windowStart = position;
            while (window.position() < size) {
                if (source.read(window, windowStart + window.position()) < 0) {
                    throw damaged("the file was cut short while it was being read");
                }
            }
        }
        int at = (int) (position - windowStart);
        position += size;
        return at;
    }
}
