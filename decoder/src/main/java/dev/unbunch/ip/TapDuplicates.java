package dev.unbunch.ip;

/**
 * Recognises a packet that a tap saw twice, as {@code tcpdump -i any} does on a bridge. A copy on the same interface
 * is a duplicate made by the network, and is kept.
 *
 * <p>The recent packets form a ring. Those with the same hash bucket are chained from newest to oldest.
 */
final class TapDuplicates {
    /** The tap point of a capture that does not say which interface saw a packet. */
    static final int UNNAMED = 0;

    private static final long UNNAMED_WINDOW = 1_000_000;

    /** Long enough for a queue between two interfaces, and shorter than any retry of the handshake. */
    private static final long NAMED_WINDOW = 500_000_000;

    private static final int CAPACITY = 1 << 14;

    /** Bounds the work for one packet when the same one is repeated endlessly. */
    private static final int MAX_STEPS = 16;

    private final long[] newest = new long[CAPACITY];
    private final long[] older = new long[CAPACITY];
    private final long[] fingerprints = new long[CAPACITY];
    private final long[] times = new long[CAPACITY];
    private final int[] tapPoints = new int[CAPACITY];
    private long count = CAPACITY;
    private long expired = CAPACITY;

    boolean isDuplicate(long fingerprint, long time, int tapPoint) {
        int bucket = (int) (fingerprint >>> 40) & (CAPACITY - 1);
        // A packet seen a moment ago is in the cache. Those too old to matter are not looked at, which spares the
        // misses.
        long window = tapPoint == UNNAMED ? UNNAMED_WINDOW : NAMED_WINDOW;
        expired = Math.max(expired, count - CAPACITY);
        while (expired < count
                && time - times[(int) (expired + 1) & (CAPACITY - 1)] > 2 * window
                && tapPoint == tapPoints[(int) (expired + 1) & (CAPACITY - 1)]) {
            expired++;
        }
        long entry = newest[bucket];
        for (int step = 0; step < MAX_STEPS && entry > expired; step++) {
            int slot = (int) entry & (CAPACITY - 1);
            if (fingerprints[slot] == fingerprint) {
                long age = Math.abs(time - times[slot]);
                boolean named = tapPoint != UNNAMED && tapPoints[slot] != UNNAMED;
                if (named ? tapPoint != tapPoints[slot] && age <= NAMED_WINDOW : age <= UNNAMED_WINDOW) {
                    return true;
                }
                break;
            }
            entry = older[slot];
        }
        int slot = (int) ++count & (CAPACITY - 1);
        older[slot] = newest[bucket];
        newest[bucket] = count;
        fingerprints[slot] = fingerprint;
        times[slot] = time;
        tapPoints[slot] = tapPoint;
        return false;
    }
}
