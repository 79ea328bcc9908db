package dev.unbunch.ip;

import dev.unbunch.net.Datagram;
import java.util.Arrays;

/**
 * Recognises a packet that a tap saw twice, as {@code tcpdump -i any} does on a bridge or at the end of a tunnel. A copy
 * at the same point is a duplicate made by the network, and is kept.
 *
 * <p>The recent packets form a ring. Those with the same hash bucket are chained from newest to oldest.
 */
final class TapDuplicates {
    private static final long VAGUE_WINDOW = 1_000_000;

    /** Long enough for a queue between two interfaces, and shorter than any retry of the handshake. */
    private static final long WINDOW = 500_000_000;

    private static final int CAPACITY = 1 << 14;

    /** The ring is allocated as it fills, since a short capture uses little of it. */
    private static final int FIRST_SLOTS = 64;

    /** Bounds the work for one packet when the same one is repeated endlessly. */
    private static final int MAX_STEPS = 16;

    /** A snap length leaves less of the copy with the longer headers. Such copies are compared by this many bytes. */
    private static final int HEAD_BYTES = 16;

    private final long[] newest = new long[CAPACITY];
    private long[] older = new long[FIRST_SLOTS];
    private long[] heads = new long[FIRST_SLOTS];
    private long[] fingerprints = new long[FIRST_SLOTS];
    private int[] lengths = new int[FIRST_SLOTS];
    private long[] times = new long[FIRST_SLOTS];
    private TapPoint[] points = new TapPoint[FIRST_SLOTS];
    private long count = CAPACITY;
    private long expired = CAPACITY;

    boolean isDuplicate(Datagram datagram, Cursor frame) {
        int length = datagram.payload().byteLength();
        long fingerprint = datagram.payload().fingerprint();
        long start = datagram.payload().fingerprint(Byte.SIZE * Math.min(length, HEAD_BYTES));
        long head = (start + frame.ipId + ((long) datagram.size() << 32)) * 0x9E3779B97F4A7C15L
                + datagram.source().fingerprint() * 3
                + datagram.destination().fingerprint();
        int bucket = (int) (head >>> 40) & (CAPACITY - 1);
        expire(frame.time);
        long entry = newest[bucket];
        for (int step = 0; step < MAX_STEPS && entry > expired; step++) {
            int slot = (int) entry & (CAPACITY - 1);
            if (heads[slot] == head && (fingerprints[slot] == fingerprint || lengths[slot] != length)) {
                if (isCopy(frame.tap, points[slot], Math.abs(frame.time - times[slot]))) {
                    return true;
                }
                break;
            }
            entry = older[slot];
        }
        int slot = (int) ++count & (CAPACITY - 1);
        if (slot == older.length) {
            grow();
        }
        older[slot] = newest[bucket];
        newest[bucket] = count;
        heads[slot] = head;
        fingerprints[slot] = fingerprint;
        lengths[slot] = length;
        times[slot] = frame.time;
        points[slot] = frame.tap;
        return false;
    }

    private void grow() {
        int slots = 2 * older.length;
        older = Arrays.copyOf(older, slots);
        heads = Arrays.copyOf(heads, slots);
        fingerprints = Arrays.copyOf(fingerprints, slots);
        lengths = Arrays.copyOf(lengths, slots);
        times = Arrays.copyOf(times, slots);
        points = Arrays.copyOf(points, slots);
    }

    /** Packets that are too old to matter are not looked at, which spares misses of the processor's cache. */
    private void expire(long now) {
        expired = Math.max(expired, count - CAPACITY);
        while (expired < count && now - times[(int) (expired + 1) & (CAPACITY - 1)] > 2 * WINDOW) {
            expired++;
        }
    }

    private static boolean isCopy(TapPoint here, TapPoint first, long age) {
        if (here.differsFrom(first) || here.retries(first)) {
            return age <= WINDOW;
        }
        return (here.isVague() || first.isVague()) && age <= VAGUE_WINDOW;
    }
}
