package dev.unbunch.session;

import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.packet.Packet;

/**
 * A packet of a connection.
 *
 * @param sequence its number unwrapped; meaningful unless {@code order} is {@link Order#UNNUMBERED}
 */
public record PacketEvent(Datagram datagram, Direction direction, Packet packet, long sequence, Order order) {
    /** Where a packet stands among those before it. */
    public enum Order {
        NEWEST,
        /** Older than one seen before: the network reordered them. */
        LATE,
        /** The same number was seen before: the network duplicated it. */
        DUPLICATE,
        /** A handshake packet, or one whose number is unreadable or far from its neighbours'. */
        UNNUMBERED
    }
}
