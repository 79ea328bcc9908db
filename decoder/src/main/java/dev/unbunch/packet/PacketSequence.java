package dev.unbunch.packet;

/** Arithmetic on 14-bit packet numbers, which wrap. */
public final class PacketSequence {
    public static final int WIDTH = 14;
    public static final int LIMIT = 1 << WIDTH;

    private PacketSequence() {}

    public static int wrap(long unwrapped) {
        return (int) (unwrapped & (LIMIT - 1));
    }

    /** How far {@code a} is ahead of {@code b}, from -8192 to 8191. */
    public static int difference(long a, long b) {
        return wrap(a - b + LIMIT / 2) - LIMIT / 2;
    }

    /** The unwrapped number nearest to {@code near} that wraps to {@code sequence}. */
    public static long unwrap(int sequence, long near) {
        return near + difference(sequence, near);
    }
}
