package dev.unbunch.recorded;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Names of C++ types, found by what they do to a checksum. A CRC is linear, so a name of a given length changes every
 * checksum by the same amount, and one look-up for each length tests all the names.
 */
final class TypeIndex {
    /** Longer names are left out. */
    private static final int MAX_LENGTH = 80;

    private static final int LOW_BITS = (1 << 14) - 1;

    private final Map<Integer, String> byChange = new HashMap<>();
    private final boolean[] lengths = new boolean[MAX_LENGTH + 1];

    /** The low bits of every change. Nearly all look-ups fail, and end here. */
    private final BitSet present = new BitSet();

    private int longest;

    TypeIndex copy() {
        TypeIndex copy = new TypeIndex();
        copy.byChange.putAll(byChange);
        System.arraycopy(lengths, 0, copy.lengths, 0, lengths.length);
        copy.present.or(present);
        copy.longest = longest;
        return copy;
    }

    void add(String type) {
        if (type.length() <= MAX_LENGTH) {
            int overZeros = 0;
            for (int i = 0; i < type.length(); i++) {
                overZeros = ExportChecksum.word(overZeros, 0);
            }
            int change = ExportChecksum.text(0, type) ^ overZeros;
            byChange.putIfAbsent(change, type);
            present.set(change & LOW_BITS);
            lengths[type.length()] = true;
            longest = Math.max(longest, type.length());
        }
    }

    /** The name that turns the checksum {@code before} into {@code after}; null if there is none. */
    @Nullable
    String between(int before, int after) {
        int overZeros = before;
        for (int length = 0; length <= longest; length++) {
            String type = lengths[length] && present.get((after ^ overZeros) & LOW_BITS)
                    ? byChange.get(after ^ overZeros)
                    : null;
            if (type != null && type.length() == length) {
                return type;
            }
            overZeros = ExportChecksum.word(overZeros, 0);
        }
        return null;
    }
}
