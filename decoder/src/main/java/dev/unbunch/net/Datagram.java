package dev.unbunch.net;

import dev.unbunch.bits.Bits;

/**
 * One UDP datagram.
 *
 * @param number the frame that carried it, counted from 1 as Wireshark does
 * @param time nanoseconds since the Unix epoch
 * @param payload the captured part of the UDP payload, as a view
 * @param size the payload's size on the wire, in bytes
 * @param decrypted whether the payload is the plaintext of what was sent, and so shorter
 */
public record Datagram(
        long number, long time, Endpoint source, Endpoint destination, Bits payload, int size, boolean decrypted) {
    public Datagram(long number, long time, Endpoint source, Endpoint destination, Bits payload, int size) {
        this(number, time, source, destination, payload, size, false);
    }

    /** A datagram that was captured whole. */
    public Datagram(long number, long time, Endpoint source, Endpoint destination, Bits payload) {
        this(number, time, source, destination, payload, payload.byteLength());
    }

    /** Whether the capture's snap length removed its end. */
    public boolean isCut() {
        return payload.byteLength() < size && !decrypted;
    }

    public Direction direction(Endpoint server) {
        return source.equals(server) ? Direction.SERVER_TO_CLIENT : Direction.CLIENT_TO_SERVER;
    }

    public Datagram decryptedAs(Bits clear) {
        return new Datagram(number, time, source, destination, clear, size, true);
    }

    /** The same datagram, safe to keep. */
    public Datagram copy() {
        return new Datagram(number, time, source, destination, payload.copy(), size, decrypted);
    }
}
