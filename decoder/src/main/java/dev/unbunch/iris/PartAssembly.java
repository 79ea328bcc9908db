package dev.unbunch.iris;

import static java.util.Objects.requireNonNull;

import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Joins the parts of large blobs, in whatever order they come and however often. It serves one direction. */
public final class PartAssembly {
    /** Four of the largest blobs. */
    private static final int MAX_WAITING = 4 * Blob.Part.MAX_COUNT;

    private static final int MAX_WAITING_BITS = MAX_WAITING * Blob.Part.PIECE_BITS;
    private static final int MAX_FINISHED = 256;

    /** Roughly the bytes that a waiting part keeps beside its piece. */
    private static final int PART_BYTES = 160;

    /** {@code owner} is the handle of the object that the parts came with. */
    public record Whole(long owner, Blob.Kind kind, List<Blob.Part> parts) {
        public Bits bits() {
            BitWriter out = new BitWriter();
            parts.forEach(part -> out.bits(part.piece()));
            return out.toBits();
        }
    }

    private record Place(long owner, long sequence) {
        static final Comparator<Place> ORDER =
                Comparator.comparingLong(Place::owner).thenComparingLong(Place::sequence);
    }

    /** A blob whose first part has come, and how many of its parts are here in a row. */
    private static final class Started {
        int present;
    }

    private final NavigableMap<Place, Blob.Part> waiting = new TreeMap<>(Place.ORDER);
    private final NavigableMap<Place, Started> started = new TreeMap<>(Place.ORDER);

    /** The first place and the part count of the latest blobs that became whole. */
    private final Map<Place, Integer> finished = new LinkedHashMap<>();

    private long waitingBits;

    /** Whether this part has come before. */
    public boolean knows(long owner, Blob.Part part) {
        return waiting.containsKey(new Place(owner, part.sequence()))
                || finished.entrySet().stream()
                        .anyMatch(done -> done.getKey().owner == owner
                                && part.sequence() >= done.getKey().sequence
                                && part.sequence() < done.getKey().sequence + done.getValue());
    }

    /** Takes a part that it does not {@link #knows know}, and returns the blob that this completes, if any. */
    public @Nullable Whole add(long owner, Blob.Part part) {
        if (waiting.size() == MAX_WAITING || waitingBits > MAX_WAITING_BITS) {
            waiting.clear();
            started.clear();
            waitingBits = 0;
        }
        Place place = new Place(owner, part.sequence());
        waiting.put(
                place,
                new Blob.Part(
                        part.kind(),
                        part.sequence(),
                        part.count(),
                        part.whole(),
                        part.piece().copy()));
        waitingBits += part.piece().length();
        if (part.whole() != null) {
            started.put(place, new Started());
        }
        Map.Entry<Place, Started> start = started.floorEntry(place);
        return start == null || start.getKey().owner != owner ? null : complete(start.getKey(), start.getValue());
    }

    private @Nullable Whole complete(Place first, Started blob) {
        Blob.Part head = requireNonNull(waiting.get(first));
        while (blob.present < head.count()
                && waiting.containsKey(new Place(first.owner, first.sequence + blob.present))) {
            blob.present++;
        }
        if (blob.present < head.count()) {
            return null;
        }
        Place end = new Place(first.owner, first.sequence + head.count());
        Whole whole = new Whole(
                first.owner,
                requireNonNull(head.whole()),
                List.copyOf(waiting.subMap(first, end).values()));
        waiting.subMap(first, end).clear();
        started.subMap(first, end).clear();
        whole.parts.forEach(part -> waitingBits -= part.piece().length());
        finished.put(first, head.count());
        if (finished.size() > MAX_FINISHED) {
            finished.remove(finished.keySet().iterator().next());
        }
        return whole;
    }

    /** Roughly the bytes that it holds. */
    public long weight() {
        return waitingBits / Byte.SIZE + (long) PART_BYTES * waiting.size();
    }
}
