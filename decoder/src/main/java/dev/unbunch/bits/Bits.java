package dev.unbunch.bits;

import dev.unbunch.api.Internal;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A run of bits in a byte array, least significant bit first. It is a view: one that is kept beyond the call that
 * handed it out must be {@linkplain #copy() copied}, because capture buffers are reused.
 */
public final class Bits {
    public static final Bits EMPTY = new Bits(new byte[0], 0, 0);

    /** The most bits that one {@link #peek} yields: a 64-bit load, less the shift within its first byte. */
    public static final int MAX_PEEK = 57;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    final byte[] data;
    final int offset;
    private final int length;

    Bits(byte[] data, int offset, int length) {
        this.data = data;
        this.offset = offset;
        this.length = length;
    }

    public static Bits of(byte[] bytes) {
        return ofBytes(bytes, 0, bytes.length);
    }

    public static Bits ofBytes(byte[] bytes, int from, int count) {
        Objects.checkFromIndexSize(from, count, bytes.length);
        return new Bits(bytes, from * 8, count * 8);
    }

    public static Bits ofHex(String hex) {
        return of(HexFormat.of().parseHex(hex));
    }

    /** Parses a string of 0s and 1s in sending order, the form of the engine's {@code net.MagicHeader}. */
    public static Bits ofBinary(String digits) {
        BitWriter out = new BitWriter();
        digits.chars().forEach(digit -> out.bit(digit == '1'));
        return out.toBits();
    }

    public int length() {
        return length;
    }

    /** The bytes that these bits would fill, rounded up. */
    public int byteLength() {
        return (length + 7) >>> 3;
    }

    public boolean isEmpty() {
        return length == 0;
    }

    public boolean get(int index) {
        int at = offset + Objects.checkIndex(index, length);
        return ((data[at >>> 3] >> (at & 7)) & 1) != 0;
    }

    /** The unsigned integer of {@code width} bits, at most {@link #MAX_PEEK}, that starts at {@code index}. */
    public long peek(int index, int width) {
        Objects.checkFromIndexSize(index, width, length);
        return load(data, offset + index, width);
    }

    /** Where a packet's terminator stands: the highest set bit of its last byte, which {@code tailBytes} follow. -1 if none is set. */
    public int terminator(int tailBytes) {
        int lastByte = length - Byte.SIZE * (tailBytes + 1);
        long value = lastByte < 0 ? 0 : load(data, offset + lastByte, Byte.SIZE);
        return value == 0 ? -1 : lastByte + 63 - Long.numberOfLeadingZeros(value);
    }

    public Bits slice(int from, int count) {
        Objects.checkFromIndexSize(from, count, length);
        return new Bits(data, offset + from, count);
    }

    /** Where this view starts inside {@code whole}, or -1 if it is not a view of it. */
    public int offsetIn(Bits whole) {
        boolean inside = data == whole.data && offset >= whole.offset && offset + length <= whole.offset + whole.length;
        return inside ? offset - whole.offset : -1;
    }

    /** The same bits in memory of their own. */
    public Bits copy() {
        return length == 0 ? EMPTY : new Bits(toBytes(), 0, length);
    }

    /** The bits shifted to a byte boundary; the last byte is filled up with zeros. */
    public byte[] toBytes() {
        byte[] bytes = new byte[byteLength()];
        copyTo(bytes, 0);
        return bytes;
    }

    /** Puts what {@link #toBytes} gives into an array, from that index on. */
    public void copyTo(byte[] bytes, int index) {
        int whole = length >>> 3;
        int done = 0;
        if ((offset & 7) == 0) {
            System.arraycopy(data, offset >>> 3, bytes, index, whole);
            done = whole;
        }
        for (; done + 8 <= whole; done += 7) {
            store(bytes, index + done, load(data, offset + done * 8, 56));
        }
        // Fewer than eight whole bytes are left, and perhaps part of another.
        for (int left = length - done * 8; left > 0; left -= 56) {
            long word = load(data, offset + done * 8, Math.min(56, left));
            for (int bits = Math.min(56, left); bits > 0; bits -= Byte.SIZE, word >>>= Byte.SIZE) {
                bytes[index + done++] = (byte) word;
            }
        }
    }

    public String toHex() {
        return HexFormat.of().formatHex(toBytes());
    }

    /** The inverse of {@link #ofBinary}. */
    public String toBinary() {
        StringBuilder digits = new StringBuilder(length);
        for (int i = 0; i < length; i++) {
            digits.append(get(i) ? '1' : '0');
        }
        return digits.toString();
    }

    /** A 64-bit hash of the content, good enough to stand for it when looking for repeats. Not cryptographic. */
    public long fingerprint() {
        return fingerprint(length);
    }

    /** The same of its first bits alone. */
    @Internal
    public long fingerprint(int count) {
        long hash = Objects.checkIndex(count, length + 1);
        for (int at = 0; at < count; at += 56) {
            hash = (hash ^ load(data, offset + at, Math.min(56, count - at))) * 0x9E3779B97F4A7C15L;
            hash ^= hash >>> 29;
        }
        return hash;
    }

    static long load(byte[] data, int bit, int width) {
        int index = bit >>> 3;
        long word = index <= data.length - Long.BYTES ? (long) LONGS.get(data, index) : loadTail(data, index);
        return (word >>> (bit & 7)) & ((1L << width) - 1);
    }

    private static long loadTail(byte[] data, int index) {
        long word = 0;
        for (int i = data.length - 1; i >= index; i--) {
            word = (word << 8) | (data[i] & 0xFF);
        }
        return word;
    }

    static void store(byte[] data, int index, long word) {
        LONGS.set(data, index, word);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof Bits that) || length != that.length) {
            return false;
        }
        for (int at = 0; at < length; at += 56) {
            int width = Math.min(56, length - at);
            if (load(data, offset + at, width) != load(that.data, that.offset + at, width)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(fingerprint());
    }

    @Override
    public String toString() {
        return length + " bits " + toHex();
    }
}
