package dev.unbunch.diagnose;

import static java.util.Objects.requireNonNull;

import dev.unbunch.net.Direction;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Delivery;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.PacketEvent;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts the reliable bunches that one end has sent on each channel and not yet had acknowledged. */
final class BacklogWatch {
    private static final int MAX_TRACKED = 1 << 14;
    private static final int MAX_NAMES = 64;

    /** Below this many, a channel is not worth naming calls for. */
    private static final int WORTH_NAMING = 8;

    /** With no ack for this long, it is the peer that has stopped. */
    private static final long ACKS_STOPPED = 1_000_000_000L;

    /** The packets of one burst can share a timestamp, and "within 0 ms" would read as a mistake. */
    private static final long MILLISECOND = 1_000_000L;

    private record Sent(long sequence, int channel, long packet, long time) {}

    private final Connection connection;
    private final Direction direction;
    private final Overrides overrides;
    private final Deque<Sent> inFlight = new ArrayDeque<>(1);
    private final Map<String, Integer> calls = new HashMap<>(0);
    private int[] backlog = new int[8];
    private int peak;
    private int peakChannel;
    private @Nullable Actor peakActor;
    private @Nullable Sent peakStart;
    private @Nullable Sent peakEnd;
    private @Nullable Sent latest;

    BacklogWatch(Connection connection, Direction direction, Overrides overrides) {
        this.connection = connection;
        this.direction = direction;
        this.overrides = overrides;
    }

    void sent(PacketEvent packet, int channel, boolean resent, @Nullable Actor actor) {
        if (inFlight.size() == MAX_TRACKED || packet.order() == PacketEvent.Order.UNNUMBERED) {
            return;
        }
        backlog = channel < backlog.length ? backlog : Arrays.copyOf(backlog, 2 * channel);
        Sent sent = new Sent(
                packet.sequence(),
                channel,
                packet.datagram().number(),
                packet.datagram().time());
        inFlight.add(sent);
        latest = sent;
        if (!resent && ++backlog[channel] > peak && connection.window().contains(sent.time)) {
            if (channel != peakChannel) {
                calls.clear();
            }
            peak = backlog[channel];
            peakChannel = channel;
            peakActor = actor;
            peakStart = inFlight.element();
            peakEnd = sent;
        }
    }

    void verdict(long sequence, Delivery delivery) {
        while (!inFlight.isEmpty() && inFlight.element().sequence <= sequence) {
            Sent sent = inFlight.remove();
            // A refused bunch counts until its resend is acknowledged. One whose verdict was not captured is let go.
            if (sent.sequence < sequence || delivery == Delivery.ACKNOWLEDGED) {
                backlog[sent.channel] = Math.max(0, backlog[sent.channel] - 1);
            }
        }
    }

    /** Counts the calls that built the peak up. An update may be reported some time after its bunch. */
    void name(ObjectUpdate update) {
        Actor actor = update.object().actor();
        long packet = update.arrival().number();
        if (update.reliable()
                && actor != null
                && actor.channel() == peakChannel
                && peak >= WORTH_NAMING
                && peakStart != null
                && peakEnd != null
                && packet >= peakStart.packet
                && (packet <= peakEnd.packet || backlog[peakChannel] == peak)
                && calls.size() < MAX_NAMES) {
            update.reading().calls().forEach(call -> calls.merge(ActorWatch.nameOf(call, "RPC"), 1, Integer::sum));
        }
    }

    void finish(Reporter reporter) {
        int limit = overrides.reliableBuffer(connection);
        boolean overflowed = connection.closesInWindow()
                && connection.login().endedBy() == direction
                && connection.login().closeResults().isOverflow();
        boolean peerHeard = connection.counts(direction.reverse()).get(Counter.DECODED_PACKETS) > 0;
        if (peakStart == null || peakEnd == null || !(overflowed || (peerHeard && peak >= limit / 2))) {
            return;
        }
        // Without the peer's acks the count means nothing, and a small one does not tell the channel.
        if (overflowed && (!peerHeard || peak < Math.min(WORTH_NAMING, limit / 2))) {
            Sent last = requireNonNull(latest);
            reporter.report(
                    Code.RELIABLE_BACKLOG,
                    Severity.ERROR,
                    Evidence.of(last.packet, last.time),
                    "the " + direction.sender()
                            + "'s reliable buffer overflowed; the capture does not show on which channel");
            return;
        }
        String actor = peakActor == null ? null : connection.labelOf(peakActor);
        String call = calls.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(null);
        long span = peakEnd.time - peakStart.time;
        reporter.report(
                Code.RELIABLE_BACKLOG,
                overflowed || peak >= limit - 2 ? Severity.ERROR : Severity.WARNING,
                Evidence.of(peakEnd.packet, peakEnd.time).add(peakStart.packet, peakStart.time),
                actor,
                call,
                "the " + direction.sender() + " had " + peak + " reliable bunches waiting for an ack on channel "
                        + peakChannel
                        + (actor == null ? "" : " (" + actor + ")") + (call == null ? "" : ", mostly " + call)
                        + ", and the limit is " + limit
                        + (span > ACKS_STOPPED ? "; the acks had stopped for " : "; it sent them all within ")
                        + Reporter.duration(Math.max(span, MILLISECOND))
                        + (overflowed ? ", and then the buffer overflowed" : ""));
    }
}
