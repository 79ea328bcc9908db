package dev.unbunch.connection;

import dev.unbunch.bunch.ChannelType;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketHeader;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Counts;
import dev.unbunch.session.Gap;
import org.jspecify.annotations.Nullable;

/** Tells from the first packet after a wait whether the two ends were silent, or went on unseen. */
final class GapFinder {
    /** A shorter wait is within the spacing of ordinary ticks. */
    private static final long SHORTEST_HOLE = 100_000_000;

    /** A client repeats its handshake packet every second. */
    private static final long HANDSHAKE_SILENCE = 5_000_000_000L;

    private static final int FEWEST_ABSENT = 4;

    /** Without acks, only so long a run of absent packets is more likely the capture's fault than the network's. */
    private static final int FEWEST_ABSENT_UNACKED = 32;

    /** Counts one direction's packets that are absent inside holes. */
    private static final class Holes {
        long absent;
        long absentInWindow;

        /** Those of the latest hole as far as is known, or -1 once a packet has followed it. */
        int pending = -1;

        void open(int known) {
            pending = Math.max(pending, known);
        }

        void close(DeliveryWindow window, PacketHeader next, boolean inWindow) {
            if (pending >= 0) {
                int skipped = Math.max(0, window.lead(next.sequence()) - 1);
                absent += skipped;
                absentInWindow += inWindow ? skipped : 0;
                pending = -1;
            }
        }
    }

    private final Connection connection;
    private long lastPacket;
    private long lastTime;

    private long lastHandshake;

    /** The wait between the handshake and the first data packet, while it is open whether the login lies in it. */
    private @Nullable Gap afterHandshake;

    private final Holes fromClient = new Holes();
    private final Holes fromServer = new Holes();

    GapFinder(Connection connection) {
        this.connection = connection;
    }

    /** Takes each packet before the windows of its sender and of the peer do. */
    void packet(Datagram datagram, Packet packet, ObservedStream sender, ObservedStream peer) {
        if (lastPacket == 0 && packet.isHandshake()) {
            if (lastHandshake != 0 && datagram.time() - lastTime > HANDSHAKE_SILENCE) {
                connection
                        .gaps()
                        .add(new Gap(
                                Gap.Kind.SILENCE, lastHandshake, lastTime, datagram.number(), datagram.time(), false));
            }
            boolean starts = packet instanceof Packet.Authentication
                    || (packet instanceof Packet.Greeting greeting
                            && !greeting.handshake().restart());
            lastHandshake = starts ? datagram.number() : 0;
            lastTime = datagram.time();
            return;
        }
        Direction direction = datagram.direction(connection.server());
        PacketHeader header = packet instanceof Packet.Damaged ? null : packet.header();
        followLogin(datagram, packet);
        long wait = datagram.time() - lastTime;
        if (lastPacket != 0 && wait >= SHORTEST_HOLE && connection.closedBy() == null) {
            Gap.Kind kind = judge(wait, header, sender.window, peer.window);
            if (kind != null) {
                boolean certain = kind == Gap.Kind.CAPTURE_DROP
                        || sender.clock.on(packet.header(), datagram.time()) == JitterClock.Testimony.WAITED;
                connection.gaps().add(new Gap(kind, lastPacket, lastTime, datagram.number(), datagram.time(), certain));
                connection.timing().interrupt();
                if (kind == Gap.Kind.CAPTURE_DROP && header != null) {
                    // The ack gives the peer's count, until a packet of its own gives a better one.
                    holes(direction).open(0);
                    holes(direction.reverse())
                            .open(header.ack() == PacketHeader.NO_ACK ? 0 : peer.window.lead(header.ack()));
                }
            }
        }
        if (header != null) {
            holes(direction).close(sender.window, header, connection.window().contains(datagram.time()));
        }
        lastPacket = datagram.number();
        lastTime = Math.max(lastTime, datagram.time());
    }

    private Holes holes(Direction direction) {
        return direction.fromServer() ? fromServer : fromClient;
    }

    /** A hole that begins in the handshake has no packet numbers before it. It shows as actors with no login. */
    private void followLogin(Datagram datagram, Packet packet) {
        if (lastPacket == 0 && lastHandshake != 0 && datagram.time() - lastTime >= SHORTEST_HOLE) {
            afterHandshake =
                    new Gap(Gap.Kind.CAPTURE_DROP, lastHandshake, lastTime, datagram.number(), datagram.time(), true);
        }
        if (afterHandshake != null
                && packet instanceof Packet.Data data
                && !data.bunches().isEmpty()) {
            if (data.bunches().get(0).channel() != ChannelType.CONTROL_INDEX) {
                connection.gaps().insert(afterHandshake);
            }
            afterHandshake = null;
        }
    }

    /** Counts all that the capture dropped, and the part of it that no rate can leave out. */
    void finish() {
        for (Direction direction : Direction.values()) {
            Counts whole = connection.counts(direction);
            Counts inWindow = connection.countsInWindow(direction);
            int pending = Math.max(0, holes(direction).pending);
            if (whole.get(Counter.DATA_PACKETS) > 0) {
                countDrops(whole, holes(direction).absent + pending);
                if (!inWindow.equals(whole)) {
                    countDrops(
                            inWindow,
                            holes(direction).absentInWindow
                                    + (connection.window().contains(lastTime) ? pending : 0));
                }
            }
        }
    }

    private static void countDrops(Counts counts, long inHoles) {
        // An ack covers only the end of a long hole, and the rest of it has no verdict.
        long uncaptured = Math.max(
                counts.get(Counter.MISSED_PACKETS) + Math.min(inHoles, counts.get(Counter.UNEXPLAINED_PACKETS)),
                inHoles - counts.get(Counter.LOST_PACKETS) - counts.get(Counter.REORDERED_PACKETS));
        counts.add(Counter.UNCAPTURED_PACKETS, uncaptured);
        counts.add(Counter.MISSED_OUTSIDE_GAPS, Math.max(0, uncaptured - inHoles));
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
