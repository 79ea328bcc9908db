package dev.unbunch.recorded;

/** The checksum of a recording's field export: a chained CRC-32 over lower-case UTF-32 text. It can be run backwards. */
final class ExportChecksum {
    /** The most words that {@link #rewound} takes back. */
    static final int MAX_WORDS = 83;

    private static final int POLYNOMIAL = 0xEDB88320;

    /** What a whole word does to each of the state's four bytes, and what taking it back does. */
    private static final int[] FORWARD = new int[4 * 256];

    private static final int[] BACKWARD = new int[4 * 256];

    static {
        for (int i = 0; i < FORWARD.length; i++) {
            int forward = (i & 0xFF) << ((i >> 8) * Byte.SIZE);
            int backward = forward;
            for (int bit = 0; bit < Integer.SIZE; bit++) {
                forward = (forward >>> 1) ^ ((forward & 1) * POLYNOMIAL);
                // The top bit is set only if the polynomial was added, which is what makes a step reversible.
                backward = backward < 0 ? ((backward ^ POLYNOMIAL) << 1) | 1 : backward << 1;
            }
            FORWARD[i] = forward;
            BACKWARD[i] = backward;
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

    static int withoutWidth(int checksum, int width) {
        return undoWord(undoWord(checksum, 0), width);
    }

    static int text(int seed, String text) {
        int checksum = seed;
        for (int i = 0; i < text.length(); i++) {
            checksum = word(checksum, Character.toLowerCase(text.charAt(i)));
        }
        return checksum;
    }

    static int word(int seed, int word) {
        return ~step(FORWARD, ~seed ^ word);
    }

    /** The seed under which a property of this name and type, at array index 0, has that checksum. */
    static int seedOf(int checksum, String name, String type) {
        return undoText(undoText(undoWord(checksum, 0), type), name);
    }

    /** The checksum before {@link #text} added that text. */
    static int undoText(int checksum, String text) {
        int seed = checksum;
        for (int i = text.length() - 1; i >= 0; i--) {
            seed = undoWord(seed, Character.toLowerCase(text.charAt(i)));
        }
        return seed;
    }

    /** The checksum before {@link #word} added that word. */
    static int undoWord(int checksum, int word) {
        return ~(step(BACKWARD, ~checksum) ^ word);
    }

    /**
     * The checksum with none, one, two and more words of zero taken back. A CRC is linear, so taking back any other words
     * gives the same but for their {@link #mark}, whatever the checksum.
     */
    static int[] rewound(int checksum) {
        int[] states = new int[MAX_WORDS + 1];
        states[0] = checksum;
        for (int words = 1; words < states.length; words++) {
            states[words] = undoWord(states[words - 1], 0);
        }
        return states;
    }

    /** The mark of a text that is followed by words whose mark is {@code rest}. That of no words is 0. */
    static int mark(String text, int rest) {
        int mark = rest;
        for (int i = text.length() - 1; i >= 0; i--) {
            mark = mark(Character.toLowerCase(text.charAt(i)), mark);
        }
        return mark;
    }

    static int mark(int word, int rest) {
        return step(BACKWARD, rest) ^ word;
    }

    private static int step(int[] table, int state) {
        return table[state & 0xFF]
                ^ table[256 + ((state >>> 8) & 0xFF)]
                ^ table[512 + ((state >>> 16) & 0xFF)]
                ^ table[768 + (state >>> 24)];
    }
}
