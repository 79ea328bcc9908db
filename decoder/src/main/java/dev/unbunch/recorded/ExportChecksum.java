package dev.unbunch.recorded;

/** The checksum of a recording's field export: a chained CRC-32 over lower-case UTF-32 text. It can be run backwards. */
final class ExportChecksum {
    private static final int[] TABLE = new int[256];

    /** The entries of the table all differ in their top byte, which is what makes a step reversible. */
    private static final int[] BY_TOP_BYTE = new int[256];

    static {
        for (int i = 0; i < TABLE.length; i++) {
            int entry = i;
            for (int bit = 0; bit < 8; bit++) {
                entry = (entry >>> 1) ^ ((entry & 1) * 0xEDB88320);
            }
            TABLE[i] = entry;
            BY_TOP_BYTE[entry >>> 24] = i;
        }
    }

    private ExportChecksum() {}

    /** A property's checksum. {@code seed} is that of the struct or array around it, or 0. */
    static int property(int seed, String name, String type, int arrayIndex) {
        return word(text(text(seed, name), type), arrayIndex);
    }

    /** From network version 17 on, an enum's checksum goes on over its width. */
    static int withWidth(int checksum, int width) {
        return word(word(checksum, width), 0);
    }

    static int text(int seed, String text) {
        int checksum = seed;
        for (int i = 0; i < text.length(); i++) {
            checksum = word(checksum, Character.toLowerCase(text.charAt(i)));
        }
        return checksum;
    }

    static int word(int seed, int word) {
        int state = ~seed ^ word;
        for (int i = 0; i < Integer.BYTES; i++) {
            state = TABLE[state & 0xFF] ^ (state >>> 8);
        }
        return ~state;
    }

    /** The seed under which a property of this name and type, at array index 0, has that checksum. */
    static int seedOf(int checksum, String name, String type) {
        int seed = undoWord(checksum, 0);
        String text = name + type;
        for (int i = text.length() - 1; i >= 0; i--) {
            seed = undoWord(seed, Character.toLowerCase(text.charAt(i)));
        }
        return seed;
    }

    private static int undoWord(int checksum, int word) {
        int state = ~checksum;
        for (int i = 0; i < Integer.BYTES; i++) {
            int index = BY_TOP_BYTE[state >>> 24];
            state = ((state ^ TABLE[index]) << 8) | index;
        }
        return ~(state ^ word);
    }
}
