package dev.unbunch.stock;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.ObjectRef;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.net.Direction;
import dev.unbunch.session.ReplicatedObject;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One class's trial: since when it runs, and its blocks so far. They are evidence for any ancestor that is proposed
 * later, and may wait for the verdict.
 *
 * <p>They are kept as bits. As objects, a crowd's waiting blocks would be most of the garbage collector's work.
 */
public final class Docket {
    /**
     * What a block adds to its connection's counts.
     *
     * @param revision that of its class when this was worked out. While it stays, the block need not be read again.
     */
    public record Outcome(long revision, int readBits, int propertyUpdates) {}

    /** Is given the blocks that have waited. */
    public interface Verdicts {
        /** That of their class by now. */
        long revision();

        /** The outcome is as it was foreseen. */
        void count(Direction direction, long time, int payloadBits, Outcome outcome);

        void read(SeenBlock seen);
    }

    private static final ContentBlock.Target[] TARGETS = ContentBlock.Target.values();
    private static final int FROM_SERVER = 1;
    private static final int HAS_PROPERTIES = 2;
    private static final int RELIABLE = 4;
    private static final int AFTER_HOLE = 8;
    private static final int FORESEEN = 16;
    private static final int TARGET_SHIFT = 5;

    // Each block has this many words. Its payload follows the earlier ones' in `payloads`.
    private static final int WORDS = 6;
    private static final int NUMBER = 0;
    private static final int TIME = 1;
    private static final int SEQUENCE = 2;
    private static final int LENGTH_AND_FLAGS = 3;
    private static final int REVISION = 4;
    private static final int BITS_AND_UPDATES = 5;

    public final long since;

    /** Roughly what the trial's blocks keep. */
    public int bytes;

    private long[] headers = new long[WORDS];
    private ReplicatedObject[] objects = new ReplicatedObject[1];
    private final BitWriter payloads = new BitWriter(16);
    private @Nullable BitSet votedOnTags;
    private int blocks;
    private int evidence;

    public Docket(long since) {
        this.since = since;
    }

    public int blocks() {
        return blocks;
    }

    /** How many of its blocks are not empty. */
    public int evidence() {
        return evidence;
    }

    /** {@code foreseen} is null if the block must be read after the verdict, whatever that is. */
    @SuppressWarnings("EnumOrdinal") // The number never leaves this class.
    public void keep(SeenBlock seen, @Nullable Outcome foreseen) {
        if (blocks == objects.length) {
            // Most classes have one block, and most of the others fill a trial of 32 or 128.
            int room = Math.max(8, 4 * blocks);
            headers = Arrays.copyOf(headers, room * WORDS);
            objects = Arrays.copyOf(objects, room);
        }
        ContentBlock block = seen.block;
        int flags = (seen.arrival.direction().fromServer() ? FROM_SERVER : 0)
                | (block.hasProperties() ? HAS_PROPERTIES : 0)
                | (seen.reliable ? RELIABLE : 0)
                | (seen.afterHole ? AFTER_HOLE : 0)
                | (foreseen != null ? FORESEEN : 0)
                | block.target().ordinal() << TARGET_SHIFT;
        int at = blocks * WORDS;
        headers[at + NUMBER] = seen.arrival.number();
        headers[at + TIME] = seen.arrival.time();
        headers[at + SEQUENCE] = seen.arrival.sequence();
        headers[at + LENGTH_AND_FLAGS] = (long) block.payload().length() << Integer.SIZE | flags;
        if (foreseen != null) {
            headers[at + REVISION] = foreseen.revision;
            headers[at + BITS_AND_UPDATES] = (long) foreseen.readBits << Integer.SIZE | foreseen.propertyUpdates;
        }
        objects[blocks] = seen.object;
        payloads.bits(block.payload());
        noteVote(blocks++, seen);
        evidence += block.payload().isEmpty() ? 0 : 1;
    }

    private void noteVote(int place, SeenBlock seen) {
        if (seen.votedOnTags) {
            votedOnTags = votedOnTags == null ? new BitSet() : votedOnTags;
            votedOnTags.set(place);
        }
    }

    /** Offers so many of the latest blocks that are not empty, oldest first, for as long as the taker asks for more. */
    void offerLatest(long count, Predicate<SeenBlock> taker) {
        long skipped = evidence - count;
        boolean more = true;
        for (int place = 0, start = 0; place < blocks && more; start += length(place++)) {
            if (length(place) > 0 && skipped-- <= 0) {
                SeenBlock seen = get(place, start);
                more = taker.test(seen);
                noteVote(place, seen);
            }
        }
    }

    /** Passes on every block in order. */
    public void release(Verdicts verdicts) {
        for (int place = 0, start = 0; place < blocks; start += length(place++)) {
            int at = place * WORDS;
            if (has(place, FORESEEN) && headers[at + REVISION] == verdicts.revision()) {
                long counts = headers[at + BITS_AND_UPDATES];
                verdicts.count(
                        direction(place),
                        headers[at + TIME],
                        length(place),
                        new Outcome(headers[at + REVISION], (int) (counts >>> Integer.SIZE), (int) counts));
            } else {
                verdicts.read(get(place, start));
            }
        }
    }

    private int length(int place) {
        return (int) (headers[place * WORDS + LENGTH_AND_FLAGS] >>> Integer.SIZE);
    }

    private boolean has(int place, int flag) {
        return (headers[place * WORDS + LENGTH_AND_FLAGS] & flag) != 0;
    }

    private Direction direction(int place) {
        return has(place, FROM_SERVER) ? Direction.SERVER_TO_CLIENT : Direction.CLIENT_TO_SERVER;
    }

    /** Only the released {@code block} event shows the rest of a block's header, and a block never waits for that. */
    private SeenBlock get(int place, int start) {
        int at = place * WORDS;
        ReplicatedObject object = objects[place];
        SeenBlock seen = new SeenBlock(
                new Arrival(direction(place), headers[at + NUMBER], headers[at + TIME], headers[at + SEQUENCE]),
                object,
                new ContentBlock(
                        TARGETS[(int) headers[at + LENGTH_AND_FLAGS] >>> TARGET_SHIFT],
                        has(place, HAS_PROPERTIES),
                        ObjectRef.of(object.subobject()),
                        0,
                        0,
                        0,
                        payloads.toBits().slice(start, length(place))),
                has(place, RELIABLE),
                has(place, AFTER_HOLE));
        seen.votedOnTags = votedOnTags != null && votedOnTags.get(place);
        return seen;
    }
}
