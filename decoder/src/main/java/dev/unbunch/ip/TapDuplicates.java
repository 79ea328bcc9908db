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

    // Each packet has this many words in the ring, side by side.
    private static final int WORDS = 4;
    private static final int HEAD = 0;
    private static final int FINGERPRINT = 1;
    private static final int TIME = 2;
    private static final int OLDER_AND_LENGTH = 3;

    /** Packets are numbered as they come. These numbers wrap, so only their differences count. */
    private final int[] newest = new int[CAPACITY];

    private long[] ring = new long[FIRST_SLOTS * WORDS];
    private TapPoint[] points = new TapPoint[FIRST_SLOTS];
    private long count = CAPACITY;

    /** The latest packet that is too old to have a copy at all, and the latest too old to have one at the same point. */
    private long expired = CAPACITY;

    private long expiredHere = CAPACITY;

    /** All packets since this one were seen at the same point. */
    private long sameSince = CAPACITY;

    private TapPoint latestPoint = TapPoint.UNNAMED;

    boolean isDuplicate(Datagram datagram, Cursor frame) {
        int length = datagram.payload().byteLength();
        long fingerprint = datagram.payload().fingerprint();
        long start = datagram.payload().fingerprint(Byte.SIZE * Math.min(length, HEAD_BYTES));
        long head = (start + frame.ipId + ((long) datagram.size() << 32)) * 0x9E3779B97F4A7C15L
                + datagram.source().fingerprint() * 3
                + datagram.destination().fingerprint();
        int bucket = (int) (head >>> 40) & (CAPACITY - 1);
        long tooOld = latestIrrelevant(frame);
        long entry = numberOf(newest[bucket]);
        for (int step = 0; step < MAX_STEPS && entry > tooOld; step++) {
            int at = slotOf(entry) * WORDS;
            long olderAndLength = ring[at + OLDER_AND_LENGTH];
            if (ring[at + HEAD] == head && (ring[at + FINGERPRINT] == fingerprint || (int) olderAndLength != length)) {
                if (isCopy(frame.tap, points[slotOf(entry)], Math.abs(frame.time - ring[at + TIME]))) {
                    return true;
                }
                break;
            }
            entry = numberOf((int) (olderAndLength >>> Integer.SIZE));
        }
        int slot = slotOf(++count);
        if (slot == points.length) {
            ring = Arrays.copyOf(ring, 2 * ring.length);
            points = Arrays.copyOf(points, 2 * points.length);
        }
        int at = slot * WORDS;
        ring[at + HEAD] = head;
        ring[at + FINGERPRINT] = fingerprint;
        ring[at + TIME] = frame.time;
        ring[at + OLDER_AND_LENGTH] = (long) newest[bucket] << Integer.SIZE | length;
        newest[bucket] = (int) count;
        points[slot] = latestPoint;
        return false;
    }

    private static int slotOf(long number) {
        return (int) number & (CAPACITY - 1);
    }

    /** The latest packet whose number has these low bits. */
    private long numberOf(int low) {
        return count - Integer.toUnsignedLong((int) count - low);
    }

    /** The latest packet of which this one can be no copy. Older ones are not looked at, which spares misses of the processor's cache. */
    private long latestIrrelevant(Cursor frame) {
        if (!frame.tap.equals(latestPoint)) {
            latestPoint = frame.tap;
            sameSince = count;
        }
        expired = expire(expired, frame.time - 2 * WINDOW);
        if (sameSince > expired || frame.tap.retries(frame.tap)) {
            return expired;
        }
        expiredHere =
                frame.tap.isVague() ? expire(Math.max(expired, expiredHere), frame.time - 2 * VAGUE_WINDOW) : count;
        return expiredHere;
    }

    private long expire(long from, long before) {
        long latest = Math.max(from, count - CAPACITY);
        while (latest < count && ring[slotOf(latest + 1) * WORDS + TIME] < before) {
            latest++;
        }
        return latest;
    }

    private static boolean isCopy(TapPoint here, TapPoint first, long age) {
        if (here.differsFrom(first) || here.retries(first)) {
            return age <= WINDOW;
        }
        return (here.isVague() || first.isVague()) && age <= VAGUE_WINDOW;
    }
}
