package dev.unbunch.bits;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.unbunch.api.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Reads the engine's primitives from {@link Bits}. Every read names its field, for error messages and for the
 * {@link FieldTrace}. Reading past the end throws {@link WireException}.
 */
public final class BitReader {
    private final byte[] data;
    private final int origin;
    private final @Nullable FieldTrace trace;
    private int position;
    private int end;

    public BitReader(Bits bits) {
        this(bits, null);
    }

    public BitReader(Bits bits, @Nullable FieldTrace trace) {
        this.data = bits.data;
        this.origin = bits.offset;
        this.position = bits.offset;
        this.end = bits.offset + bits.length();
        this.trace = trace;
    }

    public int position() {
        return position - origin;
    }

    public int remaining() {
        return end - position;
    }

    public boolean hasRemaining() {
        return position < end;
    }

    /** The unread bits. Looking at them consumes nothing. */
    public Bits rest() {
        return new Bits(data, position, end - position);
    }

    /** Takes bits off the far end, such as a terminator. */
    public void trimEnd(String field, int width) {
        require(field, width);
        end -= width;
    }

    public boolean bit(String field) {
        require(field, 1);
        boolean value = ((data[position >>> 3] >> (position & 7)) & 1) != 0;
        position++;
        if (trace != null) {
            trace.field(field, position() - 1, 1, value);
        }
        return value;
    }

    /** Several flags in a row, the first as the lowest bit. It gives what a {@link #bit} for each would, in one read. */
    @Internal
    public int flags(String... fields) {
        if (trace == null && fields.length <= end - position) {
            position += fields.length;
            return (int) Bits.load(data, position - fields.length, fields.length);
        }
        int flags = 0;
        for (int i = 0; i < fields.length; i++) {
            flags |= bit(fields[i]) ? 1 << i : 0;
        }
        return flags;
    }

    /** An unsigned integer of at most 31 bits. */
    public int uint(String field, int width) {
        int start = position;
        return (int) traced(field, start, take(field, width));
    }

    /** An unsigned integer of at most 64 bits. */
    public long unsigned(String field, int width) {
        int start = position;
        return traced(field, start, take(field, width));
    }

    /** A two's-complement integer of 1 to 64 bits. */
    public long signed(String field, int width) {
        int start = position;
        return traced(field, start, (take(field, width) << -width) >> -width);
    }

    public int int32(String field) {
        return (int) signed(field, 32);
    }

    public float float32(String field) {
        int start = position;
        return traced(field, start, Float.valueOf(Float.intBitsToFloat((int) take(field, 32))));
    }

    public double float64(String field) {
        int start = position;
        return traced(field, start, Double.valueOf(Double.longBitsToDouble(take(field, 64))));
    }

    /** The engine's {@code SerializeInt}: a value below {@code max}, whose width depends on the value. */
    public int bounded(String field, int max) {
        int start = position;
        int topWeight = Integer.highestOneBit(max);
        long value = take(field, Integer.numberOfTrailingZeros(topWeight));
        if (value + topWeight < max) {
            value += take(field, 1) * topWeight;
        }
        return (int) traced(field, start, value);
    }

    /** The engine's {@code SerializeIntPacked64}. */
    public long packed64(String field) {
        int start = position;
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            require(field, Byte.SIZE);
            long group = Bits.load(data, position, Byte.SIZE);
            position += Byte.SIZE;
            value |= (group >>> 1) << shift;
            if ((group & 1) == 0) {
                return traced(field, start, value);
            }
        }
        throw new WireException(start - origin, field + " is longer than any packed integer");
    }

    /** A packed count, index or length. */
    public int packed(String field) {
        int start = position();
        long value = packed64(field);
        if (value < 0 || value > Integer.MAX_VALUE) {
            throw new WireException(start, field + " is out of range: " + Long.toUnsignedString(value));
        }
        return (int) value;
    }

    /** A view of the next {@code width} bits. */
    public Bits bits(String field, long width) {
        if (width < 0 || width > end - position) {
            throw overrun(field, width);
        }
        int start = position;
        position += (int) width;
        return traced(field, start, new Bits(data, start, (int) width));
    }

    /** An {@code FString}. Half of a surrogate pair becomes U+FFFD, so the result is always valid text. */
    public String string(String field) {
        int start = position;
        int count = (int) take(field, 32);
        int unit = count < 0 ? 2 : 1;
        long size = Math.abs((long) count) * unit;
        if (size * 8 > remaining()) {
            throw new WireException(
                    start - origin, field + " claims " + size + " bytes, but " + remaining() / 8 + " are left");
        }
        byte[] bytes = new Bits(data, position, (int) size * 8).toBytes();
        position += bytes.length * 8;
        int length = bytes.length;
        if (length > 0 && bytes[length - 1] == 0 && bytes[length - unit] == 0) {
            length -= unit;
        }
        return traced(field, start, new String(bytes, 0, length, count < 0 ? UTF_16LE : ISO_8859_1));
    }

    /** Checks a count from the wire against the bits that are left, before anything is allocated for it. */
    public int checkCount(String field, long count, int minimumBitsEach) {
        if (count < 0 || count > remaining() / minimumBitsEach) {
            throw error(field + " is " + count + ", but only " + remaining() + " bits are left");
        }
        return (int) count;
    }

    public WireException error(String reason) {
        return new WireException(position(), reason);
    }

    public void begin(String group) {
        if (trace != null) {
            trace.begin(group, position());
        }
    }

    public void end() {
        if (trace != null) {
            trace.end(position());
        }
    }

    /** Explains the last field or group to the trace; {@code meaning} is turned into text only if there is one. */
    public void note(@Nullable Object meaning) {
        if (trace != null && meaning != null) {
            trace.note(meaning.toString());
        }
    }

    public boolean isTraced() {
        return trace != null;
    }

    private long take(String field, int width) {
        require(field, width);
        long value = width <= Bits.MAX_PEEK
                ? Bits.load(data, position, width)
                : Bits.load(data, position, 32) | (Bits.load(data, position + 32, width - 32) << 32);
        position += width;
        return value;
    }

    private void require(String field, int width) {
        if (width > end - position) {
            throw overrun(field, width);
        }
    }

    private WireException overrun(String field, long width) {
        return error(field + " needs " + width + " bits, but " + remaining() + " are left");
    }

    private long traced(String field, int start, long value) {
        if (trace != null) {
            trace.field(field, start - origin, position - start, value);
        }
        return value;
    }

    private <T> T traced(String field, int start, T value) {
        if (trace != null) {
            trace.field(field, start - origin, position - start, value);
        }
        return value;
    }
}
