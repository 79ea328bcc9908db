package dev.unbunch.layout;

import dev.unbunch.bits.Bits;
import org.jspecify.annotations.Nullable;

/**
 * Infers the bound of a class's field indexes, which decides how wide each index is: the bounds under which every block
 * so far ends exactly.
 */
final class FieldCountGuess {
    private static final int MAX_BOUND = 1024;

    /** No block holds more calls. It bounds the work on bits that are no fields. */
    private static final int MAX_FIELDS = 4096;

    /** One field of a block, and the fields before it. */
    record Frame(
            int index,
            int start,
            int length,
            int count,
            @Nullable Frame before) {}

    /** One way to cut a block into fields, and the bounds from {@code lowest} to {@code highest} that give it. */
    record Framing(int lowest, int highest, Frame last) {}

    private static final Framing[] NONE = {};

    /** Pairs of the lowest and the highest bound, ascending. */
    private int[] ranges;

    /** A class has at least the fields of its known ancestors. A smaller count can frame a block and still be wrong. */
    FieldCountGuess(int leastFields) {
        ranges = new int[] {Math.max(2, leastFields + 1), Math.max(MAX_BOUND, leastFields + 1)};
    }

    /** The ways in which the bits from that offset on end exactly under the bounds that are left, by ascending bound. */
    Framing[] framings(Bits bits, int from) {
        Framing[] found = NONE;
        for (int i = 0; i < ranges.length; i += 2) {
            for (int lowest = ranges[i]; lowest <= ranges[i + 1]; lowest = 2 * Integer.highestOneBit(lowest)) {
                found = frame(
                        bits,
                        from,
                        lowest,
                        Math.min(ranges[i + 1], 2 * Integer.highestOneBit(lowest) - 1),
                        null,
                        found);
            }
        }
        return found;
    }

    /** Leaves only the bounds that give one of these. */
    void keep(Framing[] fitting) {
        ranges = ranges.length == 2 * fitting.length ? ranges : new int[2 * fitting.length];
        for (int i = 0; i < fitting.length; i++) {
            ranges[2 * i] = fitting[i].lowest;
            ranges[2 * i + 1] = fitting[i].highest;
        }
    }

    /**
     * Follows all the bounds of one power of two at once. They part only at an index that has a top bit under the higher
     * ones and none under the lower. Returns the framings so far, and its own after them.
     */
    private static Framing[] frame(
            Bits bits, int from, int fromBound, int highest, @Nullable Frame before, Framing[] earlier) {
        Framing[] found = earlier;
        int top = Integer.highestOneBit(fromBound);
        int width = Integer.numberOfTrailingZeros(top);
        int lowest = fromBound;
        int at = from;
        Frame last = before;
        while (at + width + Byte.SIZE <= bits.length() && (last == null || last.count < MAX_FIELDS)) {
            int index = (int) bits.peek(at, width);
            if (lowest <= index + top && index + top < highest) {
                found = frame(bits, at, lowest, index + top, last, found);
                lowest = index + top + 1;
            }
            at += width;
            index += index + top < lowest && bits.get(at++) ? top : 0;
            // The bound is one more than the count, so its highest value is no index.
            lowest = Math.max(lowest, index + 2);
            int length = 0;
            long group = 1;
            for (int shift = 0; (group & 1) != 0; shift += 7, at += Byte.SIZE) {
                if (shift > 14 || at + Byte.SIZE > bits.length() || lowest > highest) {
                    return found;
                }
                group = bits.peek(at, Byte.SIZE);
                length |= (int) (group >>> 1) << shift;
            }
            last = new Frame(index, at, length, last == null ? 1 : last.count + 1, last);
            at += length;
        }
        if (last == null || at != bits.length()) {
            return found;
        }
        Framing[] more = new Framing[found.length + 1];
        System.arraycopy(found, 0, more, 0, found.length);
        more[found.length] = new Framing(lowest, highest, last);
        return more;
    }
}
