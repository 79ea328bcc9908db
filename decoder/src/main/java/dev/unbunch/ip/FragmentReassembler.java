package dev.unbunch.ip;

import dev.unbunch.net.Endpoint;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Joins the IP fragments of UDP datagrams and tunnels, within bounds on their number and age. */
final class FragmentReassembler {
    private static final int MAX_PENDING = 256;
    private static final long MAX_AGE = 30_000_000_000L;
    private static final int MAX_DATAGRAM = 65_535;

    /** Each tap point is joined on its own, so that a datagram seen on two comes out twice, like any other. */
    record Key(Endpoint source, Endpoint destination, int protocol, int id, int device, int path) {}

    /** A whole datagram, of which the snap length may have spared only the first {@code captured} bytes. */
    @SuppressWarnings("ArrayRecordComponent") // Handed over once and never compared.
    record Whole(byte[] data, int captured, int size) {}

    private static final class Pending {
        final long since;
        final BitSet covered = new BitSet();
        byte[] data = new byte[0];
        int size = -1;
        int firstMissingByte = MAX_DATAGRAM;

        Pending(long since) {
            this.since = since;
        }
    }

    private final Map<Key, Pending> pending = new LinkedHashMap<>();
    private final FrameCounts counts;

    FragmentReassembler(FrameCounts counts) {
        this.counts = counts;
    }

    /**
     * Adds a fragment, and returns the datagram that it completes, if any.
     *
     * @param position where the fragment belongs in its datagram
     * @param size the fragment's size on the wire; {@code captured} may be less
     */
    @Nullable
    Whole add(Key key, long time, int position, boolean last, int size, ByteBuffer captured) {
        if (position + size > MAX_DATAGRAM) {
            counts.malformed++;
            return null;
        }
        expire(time);
        Pending datagram = pending.computeIfAbsent(key, unused -> new Pending(time));
        if (datagram.data.length < position + size) {
            datagram.data = Arrays.copyOf(datagram.data, position + size);
        }
        if (captured.remaining() < size) {
            datagram.firstMissingByte = Math.min(datagram.firstMissingByte, position + captured.remaining());
        }
        captured.get(datagram.data, position, captured.remaining());
        datagram.covered.set(position, position + size);
        if (last) {
            datagram.size = position + size;
        }
        if (datagram.size < 0 || datagram.covered.nextClearBit(0) < datagram.size) {
            return null;
        }
        pending.remove(key);
        return new Whole(datagram.data, Math.min(datagram.size, datagram.firstMissingByte), datagram.size);
    }

    private void expire(long now) {
        Iterator<Pending> oldestFirst = pending.values().iterator();
        while (oldestFirst.hasNext()) {
            Pending oldest = oldestFirst.next();
            if (pending.size() < MAX_PENDING && now - oldest.since < MAX_AGE) {
                return;
            }
            abandon(oldest);
            oldestFirst.remove();
        }
    }

    void finish() {
        pending.values().forEach(this::abandon);
        pending.clear();
    }

    /** A later fragment on its own is usually the tap's second copy of one that was already used. */
    private void abandon(Pending datagram) {
        if (datagram.covered.get(0)) {
            counts.incompleteDatagrams++;
        }
    }
}
