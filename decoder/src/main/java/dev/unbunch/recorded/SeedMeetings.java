package dev.unbunch.recorded;

import java.util.Arrays;
import java.util.SortedSet;
import java.util.TreeSet;

/** Finds the seeds that fields with names of different lengths both could have. A search adds thousands, so they are not boxed. */
final class SeedMeetings {
    private static final int EMPTY = -1;

    private final SortedSet<Integer> agreed = new TreeSet<>();
    private int[] seeds = new int[0];
    private int[] lengths = new int[0];
    private int mask;

    /** Starts anew, with room for that many seeds. */
    void clear(int count) {
        int slots = 4 * Integer.highestOneBit(count + 1);
        if (slots > seeds.length) {
            seeds = new int[slots];
            lengths = new int[slots];
        }
        mask = slots - 1;
        Arrays.fill(lengths, 0, slots, EMPTY);
        agreed.clear();
    }

    void add(int seed, int nameLength) {
        // A seed is a checksum, and so a hash already.
        int slot = seed & mask;
        while (lengths[slot] != EMPTY && seeds[slot] != seed) {
            slot = (slot + 1) & mask;
        }
        if (lengths[slot] == EMPTY) {
            seeds[slot] = seed;
            lengths[slot] = nameLength;
        } else if (lengths[slot] != nameLength) {
            agreed.add(seed);
        }
    }

    SortedSet<Integer> agreed() {
        return agreed;
    }
}
