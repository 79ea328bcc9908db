package dev.unbunch.recorded;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Finds the seeds that fields with names of different lengths both could have. A search has thousands, and few meet. So
 * only those whose low bits occur twice are compared.
 */
final class SeedMeetings {
    private static final int LOW_BITS = (1 << 18) - 1;

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Possible(int[] seeds, int nameLength) {}

    private final List<Possible> fields = new ArrayList<>();
    private final long[] once = new long[(LOW_BITS + 1) / Long.SIZE];
    private final long[] twice = new long[once.length];

    void clear() {
        fields.clear();
    }

    void add(int[] seeds, int nameLength) {
        fields.add(new Possible(seeds, nameLength));
    }

    SortedSet<Integer> agreed() {
        SortedSet<Integer> agreed = new TreeSet<>();
        if (fields.size() < 2) {
            return agreed;
        }
        Arrays.fill(once, 0);
        Arrays.fill(twice, 0);
        for (Possible field : fields) {
            count(field.seeds);
        }
        Map<Integer, Integer> firstLength = new HashMap<>();
        for (Possible field : fields) {
            for (int seed : field.seeds) {
                if ((twice[(seed & LOW_BITS) >>> 6] & 1L << seed) != 0) {
                    Integer other = firstLength.putIfAbsent(seed, field.nameLength);
                    if (other != null && other != field.nameLength) {
                        agreed.add(seed);
                    }
                }
            }
        }
        return agreed;
    }

    private void count(int[] seeds) {
        for (int seed : seeds) {
            int word = (seed & LOW_BITS) >>> 6;
            twice[word] |= once[word] & 1L << seed;
            once[word] |= 1L << seed;
        }
    }
}
