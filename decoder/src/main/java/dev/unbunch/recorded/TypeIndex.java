package dev.unbunch.recorded;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Names of C++ types, found by what they do to a checksum. Each is kept under its {@linkplain ExportChecksum#mark mark},
 * so one look-up for each length tests all the names.
 */
final class TypeIndex {
    /** The elements of a fixed array are tried up to this index. */
    static final int MAX_ARRAY_INDEX = 16;

    /** Longer names are left out. An index and a width take three more words. */
    static final int MAX_LENGTH = ExportChecksum.MAX_WORDS - 3;

    private static final int LOW_BITS = (1 << 16) - 1;

    /** {@code width} is an enum's, or 0. {@code words} counts all that follows the field's name in the checksum. */
    record Match(String name, int width, int words) {}

    private final Map<Integer, Match> byMark = new HashMap<>();

    /** The low bits of every mark. Nearly all look-ups fail, and end here. */
    private final long[] present = new long[(LOW_BITS + 1) / Long.SIZE];

    private int longest;

    /** Adds a text that ends the checksum, with no array index after it. */
    void addBare(String text) {
        put(text, 0, 0, 0);
    }

    void add(String type) {
        put(type, 0, 1, 0);
    }

    void addElements(String type) {
        for (int index = 0; index < MAX_ARRAY_INDEX; index++) {
            put(type, 0, 1, ExportChecksum.mark(index, 0));
        }
    }

    void addWidths(String enumeration) {
        for (int width = 1; width <= Byte.SIZE; width++) {
            put(enumeration, width, 3, ExportChecksum.mark(0, ExportChecksum.mark(width, 0)));
        }
    }

    private void put(String type, int width, int wordsAfter, int markAfter) {
        if (type.length() <= MAX_LENGTH) {
            int mark = ExportChecksum.mark(type, markAfter);
            byMark.putIfAbsent(mark, new Match(type.strip(), width, type.length() + wordsAfter));
            present[(mark & LOW_BITS) >>> 6] |= 1L << mark;
            longest = Math.max(longest, type.length() + wordsAfter);
        }
    }

    /** What leads from the checksum {@code afterName} to the one that was rewound; null if nothing does. */
    @Nullable
    Match find(int afterName, int[] rewound) {
        for (int words = 1; words <= longest; words++) {
            int mark = afterName ^ rewound[words];
            Match match = (present[(mark & LOW_BITS) >>> 6] & 1L << mark) == 0 ? null : byMark.get(mark);
            if (match != null && match.words == words) {
                return match;
            }
        }
        return null;
    }
}
