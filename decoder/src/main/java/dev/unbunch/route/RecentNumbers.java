package dev.unbunch.route;

import dev.unbunch.packet.PacketSequence;
import java.util.Arrays;

/**
 * Which of one direction's latest packet numbers have come. Four bits of each packet's fingerprint tell a copy from a
 * new packet that has the same number, as after a hole in which the numbers wrapped.
 */
final class RecentNumbers {
    static final int UNTIMED = -1;

    private static final int SIZE = 512;

    /** Only every so many packets have their time kept, which is enough to measure a tap's offset. */
    private static final int TIMED = 32;

    private final byte[] marks = new byte[SIZE / 2];
    private final int[] times = new int[SIZE / TIMED];
    private int newest;

    RecentNumbers(int first) {
        newest = first;
    }

    /** Never 0, which stands for a packet that has not come. */
    private static int markOf(int fingerprint) {
        return 1 + (fingerprint >>> 1) % 15;
    }

    private int get(int sequence) {
        return (marks[(sequence & (SIZE - 1)) / 2] >> ((sequence & 1) * 4)) & 15;
    }

    private void set(int sequence, int mark) {
        int at = (sequence & (SIZE - 1)) / 2;
        int shift = (sequence & 1) * 4;
        marks[at] = (byte) ((marks[at] & ~(15 << shift)) | (mark << shift));
    }

    private boolean covers(int sequence) {
        return PacketSequence.wrap((long) newest - sequence) < SIZE;
    }

    boolean holds(int sequence, int fingerprint) {
        return covers(sequence) && get(sequence) == markOf(fingerprint);
    }

    /** Returns false if the packet does not fit those before it, which are then forgotten. */
    boolean add(int sequence, int fingerprint, int time) {
        int lead = PacketSequence.wrap((long) sequence - newest);
        boolean fits = covers(sequence) ? get(sequence) == 0 : lead < SIZE;
        if (!fits) {
            Arrays.fill(marks, (byte) 0);
            newest = sequence;
        } else if (!covers(sequence)) {
            for (int skipped = 1; skipped < lead; skipped++) {
                set(newest + skipped, 0);
            }
            newest = sequence;
        }
        set(sequence, markOf(fingerprint));
        if (sequence % TIMED == 0) {
            times[(sequence & (SIZE - 1)) / TIMED] = time;
        }
        return fits;
    }

    /** The microseconds since a packet that it holds came, or {@link #UNTIMED}. */
    int since(int sequence, int time) {
        return sequence % TIMED == 0 ? Math.max(0, time - times[(sequence & (SIZE - 1)) / TIMED]) : UNTIMED;
    }

    /** How many packets came with numbers between these two. */
    int between(int earlier, int later) {
        int found = 0;
        for (int back = Math.min(SIZE, PacketSequence.difference(later, earlier)) - 1; back > 0; back--) {
            found += get(later - back) == 0 ? 0 : 1;
        }
        return found;
    }
}
