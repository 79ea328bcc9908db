package dev.unbunch.stock;

import dev.unbunch.bits.WireException;
import dev.unbunch.codec.TagForm;
import dev.unbunch.layout.BlockReading;
import dev.unbunch.layout.ClassDecoder;
import dev.unbunch.net.Direction;
import dev.unbunch.session.Actor;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One class of the game, read as one variant of a class: how much bears that out, and the first block against it. */
final class Trial {
    /** With this much support, a block that follows a hole in the capture is doubted before the class is. */
    private static final int WELL_SUPPORTED = 4;

    private static final int MAX_EXCUSED = 4;

    /** Where its layout comes from, which decides what counts against it. */
    enum Basis {
        STOCK,
        /** Only a block that cannot be read counts. Reading goes on, as there is nothing to fall back to. */
        DECLARED,
        IMPORTED
    }

    /** {@code malformed} is set if the block fits no class at all, so that it says nothing of the engine's. */
    record Contradiction(long packetNumber, WireException cause, boolean malformed) {}

    Variant variant;
    final ClassDecoder decoder;
    private final Basis basis;

    /** How many of the class's blocks it has been offered. */
    long blocks;

    /** How many blocks bear it out. No decision asks for more than {@link #WELL_SUPPORTED}, so the count stops there. */
    int support;

    /** Whether a call has shown that the field indexes are right. */
    boolean fieldsConfirmed;

    @Nullable
    Contradiction contradiction;

    /** The latest block, and what it gave. */
    @Nullable
    SeenBlock latest;

    @Nullable
    BlockReading reading;

    @Nullable
    WireException failure;

    private List<Actor> excused = List.of();

    Trial(Variant variant, Basis basis, boolean pawn) {
        this.variant = variant;
        this.basis = basis;
        decoder = new ClassDecoder(variant.codec(), pawn ? 100 : 1);
    }

    /** Whether it goes on reading after a contradiction. */
    boolean isLenient() {
        return basis == Basis.DECLARED;
    }

    /** Reads a block without judging by it. {@code values} is as for {@link StockChecks}. */
    void read(SeenBlock seen, TagForm tags, @Nullable Plausibility values) {
        latest = seen;
        reading = null;
        failure = null;
        if (excused.isEmpty() || !excused.contains(seen.object.actor())) {
            try {
                Direction direction = seen.arrival.direction();
                BlockReading read = decoder.read(
                        seen.block,
                        seen.spawn(),
                        seen.justSpawned(),
                        tags,
                        basis == Basis.STOCK ? new StockChecks(variant.codec().layout(), direction, values) : null);
                if (basis == Basis.IMPORTED) {
                    new ImportChecks(direction, values).check(read);
                }
                reading = read;
            } catch (WireException e) {
                failure = e;
            }
        }
    }

    /** Counts the block that was just read for or against it. */
    void weigh(SeenBlock seen) {
        if (reading != null) {
            support += support < WELL_SUPPORTED && Signs.support(reading, variant.parent()) ? 1 : 0;
            for (int i = 0; !fieldsConfirmed && i < reading.fields().size(); i++) {
                fieldsConfirmed = Signs.confirms(reading.fields().get(i));
            }
        } else if (failure != null) {
            Actor actor = seen.object.actor();
            // The capture may have missed the channel's close and its opening for an actor of another class.
            if (basis != Basis.DECLARED
                    && actor != null
                    && seen.afterHole
                    && support >= WELL_SUPPORTED
                    && excused.size() < MAX_EXCUSED) {
                excused = Stream.concat(excused.stream(), Stream.of(actor)).toList();
            } else {
                contradict(seen, failure);
            }
        }
    }

    void contradict(SeenBlock seen, WireException cause) {
        contradiction = contradiction == null
                ? new Contradiction(seen.arrival.number(), cause, seen.isMalformed())
                : contradiction;
    }

    /** Lets go of the latest block, which may be a view that does not last. */
    void forget() {
        latest = null;
        reading = null;
        failure = null;
    }
}
