package dev.unbunch.bits;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.util.Arrays;
import java.util.Objects;

/** Writes what {@link BitReader} reads, into a buffer that grows. */
public final class BitWriter {
    /** A small buffer doubles, and a large one wastes less. */
    private static final int DOUBLED_BYTES = 4096;

    private byte[] data;
    private int length;

    public BitWriter() {
        this(64);
    }

    public BitWriter(int expectedBytes) {
        data = new byte[expectedBytes + Long.BYTES];
    }

    public int length() {
        return length;
    }

    public BitWriter bit(boolean value) {
        return uint(value ? 1 : 0, 1);
    }

    /** The low {@code width} bits of {@code value}, at most 64. */
    public BitWriter uint(long value, int width) {
        if (width > 56) {
            return uint(value, 32).uint(value >>> 32, width - 32);
        }
        reserve(width);
        int index = length >>> 3;
        Bits.store(data, index, (data[index] & 0xFF) | ((value & ((1L << width) - 1)) << (length & 7)));
        length += width;
        return this;
    }

    public BitWriter int32(int value) {
        return uint(value, 32);
    }

    public BitWriter float32(float value) {
        return int32(Float.floatToRawIntBits(value));
    }

    public BitWriter float64(double value) {
        return uint(Double.doubleToRawLongBits(value), 64);
    }

    public BitWriter bounded(int value, int max) {
        return uint(Objects.checkIndex(value, max), boundedWidth(value, max));
    }

    public static int boundedWidth(int value, int max) {
        int topWeight = Integer.highestOneBit(max);
        boolean hasTopBit = (value & (topWeight - 1)) + (long) topWeight < max;
        return Integer.numberOfTrailingZeros(topWeight) + (hasTopBit ? 1 : 0);
    }

    public BitWriter packed(long value) {
        long rest = value;
        do {
            long group = (rest & 0x7F) << 1;
            rest >>>= 7;
            uint(rest == 0 ? group : group | 1, 8);
        } while (rest != 0);
        return this;
    }

    public static int packedWidth(long value) {
        return Math.max(1, (Long.SIZE - Long.numberOfLeadingZeros(value) + 6) / 7) * 8;
    }

    public BitWriter bits(Bits bits) {
        reserve(bits.length());
        for (int at = 0; at < bits.length(); at += 56) {
            int width = Math.min(56, bits.length() - at);
            uint(Bits.load(bits.data, bits.offset + at, width), width);
        }
        return this;
    }

    public BitWriter string(String text) {
        if (text.isEmpty()) {
            return int32(0);
        }
        boolean ascii = text.chars().allMatch(character -> character < 0x80);
        int32(ascii ? text.length() + 1 : -(text.length() + 1));
        return bits(Bits.of((text + '\0').getBytes(ascii ? ISO_8859_1 : UTF_16LE)));
    }

    /** Fills the last byte with zeros. */
    public BitWriter alignToByte() {
        return uint(0, -length & 7);
    }

    /** What has been written so far. Later writes leave it as it is. */
    public Bits toBits() {
        return new Bits(data, 0, length);
    }

    private void reserve(int width) {
        int needed = ((length + width) >>> 3) + Long.BYTES;
        if (needed > data.length) {
            data = Arrays.copyOf(
                    data,
                    Math.max(needed, data.length < DOUBLED_BYTES ? 2 * data.length : data.length + data.length / 2));
        }
    }
}
