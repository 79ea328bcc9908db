package dev.unbunch.session;

import dev.unbunch.api.Internal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A connection's {@link Gap}s, in order of time. */
@Internal
public final class Gaps {
    private static final int MAX = 4096;

    private final List<Gap> gaps = new ArrayList<>(0);

    Gaps() {}

    public void add(Gap gap) {
        if (gaps.size() < MAX) {
            gaps.add(gap);
        }
    }

    /** Adds one that was recognised only after later ones. */
    public void insert(Gap gap) {
        gaps.add(gap);
        gaps.sort(Comparator.comparingLong(Gap::from));
    }

    public List<Gap> all() {
        return List.copyOf(gaps);
    }

    public List<Gap> of(Gap.Kind kind) {
        return gaps.stream().filter(gap -> gap.kind() == kind).toList();
    }

    public boolean isEmpty() {
        return gaps.isEmpty();
    }

    /** The capture's holes that ended after a time. */
    public List<Gap> holesSince(long time) {
        int first = gaps.size();
        while (first > 0 && gaps.get(first - 1).to() > time) {
            first--;
        }
        return first == gaps.size()
                ? List.of()
                : gaps.subList(first, gaps.size()).stream()
                        .filter(gap -> gap.kind() == Gap.Kind.CAPTURE_DROP)
                        .toList();
    }

    /** Whether this packet, which is being decoded, is the first after a gap. */
    public boolean endsAt(long packet) {
        return !gaps.isEmpty() && gaps.get(gaps.size() - 1).toPacket() == packet;
    }

    /** The nanoseconds between two times that lie in no gap. */
    public long observed(long from, long to) {
        long observed = to - from;
        for (int i = gaps.size() - 1; i >= 0 && gaps.get(i).to() > from; i--) {
            observed -= Math.max(
                    0,
                    Math.min(to, gaps.get(i).to()) - Math.max(from, gaps.get(i).from()));
        }
        return Math.max(0, observed);
    }
}
