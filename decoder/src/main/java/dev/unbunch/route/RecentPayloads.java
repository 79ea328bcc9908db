package dev.unbunch.route;

import java.util.Arrays;

/** The fingerprints of one direction's first and latest packets, with when and how often each came. */
final class RecentPayloads {
    static final int NONE = -1;

    /** The first packets are kept for good, since those of the handshake have no number to be known by. */
    static final int FIRST = 4;

    private static final int LATEST = 16;

    /** Encrypted packets can be known only by their bytes. */
    private static final int LATEST_UNNUMBERED = 64;

    private int[] fingerprints = new int[FIRST + LATEST];

    /** In microseconds, wrapping: only differences are used. */
    private int[] times = new int[FIRST + LATEST];

    private byte[] sightings = new byte[FIRST + LATEST];
    private long count;

    /** How many different packets have come. A packet's index is the count before it. */
    long count() {
        return count;
    }

    private int latest() {
        return fingerprints.length - FIRST;
    }

    private int place(long index) {
        return index < FIRST ? (int) index : FIRST + ((int) index & (latest() - 1));
    }

    /** The packet's index, or {@link #NONE}. */
    long find(int fingerprint) {
        for (int place = 0; place < fingerprints.length; place++) {
            if (fingerprints[place] == fingerprint && sightings[place] > 0) {
                return place < FIRST ? place : count - 1 - ((count - 1 - (place - FIRST)) & (latest() - 1));
            }
        }
        return NONE;
    }

    /** Returns how many times the packet had come that this one displaces. */
    int add(int fingerprint, int time) {
        int place = place(count++);
        int displaced = sightings[place];
        fingerprints[place] = fingerprint;
        times[place] = time;
        sightings[place] = 1;
        return displaced;
    }

    int sightings(long index) {
        return sightings[place(index)];
    }

    /** Notes another sighting, and returns the microseconds since the one before. */
    int repeat(long index, int time) {
        int place = place(index);
        int offset = Math.max(0, time - times[place]);
        times[place] = time;
        sightings[place] = (byte) Math.min(Byte.MAX_VALUE, sightings[place] + 1);
        return offset;
    }

    byte[] allSightings() {
        return sightings.clone();
    }

    /** Makes room for more packets, once they turn out to have no readable numbers. */
    void widen() {
        if (latest() == LATEST_UNNUMBERED) {
            return;
        }
        fingerprints = Arrays.copyOf(fingerprints, FIRST + LATEST_UNNUMBERED);
        times = Arrays.copyOf(times, FIRST + LATEST_UNNUMBERED);
        sightings = Arrays.copyOf(sightings, FIRST + LATEST_UNNUMBERED);
        for (long index = Math.max(FIRST, count - LATEST); index < count; index++) {
            int from = FIRST + ((int) index & (LATEST - 1));
            byte seen = sightings[from];
            sightings[from] = 0;
            fingerprints[place(index)] = fingerprints[from];
            times[place(index)] = times[from];
            sightings[place(index)] = seen;
        }
    }
}
