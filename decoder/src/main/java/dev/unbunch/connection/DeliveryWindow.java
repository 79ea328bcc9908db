package dev.unbunch.connection;

import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.ChannelSequencer;
import dev.unbunch.packet.PacketHeader;
import dev.unbunch.packet.PacketSequence;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Counts;
import dev.unbunch.session.Delivery;
import dev.unbunch.session.PacketEvent;

/**
 * The recent packet numbers of one direction: which of them the tap saw, and what the peer said of each. Together
 * these keep a packet that the network lost apart from one that the capture missed.
 */
final class DeliveryWindow {
    /** Is told the verdict on each packet that was seen. */
    interface Verdicts {
        void decided(long sequence, Delivery delivery);
    }

    private static final int SIZE = 512;

    /** A number further than this from the newest is not believed until the next packet agrees with it. */
    private static final int MAX_JUMP = PacketHeader.MAX_HISTORY - 1;

    private static final int MAX_ACK_LEAD = 24;
    private static final int MAX_STRAGGLERS = 32;

    private static final int SEEN = 1;
    private static final int UNREADABLE = 2;
    private static final int ACKED = 4;
    private static final int NAKED = 8;

    /** The packet was sent in the connection's window, so its verdict counts there whenever it comes. */
    private static final int IN_WINDOW = 16;

    private final byte[] slots = new byte[SIZE];
    private final Counts counts;
    private Counts current;
    private Counts inWindow;
    private final Verdicts verdicts;
    private boolean started;
    private boolean anySeen;
    private int firstSequence = ChannelSequencer.UNKNOWN_START;
    private long oldest;
    private long newest;
    private long newestSeen;
    private long decided;
    private long doubtedAck = Long.MAX_VALUE;
    private int stray = -1;
    private int promised = -1;
    private int overruling;
    private int unnumbered;
    private long holes;
    private int jumps;
    private boolean lossSinceAsked;

    DeliveryWindow(Counts counts, Verdicts verdicts) {
        this.counts = counts;
        current = counts;
        inWindow = counts;
        this.verdicts = verdicts;
    }

    /** Says where the packets count whose numbers are reached from now on. */
    void countIn(Counts now) {
        current = now;
        inWindow = now.equals(counts) ? inWindow : now;
    }

    /** Expects the number that the cookie gives. The first packet overrules it, as games can turn that off. */
    void expect(int sequence) {
        promised = sequence;
        if (!anySeen && sequence != firstSequence) {
            startAt(sequence);
            firstSequence = sequence;
        }
    }

    private void startAt(long sequence) {
        started = true;
        oldest = sequence;
        newest = sequence - 1;
        newestSeen = newest;
        decided = newest;
        unnumbered = 0;
    }

    /** The sender's first packet number, if the capture holds the connection from its start. */
    int firstSequence() {
        return firstSequence;
    }

    long unwrap(int sequence) {
        return started ? PacketSequence.unwrap(sequence, newest) : sequence;
    }

    /** Whether a packet with this number would follow on from those seen. */
    boolean isContinuedBy(int sequence) {
        return started && Math.abs(PacketSequence.difference(sequence, newest)) <= MAX_JUMP;
    }

    /** How far a number is ahead of the newest packet seen; 0 if it is a recent one, or none was seen. */
    int lead(int sequence) {
        int lead = PacketSequence.wrap(sequence - newestSeen);
        if (!anySeen || lead >= PacketSequence.LIMIT - MAX_JUMP) {
            return 0;
        }
        // A packet that came alone after a long hole is not believed yet, but that hole has been counted.
        return stray >= 0 && unnumbered > 0 ? Math.min(lead, PacketSequence.wrap(sequence - (long) stray)) : lead;
    }

    /** Notes a packet whose number cannot be read. It accounts for one number of the next gap. */
    void seeUnnumbered() {
        unnumbered = Math.min(unnumbered + 1, SIZE);
    }

    PacketEvent.Order see(int wrapped, boolean readable) {
        if (isPromisedStart(wrapped)) {
            startAt(promised);
            firstSequence = promised;
        } else if (!anySeen && (!isContinuedBy(wrapped) || unwrap(wrapped) < oldest)) {
            startAt(wrapped);
            firstSequence = ChannelSequencer.UNKNOWN_START;
        } else if (!isContinuedBy(wrapped) && !followJump(wrapped)) {
            return PacketEvent.Order.UNNUMBERED;
        }
        anySeen = true;
        long sequence = unwrap(wrapped);
        if (sequence < oldest) {
            return PacketEvent.Order.LATE;
        }
        extendTo(sequence - 1, true);
        extendTo(sequence, false);
        int state = slots[slot(sequence)];
        if ((state & (SEEN | UNREADABLE)) == SEEN) {
            return PacketEvent.Order.DUPLICATE;
        }
        set(sequence, (state & ~UNREADABLE) | SEEN | (readable ? 0 : UNREADABLE));
        boolean late = sequence < newestSeen;
        if (!late) {
            newestSeen = sequence;
            unnumbered = 0;
        }
        return late ? PacketEvent.Order.LATE : PacketEvent.Order.NEWEST;
    }

    /** What overruled the cookie may have been the last packets of the connection that had these ports before. */
    private boolean isPromisedStart(int wrapped) {
        return promised >= 0
                && firstSequence != promised
                && overruling++ < MAX_STRAGGLERS
                && !isContinuedBy(wrapped)
                && PacketSequence.wrap(wrapped - (long) promised) < MAX_ACK_LEAD;
    }

    /** A lone wild number is damage. Two in a row are a long hole in the capture. */
    private boolean followJump(int wrapped) {
        int step = PacketSequence.difference(wrapped, stray);
        if (stray < 0 || step < 1 || step > 16) {
            stray = wrapped;
            seeUnnumbered();
            return false;
        }
        int gap = PacketSequence.wrap(wrapped - newest - 1);
        current.add(Counter.UNEXPLAINED_PACKETS, Math.max(0, gap - unnumbered));
        startAt(newest + 1 + gap);
        stray = -1;
        holes++;
        jumps++;
        return true;
    }

    private void extendTo(long sequence, boolean gap) {
        while (newest < sequence) {
            newest++;
            boolean accounted = gap && unnumbered > 0;
            unnumbered -= accounted ? 1 : 0;
            slots[slot(newest)] =
                    (byte) ((accounted ? SEEN | UNREADABLE : 0) | (current.equals(counts) ? 0 : IN_WINDOW));
            current.add(Counter.UNEXPLAINED_PACKETS, accounted ? 0 : 1);
        }
        oldest = Math.max(oldest, newest - SIZE + 1);
        if (decided < oldest - 1) {
            decided = oldest - 1;
        }
    }

    /**
     * Applies the peer's acknowledgement.
     *
     * @param history bit i stands for packet {@code anchor - i}
     * @param complete whether the peer's previous packet was seen. If it was not, a packet that the history no longer
     *     covers may have had its verdict there, and is not taken for lost.
     */
    void acknowledge(int ack, int anchor, Bits history, boolean complete) {
        if (!isContinuedBy(ack)) {
            return;
        }
        long upTo = unwrap(ack);
        // A verdict is final, so an ack far ahead of what was seen waits for the next one to agree.
        boolean unbroken = complete && doubtedAck == Long.MAX_VALUE;
        boolean doubtful = anySeen && upTo > newest + MAX_ACK_LEAD && upTo < doubtedAck;
        doubtedAck = doubtful ? upTo : Long.MAX_VALUE;
        if (doubtful) {
            return;
        }
        long first = PacketSequence.unwrap(anchor, upTo);
        extendTo(upTo, true);
        while (decided < upTo) {
            long age = first - ++decided;
            boolean covered = age >= 0 && age < history.length();
            int verdict = covered ? (history.get((int) age) ? ACKED : NAKED) : unbroken && age >= 0 ? NAKED : 0;
            int state = slots[slot(decided)];
            if ((state & (SEEN | UNREADABLE)) != SEEN) {
                lossSinceAsked |= verdict == NAKED;
                holes += verdict == NAKED ? 0 : 1;
            }
            set(decided, state | verdict);
            if ((state & SEEN) != 0 && verdict != 0) {
                verdicts.decided(decided, delivery(decided));
            }
        }
    }

    private void set(long sequence, int state) {
        tally(slots[slot(sequence)], -1);
        slots[slot(sequence)] = (byte) state;
        tally(state, 1);
    }

    private void tally(int state, int amount) {
        Counts target = (state & IN_WINDOW) == 0 ? counts : inWindow;
        switch (state & (SEEN | ACKED | NAKED)) {
            case 0 -> target.add(Counter.UNEXPLAINED_PACKETS, amount);
            case ACKED -> target.add(Counter.MISSED_PACKETS, amount);
            case NAKED -> target.add(Counter.LOST_PACKETS, amount);
            case SEEN | ACKED -> target.add(Counter.ACKNOWLEDGED_PACKETS, amount);
            case SEEN | NAKED -> target.add(Counter.REFUSED_PACKETS, amount);
            default -> {}
        }
    }

    /** The verdict on a packet, if it has one already. */
    Delivery delivery(long sequence) {
        int state = sequence < oldest || sequence > newest ? 0 : slots[slot(sequence)];
        return (state & ACKED) != 0
                ? Delivery.ACKNOWLEDGED
                : (state & NAKED) != 0 ? Delivery.REFUSED : Delivery.UNKNOWN;
    }

    /** Whether the packet before this one was read. */
    boolean followsWithoutGap(long sequence) {
        return sequence > oldest && (slots[slot(sequence - 1)] & (SEEN | UNREADABLE)) == SEEN;
    }

    /** Whether a packet before this one is absent or unreadable, and the peer has not yet said what became of it. */
    boolean hasUndecidedGapBefore(long sequence) {
        for (long at = decided + 1; at < Math.min(sequence, newest + 1); at++) {
            if ((slots[slot(at)] & (SEEN | UNREADABLE)) != SEEN) {
                return true;
            }
        }
        return false;
    }

    /** How many times the peer may have received something that the capture lacks. A late start counts. */
    long holes() {
        return holes + (firstSequence == ChannelSequencer.UNKNOWN_START ? 1 : 0);
    }

    /** How many holes were so long that channel sequences may have wrapped inside them. */
    int jumps() {
        return jumps;
    }

    /** Whether, since the last call, the peer refused a packet that the capture lacks: a resend is on its way. */
    boolean takeLoss() {
        boolean loss = lossSinceAsked;
        lossSinceAsked = false;
        return loss;
    }

    boolean hasSeenAny() {
        return anySeen;
    }

    private static int slot(long sequence) {
        return (int) sequence & (SIZE - 1);
    }
}
