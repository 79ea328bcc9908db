package dev.unbunch.handshake;

import dev.unbunch.bits.Bits;
import dev.unbunch.net.Direction;

/** The server's 20-byte proof that a client owns its address. It also seeds both sides' sequence numbers. */
public record Cookie(Bits bits) {
    public static final int WIDTH = 160;
    public static final Cookie ZERO = new Cookie(Bits.of(new byte[WIDTH / 8]));

    public Cookie {
        if (bits.length() != WIDTH) {
            throw new IllegalArgumentException("a cookie has 20 bytes, not " + bits);
        }
        bits = bits.copy();
    }

    /** The number of the first data packet in that direction. */
    public int firstSequence(Direction direction) {
        return (int) bits.peek(direction.fromServer() ? 0 : 16, 14);
    }

    public boolean isZero() {
        return bits.equals(ZERO.bits);
    }
}
