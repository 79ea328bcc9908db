package dev.unbunch.layout;

import dev.unbunch.bits.Bits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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
    record Framing(int lowest, int highest, Frame last) {
        List<Frame> frames() {
            Frame[] frames = new Frame[last.count];
            for (Frame frame = last; frame != null; frame = frame.before) {
                frames[frame.count - 1] = frame;
            }
            return Arrays.asList(frames);
        }
    }

    /** Pairs of the lowest and the highest bound, ascending. */
    private int[] ranges;

    /** A class has at least the fields of its known ancestors. A smaller count can frame a block and still be wrong. */
    FieldCountGuess(int leastFields) {
        ranges = new int[] {Math.max(2, leastFields + 1), Math.max(MAX_BOUND, leastFields + 1)};
    }

    /** The ways in which the bits end exactly under the bounds that are left, by ascending bound. */
    List<Framing> framings(Bits bits) {
        List<Framing> found = new ArrayList<>(2);
        for (int i = 0; i < ranges.length; i += 2) {
            for (int lowest = ranges[i]; lowest <= ranges[i + 1]; lowest = 2 * Integer.highestOneBit(lowest)) {
                frame(bits, 0, lowest, Math.min(ranges[i + 1], 2 * Integer.highestOneBit(lowest) - 1), null, found);
            }
        }
        return found;
    }

    /** Leaves only the bounds that give one of these. */
    void keep(List<Framing> fitting) {
        int[] kept = ranges.length == 2 * fitting.size() ? ranges : new int[2 * fitting.size()];
        for (int i = 0; i < fitting.size(); i++) {
            kept[2 * i] = fitting.get(i).lowest;
            kept[2 * i + 1] = fitting.get(i).highest;
        }
        ranges = kept;
    }

    /**
     * Follows all the bounds of one power of two at once. They part only at an index that has a top bit under the higher
     * ones and none under the lower.
     */
    private static void frame(
            Bits bits, int from, int fromBound, int highest, @Nullable Frame before, List<Framing> found) {
        int top = Integer.highestOneBit(fromBound);
        int width = Integer.numberOfTrailingZeros(top);
        int lowest = fromBound;
        int at = from;
        Frame last = before;
        while (at + width + Byte.SIZE <= bits.length() && (last == null || last.count < MAX_FIELDS)) {
            int index = (int) bits.peek(at, width);
            if (lowest <= index + top && index + top < highest) {
                frame(bits, at, lowest, index + top, last, found);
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
                    return;
                }
                group = bits.peek(at, Byte.SIZE);
                length |= (int) (group >>> 1) << shift;
            }
            last = new Frame(index, at, length, last == null ? 1 : last.count + 1, last);
            at += length;
        }
        if (last != null && at == bits.length()) {
            found.add(new Framing(lowest, highest, last));
        }
    }
}
