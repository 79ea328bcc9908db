package dev.unbunch.rerun;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ContentBlock;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.net.Direction;
import dev.unbunch.session.Connection;
import dev.unbunch.session.ObjectUpdate;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * The bunches that one client sent, kept as their bits. Parsed, they are over ten times as large, so a page of them is
 * parsed only while a client is sending it. Once {@linkplain #seal sealed}, any number of threads can read it.
 */
final class Steps {
    static final int PAGE_SIZE = 64;

    private static final class Page {
        final long[] times = new long[PAGE_SIZE];
        final BitWriter bunches = new BitWriter();

        /** What the decoder found in each content block, in order; null where it found no call. */
        final List<RecordedCalls.@Nullable Block> blocks = new ArrayList<>();

        /** Where each move stands on its pawn's clock. That depends on all the moves before the page. */
        double[] elapsed = {};

        WeakReference<List<ClientScript.Step>> parsed = new WeakReference<>(null);
    }

    /** A block is known by its packet, its object and its bits, since its reading may come long after its bunch. */
    private record Place(long packet, long subobject, Bits payload) {}

    private record Slot(Page page, int index) {}

    private final Connection connection;
    private final List<Page> pages = new ArrayList<>();
    private final Map<Place, Deque<Slot>> unread = new HashMap<>();
    private final RecordedCalls calls = new RecordedCalls();
    private final Map<Long, MovementClock> clocks = new HashMap<>();
    private int size;

    Steps(Connection connection) {
        this.connection = connection;
    }

    int size() {
        return size;
    }

    /** Nanoseconds after the connection's first actor. */
    long time(int step) {
        return pages.get(step / PAGE_SIZE).times[step % PAGE_SIZE];
    }

    /** {@code blocks} is empty for a control message, and for a bunch that cannot be read. */
    void add(Arrival arrival, long actor, Bunch bunch, List<ContentBlock> blocks) {
        if (size % PAGE_SIZE == 0) {
            pages.add(new Page());
        }
        Page page = pages.get(size / PAGE_SIZE);
        page.times[size++ % PAGE_SIZE] = arrival.time();
        page.bunches
                .packed(actor)
                .packed(bunch.channel())
                .packed(bunch.flags())
                .bit(!blocks.isEmpty())
                .packed(bunch.payload().length())
                .bits(bunch.payload());
        for (ContentBlock block : blocks) {
            Place place = new Place(
                    arrival.number(), block.subobject().guid(), block.payload().copy());
            unread.computeIfAbsent(place, unused -> new ArrayDeque<>(1)).add(new Slot(page, page.blocks.size()));
            page.blocks.add(null);
        }
    }

    /** Takes the decoder's reading of a block that was added. */
    void note(ObjectUpdate update) {
        Place place = new Place(update.arrival().number(), update.object().subobject(), update.payload());
        Deque<Slot> slots = unread.get(place);
        if (slots != null) {
            Slot slot = slots.remove();
            slot.page.blocks.set(slot.index, calls.of(update));
            if (slots.isEmpty()) {
                unread.remove(place);
            }
        }
    }

    /** Ends the recording: counts times from {@code origin}, follows the movement clocks, and shows each step once. */
    void seal(long origin, Classes classes, Consumer<ClientScript.Step> action) {
        unread.clear();
        long time = 0;
        for (int step = 0; step < size; step++) {
            time = Math.max(time, time(step) - origin);
            pages.get(step / PAGE_SIZE).times[step % PAGE_SIZE] = time;
        }
        for (Page page : pages) {
            DoubleStream.Builder elapsed = DoubleStream.builder();
            parse(page, classes, actor -> times -> {
                        MovementClock.Reading reading = clocks.computeIfAbsent(actor, unused -> new MovementClock())
                                .read(times);
                        elapsed.add(reading.elapsed());
                        return reading;
                    })
                    .forEach(action);
            page.elapsed = elapsed.build().toArray();
        }
    }

    /** The steps of a page. Clients that are on the same page share them, for as long as one of them holds the list. */
    List<ClientScript.Step> page(int number, Classes classes) {
        Page page = pages.get(number);
        synchronized (page) {
            List<ClientScript.Step> steps = page.parsed.get();
            if (steps == null) {
                PrimitiveIterator.OfDouble elapsed = Arrays.stream(page.elapsed).iterator();
                steps = parse(
                        page,
                        classes,
                        actor -> times ->
                                new MovementClock.Reading(requireNonNull(clocks.get(actor)), elapsed.nextDouble()));
                page.parsed = new WeakReference<>(steps);
            }
            return steps;
        }
    }

    private List<ClientScript.Step> parse(Page page, Classes classes, LongFunction<RecordedCalls.Clock> clockOfActor) {
        List<ClientScript.Step> steps = new ArrayList<>(PAGE_SIZE);
        BitReader in = new BitReader(page.bunches.toBits());
        int block = 0;
        while (in.hasRemaining()) {
            long actor = in.packed64("actor");
            int channel = in.packed("channel");
            int flags = in.packed("flags");
            boolean hasBlocks = in.bit("has blocks");
            Bunch bunch = new Bunch(channel, flags, null, 0, null, in.bits("payload", in.packed("length")));
            List<ClientScript.Part> parts = new ArrayList<>(1);
            for (ContentBlock content : hasBlocks ? blocksOf(bunch) : List.<ContentBlock>of()) {
                parts.add(RecordedCalls.part(page.blocks.get(block++), content, classes, clockOfActor.apply(actor)));
            }
            steps.add(new ClientScript.Step(actor, bunch, parts));
        }
        return steps;
    }

    private List<ContentBlock> blocksOf(Bunch bunch) {
        return ActorBunch.read(
                        new BitReader(bunch.payload()),
                        bunch,
                        Direction.CLIENT_TO_SERVER,
                        connection.profile(),
                        0,
                        connection.objects())
                .blocks();
    }
}
