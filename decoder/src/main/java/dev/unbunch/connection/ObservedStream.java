package dev.unbunch.connection;

import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.BunchSink;
import dev.unbunch.bunch.ChannelSequencer;
import dev.unbunch.bunch.ChannelTable;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.net.Direction;
import dev.unbunch.profile.Limits;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.SessionListener;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * One direction of a connection, as a tap sees it. An endpoint waits for a missing reliable bunch, but what the tap
 * missed or cut is never resent; this class decides when to stop waiting.
 */
final class ObservedStream {
    private static final long SECOND = 1_000_000_000L;

    /** How long after a refusal its resend is still expected. */
    private static final long RESEND_WAIT = SECOND;

    /** How long to wait when a gap may be the capture's own. */
    private static final long HOLE_WAIT = 2 * SECOND;

    /** How long to wait when everything points to real loss. */
    private static final long LOSS_WAIT = 30 * SECOND;

    /** How long to wait for a packet that the capture may hold late, where going on without it would do most harm. */
    private static final long LATE_WAIT = SECOND / 2;

    private static final int MAX_HELD_BYTES = 32 << 20;

    final DeliveryWindow window;
    final JitterClock clock = new JitterClock();
    private final Connection connection;
    private final Direction direction;
    private final BunchSink sink;
    private final ChannelTable<ChannelSequencer> channels = new ChannelTable<>();
    private final Set<ChannelSequencer> blocked = new LinkedHashSet<>();
    private long resendDue = Long.MIN_VALUE;
    private long lastSkip;
    private int jumpsHandled;
    private int startHandled = ChannelSequencer.UNKNOWN_START;
    private int widthHandled;
    private int heldBytes;

    /** Whether the close of the connection waits behind a gap. The peer's answer must not overtake it. */
    private boolean closing;

    ObservedStream(Connection connection, Direction direction, SessionListener listener, BunchSink sink) {
        this.connection = connection;
        this.sink = sink;
        this.direction = direction;
        window = new DeliveryWindow(connection.counts(direction), (sequence, delivery) -> {
            connection.timing().verdict(direction, sequence, delivery);
            listener.verdict(connection, direction, sequence, delivery);
        });
    }

    ChannelSequencer.Receipt receive(Arrival arrival, Bunch bunch) {
        if (!bunch.isReliable() && !bunch.isPartial()) {
            sink.deliver(arrival, bunch, 0);
            return ChannelSequencer.Receipt.TAKEN;
        }
        int sequenceBits = connection.profile().channelSequenceBits();
        if (startHandled != window.firstSequence() || widthHandled != sequenceBits) {
            widthHandled = sequenceBits;
            startHandled = window.firstSequence();
            releaseAll();
            channels.clear();
            heldBytes = 0;
        }
        if (jumpsHandled != window.jumps() || heldBytes > MAX_HELD_BYTES) {
            jumpsHandled = window.jumps();
            releaseAll();
            channels.values().forEach(ChannelSequencer::restart);
            heldBytes = 0;
        }
        ChannelSequencer channel = channels.get(bunch.channel());
        if (channel == null) {
            channel = new ChannelSequencer(
                    jumpsHandled == 0 ? window.firstSequence() : ChannelSequencer.UNKNOWN_START, sequenceBits);
            channels.put(bunch.channel(), channel);
        }
        Limits limits = connection.profile().limits();
        heldBytes -= channel.heldBytes();
        Bunch numbered = connection.isRecording() ? bunch.withSequence(channel.nextSequence(), sequenceBits) : bunch;
        ChannelSequencer.Receipt receipt = channel.receive(arrival, numbered, limits, sink);
        heldBytes += channel.heldBytes();
        if (receipt == ChannelSequencer.Receipt.REPEATED && channel.recover(arrival, numbered, sink)) {
            connection.counts(direction, lastSkip).add(Counter.SKIPPED_BUNCHES, -1);
            return ChannelSequencer.Receipt.TAKEN;
        }
        if (receipt == ChannelSequencer.Receipt.QUEUED) {
            blocked.add(channel);
            closing |= bunch.closes() && bunch.channel() == ChannelType.CONTROL_INDEX;
            // A sender cannot be a whole buffer ahead of what its peer lacks, so the peer has it.
            if (channel.waiting() >= limits.reliableBuffer() - 2) {
                skipGap(channel);
            }
        }
        return receipt;
    }

    int weight() {
        return heldBytes + channels.weight();
    }

    /** Whether bunches of this channel are queued or half assembled. */
    boolean isHolding(int channel) {
        ChannelSequencer sequencer = channels.get(channel);
        return sequencer != null && sequencer.heldBytes() > 0;
    }

    /** Skips the gaps that will not be filled. {@code peerHeard} is false while the other direction is missing. */
    void releaseHopeless(long now, boolean peerHeard) {
        if (window.takeLoss()) {
            resendDue = now + RESEND_WAIT;
        }
        if (blocked.isEmpty()) {
            return;
        }
        for (ChannelSequencer channel : List.copyOf(blocked)) {
            Arrival since = channel.blockedSince();
            for (; since != null && isHopeless(channel, since, now, peerHeard); since = channel.blockedSince()) {
                skipGap(channel);
            }
            if (since == null) {
                blocked.remove(channel);
            }
        }
    }

    private boolean isHopeless(ChannelSequencer channel, Arrival since, long now, boolean peerHeard) {
        long waited = now - since.time();
        if (waited > (peerHeard ? LOSS_WAIT : HOLE_WAIT)) {
            return true;
        }
        return window.holes() > 0
                && (closing || waited > LATE_WAIT || !channel.needsOrder())
                && !window.hasUndecidedGapBefore(since.sequence())
                && (now >= resendDue || waited > HOLE_WAIT);
    }

    void releaseAll() {
        for (ChannelSequencer channel : blocked) {
            while (channel.waiting() > 0) {
                skipGap(channel);
            }
        }
        blocked.clear();
    }

    private void skipGap(ChannelSequencer channel) {
        heldBytes -= channel.heldBytes();
        lastSkip = connection.endTime();
        connection
                .counts(direction, lastSkip)
                .add(
                        Counter.SKIPPED_BUNCHES,
                        channel.skipGap(connection.profile().limits(), sink));
        heldBytes += channel.heldBytes();
    }
}
