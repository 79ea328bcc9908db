package dev.unbunch.diagnose;

import dev.unbunch.net.Direction;
import dev.unbunch.packet.Packet;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Counts;
import dev.unbunch.session.Distribution;
import dev.unbunch.session.Gap;
import dev.unbunch.session.PacketEvent;
import dev.unbunch.text.Units;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Watches one connection's packets for loss, holes in the capture, reordering, pauses and delay. */
final class LinkWatch {
    private static final double NOTABLE_SHARE = 0.02;
    private static final int NOTABLE_COUNT = 3;
    private static final int MAX_PAUSES = 256;
    private static final double SLOW_MILLIS = 200;
    private static final double JITTER_MILLIS = 100;
    private static final int ENOUGH_ROUND_TRIPS = 20;

    /** One direction. */
    private static final class Side {
        long lastTime;
        long lastPacket;
        long lastSequence;
        long peerPacketsSince;
        long lost;
        long lostInWindow;
        long missed;
        long missedInWindow;

        @Nullable
        Evidence losses;

        @Nullable
        Evidence late;

        /** The peer's packet that acknowledged one which the capture lacks, if none was seen after it. */
        @Nullable
        Evidence heardUnseen;
    }

    private final Connection connection;
    private final Reporter reporter;
    private final ServerActivity.Recorder server;
    private final Side up = new Side();
    private final Side down = new Side();
    final List<ServerActivity.Pause> pauses = new ArrayList<>(0);
    final LinkTroubles troubles;
    private @Nullable Evidence slow;
    private @Nullable Evidence holes;

    LinkWatch(Connection connection, Reporter reporter, ServerActivity.Recorder server) {
        this.connection = connection;
        this.reporter = reporter;
        this.server = server;
        troubles = new LinkTroubles(connection.startTime());
    }

    private Side side(Direction direction) {
        return direction.fromServer() ? down : up;
    }

    /** The latest sign that this direction's sender was alive. */
    @Nullable
    Evidence last(Direction direction) {
        Side side = side(direction);
        return side.lastPacket == 0
                ? null
                : side.heardUnseen != null ? side.heardUnseen : Evidence.of(side.lastPacket, side.lastTime);
    }

    /** Before it is {@code playing}, a client may pause to load the map. */
    void packet(PacketEvent event, boolean playing) {
        Direction direction = event.direction();
        Side side = side(direction);
        Side peer = side(direction.reverse());
        long time = event.datagram().time();
        long number = event.datagram().number();
        noteVerdicts(Direction.CLIENT_TO_SERVER);
        noteVerdicts(Direction.SERVER_TO_CLIENT);
        if (event.order() == PacketEvent.Order.LATE || event.order() == PacketEvent.Order.DUPLICATE) {
            side.late = connection.window().contains(time) ? add(side.late, number, time) : side.late;
            return;
        }
        // With a number missing, the sender did not pause: the network or the capture did.
        boolean unbroken = event.order() == PacketEvent.Order.UNNUMBERED
                ? event.packet() instanceof Packet.Opaque
                : event.sequence() == side.lastSequence + 1;
        if (time - side.lastTime > Gap.PAUSE
                && playing
                && unbroken
                && side.lastPacket != 0
                && side.peerPacketsSince >= 2
                && connection.gaps().observed(side.lastTime, time) > Gap.PAUSE
                && connection.window().overlaps(side.lastTime, time)
                && pauses.size() < MAX_PAUSES) {
            pauses.add(new ServerActivity.Pause(direction, side.lastPacket, side.lastTime, number, time));
            troubles.note(
                    direction.fromServer() ? LinkTroubles.Kind.SERVER_PAUSE : LinkTroubles.Kind.CLIENT_PAUSE, time);
        }
        if (connection.timing().latestRoundTrip() > SLOW_MILLIS * 1e6) {
            troubles.note(LinkTroubles.Kind.LATENCY, time);
        }
        if (direction.fromServer() && !(event.packet() instanceof Packet.Data)) {
            troubles.note(LinkTroubles.Kind.UNSEEN, time);
        }
        if (slow == null
                && connection.window().contains(time)
                && connection.timing().latestRoundTrip() > SLOW_MILLIS * 1e6 / 2) {
            slow = Evidence.of(number, time);
        }
        side.lastTime = time;
        side.lastPacket = number;
        side.lastSequence = event.sequence();
        side.peerPacketsSince = 0;
        side.heardUnseen = null;
        peer.peerPacketsSince++;
        if (direction.fromServer()) {
            server.sent(time);
        }
    }

    /** The verdicts that changed these counts came in the peer's latest packet. */
    private void noteVerdicts(Direction direction) {
        Side side = side(direction);
        Side peer = side(direction.reverse());
        Counts counts = connection.counts(direction);
        long lost = counts.get(Counter.LOST_PACKETS) + counts.get(Counter.REFUSED_PACKETS);
        if (lost > side.lost) {
            troubles.note(LinkTroubles.Kind.LOSS, peer.lastTime);
            Counts inWindow = connection.countsInWindow(direction);
            long counted = inWindow.get(Counter.LOST_PACKETS) + inWindow.get(Counter.REFUSED_PACKETS);
            if (counted > side.lostInWindow) {
                side.losses = add(side.losses, peer.lastPacket, peer.lastTime);
            }
            side.lostInWindow = counted;
        }
        if (counts.get(Counter.MISSED_PACKETS) > side.missed && side.lastPacket != 0) {
            long counted = connection.countsInWindow(direction).get(Counter.MISSED_PACKETS);
            holes = counted > side.missedInWindow ? add(holes, peer.lastPacket, peer.lastTime) : holes;
            side.missedInWindow = counted;
            if (direction.fromServer()) {
                troubles.note(LinkTroubles.Kind.UNSEEN, peer.lastTime);
            }
            side.heardUnseen = peer.lastTime > side.lastTime ? Evidence.of(peer.lastPacket, peer.lastTime) : null;
        }
        side.lost = lost;
        side.missed = counts.get(Counter.MISSED_PACKETS);
    }

    /** The verdict on the window's last packets comes after its end, and is dated back into it. */
    private Evidence add(@Nullable Evidence evidence, long packet, long time) {
        return (evidence == null ? new Evidence() : evidence)
                .add(
                        packet,
                        connection.window().contains(time)
                                ? time
                                : connection.window().clip(time) - 1);
    }

    void finish() {
        server.flush();
        for (Direction direction : Direction.values()) {
            noteVerdicts(direction);
            if (side(direction).lastPacket != 0) {
                judge(direction, side(direction), connection.countsInWindow(direction));
            }
        }
        new CaptureFaults(connection, reporter).judgeHoles(holes);
        Distribution trips = connection.timing().roundTrips();
        double median = trips.millis(0.5);
        double jitter = trips.millis(0.9) - trips.millis(0.1);
        if (slow != null
                && trips.count() >= ENOUGH_ROUND_TRIPS / 2
                && (median > SLOW_MILLIS || (jitter > JITTER_MILLIS && trips.count() >= ENOUGH_ROUND_TRIPS))) {
            reporter.report(
                    Code.LATENCY,
                    Severity.WARNING,
                    slow,
                    "the median round trip is " + Math.round(median) + " ms, and it varies by " + Math.round(jitter)
                            + " ms (from the 10th to the 90th percentile)");
        }
    }

    private void judge(Direction direction, Side side, Counts counts) {
        String from = " from the " + direction.sender();
        long reordered = counts.get(Counter.REORDERED_PACKETS);
        long before = counts.get(Counter.LOST_PACKETS);
        // The peer refuses a packet that came late, and that is the reordering's fault.
        long after = Math.max(0, counts.get(Counter.REFUSED_PACKETS) - reordered);
        long judged = Counter.sum(Counter.JUDGED, counts::get);
        if (side.losses != null && before + after > 0) {
            reporter.report(
                    Code.PACKET_LOSS,
                    severity(before + after, judged),
                    side.losses,
                    Units.percent(before + after, judged) + " of the packets" + from + " did not get through: "
                            + LossText.where(before, after));
        }
        if (side.late != null) {
            long all = counts.get(Counter.DATA_PACKETS);
            reporter.report(
                    Code.REORDERING,
                    severity(reordered + counts.get(Counter.DUPLICATE_PACKETS), all),
                    side.late,
                    "of " + Units.count(all, "packet") + from + ", " + Units.count(reordered)
                            + " arrived out of order and " + Units.count(counts.get(Counter.DUPLICATE_PACKETS))
                            + " arrived twice");
        }
    }

    private static Severity severity(long part, long whole) {
        return part >= NOTABLE_COUNT && part >= NOTABLE_SHARE * whole ? Severity.WARNING : Severity.INFO;
    }
}
