package dev.unbunch.connection;

import dev.unbunch.net.Datagram;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketHeader;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Gap;
import org.jspecify.annotations.Nullable;

/** Tells from the first packet after a wait whether the two ends were silent, or went on unseen. */
final class GapFinder {
    /** A shorter wait is within the spacing of ordinary ticks. */
    private static final long SHORTEST_HOLE = 100_000_000;

    private static final int FEWEST_ABSENT = 4;

    /** Without acks, only so long a run of absent packets is more likely the capture's fault than the network's. */
    private static final int FEWEST_ABSENT_UNACKED = 32;

    private final Connection connection;
    private long lastPacket;
    private long lastTime;

    GapFinder(Connection connection) {
        this.connection = connection;
    }

    /** Takes each packet before the windows of its sender and of the peer do. */
    void packet(Datagram datagram, Packet packet, ObservedStream sender, ObservedStream peer) {
        if (lastPacket == 0 && packet.isHandshake()) {
            return;
        }
        long wait = datagram.time() - lastTime;
        if (lastPacket != 0 && wait >= SHORTEST_HOLE && connection.closedBy() == null) {
            Gap.Kind kind =
                    judge(wait, packet instanceof Packet.Damaged ? null : packet.header(), sender.window, peer.window);
            if (kind != null) {
                boolean certain = kind == Gap.Kind.CAPTURE_DROP
                        || sender.clock.on(packet.header(), datagram.time()) == JitterClock.Testimony.WAITED;
                connection.gaps().add(new Gap(kind, lastPacket, lastTime, datagram.number(), datagram.time(), certain));
                connection.timing().interrupt();
            }
        }
        lastPacket = datagram.number();
        lastTime = Math.max(lastTime, datagram.time());
    }

    /** The connection is ended for its silence, although this packet carries it on. */
    void endBefore(Datagram datagram) {
        if (lastPacket != 0 && connection.closedBy() == null) {
            connection
                    .gaps()
                    .noteEnding(
                            new Gap(Gap.Kind.SILENCE, lastPacket, lastTime, datagram.number(), datagram.time(), false));
        }
    }

    private static Gap.@Nullable Kind judge(
            long wait, @Nullable PacketHeader header, DeliveryWindow sender, DeliveryWindow peer) {
        int skipped = header == null ? 0 : Math.max(0, sender.lead(header.sequence()) - 1);
        if (header != null && header.ack() != PacketHeader.NO_ACK && peer.hasSeenAny()) {
            int receivedUnseen = peer.lead(header.ack());
            if (receivedUnseen > 0 && skipped + receivedUnseen >= FEWEST_ABSENT) {
                return Gap.Kind.CAPTURE_DROP;
            }
        } else if (skipped >= FEWEST_ABSENT_UNACKED) {
            return Gap.Kind.CAPTURE_DROP;
        }
        // Packets that the network lost may have filled the wait.
        return wait / (skipped + 1) > Gap.PAUSE ? Gap.Kind.SILENCE : null;
    }
}
