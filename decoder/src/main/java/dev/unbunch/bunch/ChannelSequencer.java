package dev.unbunch.bunch;

import dev.unbunch.bits.Name;
import dev.unbunch.profile.Limits;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Restores reliable order and assembles fragments for one channel index in one direction. It outlives the channel,
 * because the sequence runs on when an index is closed and reopened.
 *
 * <p>Endpoints and observers share it. They differ in one thing: only an observer calls {@link #skipGap}.
 */
public final class ChannelSequencer {
    /** What became of a bunch. */
    public enum Receipt {
        /** Delivered, or added to an unfinished bunch. */
        TAKEN,
        /** Waits for an earlier reliable bunch. */
        QUEUED,
        /** A reliable bunch that was received before. */
        REPEATED,
        /** Could not be used. An endpoint reports the packet as lost. */
        REFUSED
    }

    /** As the start of a sequence: take the first reliable bunch as given. */
    public static final int UNKNOWN_START = -1;

    private record Queued(Arrival arrival, Bunch bunch) {
        /** Roughly what the objects around the payload weigh, so that empty bunches count too. */
        private static final int OVERHEAD = 160;

        int weight() {
            Name name = bunch.channelName();
            return OVERHEAD
                    + bunch.payload().byteLength()
                    + (name == null ? 0 : name.toString().length());
        }
    }

    private final int limit;
    private boolean started;
    private long last;

    /** A game that widens the sequence may or may not widen its start, so the first bunch gives the bits above the stock ten. */
    private boolean startInDoubt;

    /** The latest run of reliable numbers that was skipped: the first of them, and a bit for each that is still absent. */
    private long skippedFrom;

    private long stillAbsent;
    private @Nullable TreeMap<Long, Queued> queue;
    private int queuedBytes;
    private @Nullable PartialAssembly assembly;

    /** Starts from the sender's first packet number, or from {@link #UNKNOWN_START}. */
    public ChannelSequencer(int firstPacketSequence, int sequenceBits) {
        limit = 1 << sequenceBits;
        startInDoubt = limit > Bunch.SEQUENCE_LIMIT;
        started = firstPacketSequence != UNKNOWN_START;
        last = firstPacketSequence & (limit - 1);
    }

    public Receipt receive(Arrival arrival, Bunch bunch, Limits limits, BunchSink sink) {
        if (!bunch.isReliable()) {
            return process(arrival, bunch, arrival.sequence(), limits, sink);
        }
        if (!started) {
            started = true;
            last = bunch.sequence() - 1L;
        }
        if (startInDoubt) {
            startInDoubt = false;
            int half = Bunch.SEQUENCE_LIMIT / 2;
            last = bunch.sequence() - (((bunch.sequence() - last + half) & (Bunch.SEQUENCE_LIMIT - 1)) - half);
        }
        long number = unwrap(bunch.sequence());
        if (number <= last) {
            return Receipt.REPEATED;
        }
        if (number > last + 1) {
            return enqueue(arrival, bunch, number, limits, sink);
        }
        last = number;
        Receipt receipt = process(arrival, bunch, number, limits, sink);
        release(limits, sink);
        return receipt;
    }

    /** The sequence that comes next. In internal-ack mode none is sent, and each reliable bunch takes this one. */
    public int nextSequence() {
        return (int) (last + 1);
    }

    private long unwrap(int sequence) {
        int half = limit / 2;
        return last + ((sequence - last + half) & (limit - 1)) - half;
    }

    private Receipt enqueue(Arrival arrival, Bunch bunch, long number, Limits limits, BunchSink sink) {
        if (queue == null) {
            queue = new TreeMap<>();
        }
        if (queue.containsKey(number)) {
            return Receipt.REPEATED;
        }
        if (queue.size() >= limits.reliableBuffer()) {
            sink.fault(arrival, bunch.channel(), BunchFault.QUEUE_FULL);
            return Receipt.REFUSED;
        }
        Queued queued = new Queued(arrival, bunch.withPayload(bunch.payload().copy()));
        queue.put(number, queued);
        queuedBytes += queued.weight();
        return Receipt.QUEUED;
    }

    private void release(Limits limits, BunchSink sink) {
        while (queue != null && queue.firstKey() == last + 1) {
            Queued next = queue.pollFirstEntry().getValue();
            queuedBytes -= next.weight();
            if (queue.isEmpty()) {
                queue = null;
            }
            last++;
            process(next.arrival, next.bunch, last, limits, sink);
        }
    }

    /**
     * Delivers a bunch that {@link #skipGap} gave up on, out of order. Returns false if it is no such bunch, or is a
     * fragment, whose fellows have been dropped.
     */
    public boolean recover(Arrival arrival, Bunch bunch, BunchSink sink) {
        long place = unwrap(bunch.sequence()) - skippedFrom;
        if (place < 0 || place >= Long.SIZE || (stillAbsent & (1L << place)) == 0 || bunch.isPartial()) {
            return false;
        }
        stillAbsent &= ~(1L << place);
        sink.deliver(arrival, bunch, 0);
        return true;
    }

    /** Whether the missing bunch would be of little use later: it may be a fragment, or a step of the login. */
    public boolean needsOrder() {
        if (queue == null) {
            return false;
        }
        Bunch next = queue.firstEntry().getValue().bunch;
        return next.isPartial() || next.opens() || next.channel() == ChannelType.CONTROL_INDEX;
    }

    /** How many reliable bunches wait for a missing one. */
    public int waiting() {
        return queue == null ? 0 : queue.size();
    }

    /** The memory held by waiting bunches and by an unfinished one. */
    public int heldBytes() {
        return queuedBytes + (assembly == null ? 0 : assembly.bytes());
    }

    /** The packet that brought the first waiting bunch, if any waits. */
    public @Nullable Arrival blockedSince() {
        return queue == null ? null : queue.firstEntry().getValue().arrival;
    }

    /**
     * Gives up on the missing bunches in front of the queue, drops the unfinished bunch that they belonged to, and
     * delivers what waited behind them.
     *
     * @return how many reliable bunches were skipped
     */
    public int skipGap(Limits limits, BunchSink sink) {
        if (queue == null) {
            return 0;
        }
        Map.Entry<Long, Queued> first = queue.firstEntry();
        int skipped = (int) (first.getKey() - last - 1);
        skippedFrom = last + 1;
        stillAbsent = skipped >= Long.SIZE ? -1 : (1L << skipped) - 1;
        last += skipped;
        if (assembly != null && assembly.isReliable()) {
            discardAssembly(first.getValue().arrival, first.getValue().bunch.channel(), sink);
        }
        release(limits, sink);
        return skipped;
    }

    /** Drops an unfinished bunch, and takes the next reliable bunch as given. Nothing may be waiting. */
    public void restart() {
        if (queue != null) {
            throw new IllegalStateException("bunches are waiting");
        }
        started = false;
        stillAbsent = 0;
        assembly = null;
    }

    private Receipt process(Arrival arrival, Bunch bunch, long number, Limits limits, BunchSink sink) {
        if (bunch.opens() || bunch.closes()) {
            // What was skipped belongs to an earlier life of the channel.
            stillAbsent = 0;
        }
        if (!bunch.isPartial()) {
            sink.deliver(arrival, bunch, 0);
            return Receipt.TAKEN;
        }
        PartialAssembly target =
                bunch.is(Bunch.PARTIAL_INITIAL) ? begin(arrival, bunch, sink) : resume(arrival, bunch, number, sink);
        if (target == null) {
            sink.fragmentsDropped(arrival, bunch.channel());
            return Receipt.REFUSED;
        }
        BunchFault fault = target.add(bunch, number, limits.maxBunchBytes());
        if (fault != null) {
            assembly = null;
            sink.fault(arrival, bunch.channel(), fault);
            return Receipt.REFUSED;
        }
        if (bunch.is(Bunch.PARTIAL_FINAL)) {
            assembly = null;
            sink.deliver(arrival, target.complete(bunch), target.fragments());
        }
        return Receipt.TAKEN;
    }

    private @Nullable PartialAssembly begin(Arrival arrival, Bunch initial, BunchSink sink) {
        if (assembly != null && assembly.isReliable()) {
            if (!initial.isReliable()) {
                return null;
            }
            sink.fault(arrival, initial.channel(), BunchFault.INITIAL_INTERRUPTS_RELIABLE);
        }
        if (assembly != null) {
            discardAssembly(arrival, initial.channel(), sink);
        }
        assembly = new PartialAssembly(initial);
        return assembly;
    }

    private @Nullable PartialAssembly resume(Arrival arrival, Bunch fragment, long number, BunchSink sink) {
        if (assembly == null || assembly.isContinuedBy(fragment, number)) {
            return assembly;
        }
        if (!assembly.isReliable()) {
            assembly = null;
        } else if (fragment.isReliable()) {
            assembly = null;
            sink.fault(arrival, fragment.channel(), BunchFault.RELIABLE_OUT_OF_PLACE);
        }
        return null;
    }

    private void discardAssembly(Arrival arrival, int channel, BunchSink sink) {
        assembly = null;
        sink.fragmentsDropped(arrival, channel);
    }
}
