package dev.unbunch.layout;

import dev.unbunch.bits.Bits;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;

/** Infers the bound of a class's field indexes: the values under which every block so far ends exactly. */
final class FieldCountGuess {
    private static final int MAX_BOUND = 1024;

    /** Bounds the searches spent on blocks that no bound fits. */
    private static final int MAX_FAILURES = 32;

    private final BitSet candidates = new BitSet();
    private int failures;

    FieldCountGuess() {
        candidates.set(2, MAX_BOUND + 1);
    }

    /** The likeliest bound that frames these fields, or 0 if none does. */
    int boundFor(Bits fields) {
        int lowest = candidates.nextSetBit(0);
        long framing = frame(fields, lowest);
        if (framing != 0 && framing == frame(fields, candidates.length() - 1)) {
            return lowest;
        } else if (failures >= MAX_FAILURES) {
            return framing != 0 ? lowest : 0;
        }
        Map<Long, BitSet> framings = new LinkedHashMap<>();
        candidates.stream()
                .forEach(bound -> framings.computeIfAbsent(frame(fields, bound), unused -> new BitSet())
                        .set(bound));
        BitSet unfit = framings.remove(0L);
        failures += framings.isEmpty() || unfit == null ? 1 : 0;
        if (framings.isEmpty()) {
            return 0;
        } else if (unfit != null) {
            candidates.andNot(unfit);
        }
        // Of several framings, the one with the fewest fields is the least likely to end exactly by chance.
        return Collections.min(framings.entrySet(), Comparator.comparingLong(entry -> entry.getKey() >>> 32))
                .getValue()
                .nextSetBit(0);
    }

    /** The number of fields and a hash of their indexes and places, or 0 if they do not end exactly. */
    private static long frame(Bits bits, int bound) {
        int top = Integer.highestOneBit(bound);
        int width = Integer.numberOfTrailingZeros(top);
        long count = 0;
        int hash = 0;
        long at = 0;
        // No exceptions here: most bounds fail, and there are a thousand of them.
        while (at + width + Byte.SIZE <= bits.length()) {
            long index = bits.peek((int) at, width);
            at += width;
            index += index + top < bound && bits.get((int) at++) ? top : 0;
            long length = 0;
            long group = 1;
            for (int shift = 0; (group & 1) != 0; shift += 7, at += Byte.SIZE) {
                if (shift > 14 || at + Byte.SIZE > bits.length() || index >= bound - 1) {
                    return 0;
                }
                group = bits.peek((int) at, Byte.SIZE);
                length |= (group >>> 1) << shift;
            }
            at += length;
            count++;
            hash = (hash * 31 + (int) index) * 31 + (int) at;
        }
        return at == bits.length() ? (count << 32) | Integer.toUnsignedLong(hash) : 0;
    }
}
