package dev.unbunch.obstacle;

import dev.unbunch.bits.Bits;

/** Tells ciphertext and compressed bytes from plain packets, whose sizes may fit a layer by chance. */
final class Noise {
    private static final int MIN_PACKETS = 8;
    private static final int MAX_DEVIATIONS = 4;

    private long packets;
    private long endingInZero;
    private long bits;
    private long ones;

    /** Samples the end of a layer's content, since its start may hold a counter. */
    void add(Bits content) {
        int width = Math.min(content.length(), Bits.MAX_PEEK);
        packets++;
        endingInZero += content.get(content.length() - 1) ? 0 : 1;
        bits += width;
        ones += Long.bitCount(content.peek(content.length() - width, width));
    }

    /** A plain packet always ends in the inner terminator, which is a 1. */
    boolean isNotPlain() {
        return packets >= MIN_PACKETS && endingInZero * 16 >= packets;
    }

    /** Whether half the bits are set, within chance or within a hundredth. */
    boolean isRandom() {
        return isNotPlain()
                && Math.abs(ones - bits / 2.0) <= MAX_DEVIATIONS * Math.sqrt((double) bits) / 2 + bits / 100.0;
    }
}
