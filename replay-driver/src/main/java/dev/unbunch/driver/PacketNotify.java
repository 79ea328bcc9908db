package dev.unbunch.driver;

import dev.unbunch.bits.BitWriter;
import dev.unbunch.packet.PacketHeader;
import dev.unbunch.packet.PacketInfo;
import dev.unbunch.packet.PacketSequence;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** One end's packet numbers: what it has received, and the peer's verdict on each packet that it sent. */
final class PacketNotify {
    /** Is told a sent packet's fate, once. */
    interface Fate {
        void decided(boolean delivered);
    }

    private record Sent(long time, long ackSent, List<Fate> watchers) {}

    private final boolean[] accepted = new boolean[PacketHeader.MAX_HISTORY];
    private final Deque<Sent> inFlight = new ArrayDeque<>();
    private long nextOut;
    private long newestIn;

    /** The newest ack of ours that is known to have arrived. The history need not reach further back. */
    private long ackKnownToPeer;

    PacketNotify(int firstOut, int firstIn) {
        nextOut = firstOut;
        newestIn = firstIn - 1L;
        ackKnownToPeer = newestIn;
    }

    int inFlight() {
        return inFlight.size();
    }

    long newestIn() {
        return newestIn;
    }

    /** A packet must be newer than the last, and its ack neither older than the last nor beyond what was sent. */
    boolean isAcceptable(PacketHeader header) {
        int covered = newlyCovered(header);
        return PacketSequence.difference(header.sequence(), newestIn) > 0 && covered >= 0 && covered <= inFlight.size();
    }

    private int newlyCovered(PacketHeader header) {
        return PacketSequence.difference(header.ack(), nextOut - inFlight.size() - 1);
    }

    /** Takes the verdicts out of an acceptable header. They are returned, since acting on one may send a packet. */
    List<Runnable> takeVerdicts(PacketHeader header, ConnectionListener listener) {
        List<Runnable> verdicts = new ArrayList<>();
        for (int left = newlyCovered(header); left > 0; left--) {
            int age = PacketSequence.difference(header.anchor(), nextOut - inFlight.size());
            boolean delivered = age >= 0
                    && age < header.history().length()
                    && header.history().get(age);
            Sent sent = inFlight.remove();
            listener.packetDecided(sent.time, delivered, left == 1);
            ackKnownToPeer = delivered ? sent.ackSent : ackKnownToPeer;
            sent.watchers.forEach(watcher -> verdicts.add(() -> watcher.decided(delivered)));
        }
        return verdicts;
    }

    /** Records a packet as the newest received. One that could not be fully used is reported as lost. */
    void received(long sequence, boolean used) {
        for (long at = Math.max(newestIn + 1, sequence - accepted.length); at <= sequence; at++) {
            accepted[Math.floorMod(at, accepted.length)] = at == sequence && used;
        }
        newestIn = sequence;
    }

    PacketHeader nextHeader(long now, PacketInfo info, List<Fate> watchers) {
        long uncovered = Math.min(Math.max(1, newestIn - ackKnownToPeer), PacketHeader.MAX_HISTORY);
        BitWriter history = new BitWriter();
        for (int age = 0; age < uncovered || age % PacketHeader.WORD != 0; age++) {
            history.bit(accepted[Math.floorMod(newestIn - age, accepted.length)]);
        }
        inFlight.add(new Sent(now, newestIn, watchers));
        return new PacketHeader(PacketSequence.wrap(nextOut++), PacketSequence.wrap(newestIn), history.toBits(), info);
    }
}
