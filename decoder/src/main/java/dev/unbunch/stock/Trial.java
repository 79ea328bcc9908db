package dev.unbunch.stock;

import dev.unbunch.actor.GuidCache;
import dev.unbunch.bits.WireException;
import dev.unbunch.codec.TagForm;
import dev.unbunch.layout.BlockReading;
import dev.unbunch.layout.ClassDecoder;
import dev.unbunch.net.Direction;
import dev.unbunch.session.Actor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One class of the game, read as one variant of a class: how much bears that out, and the first block against it. */
final class Trial {
    /** With this much support, a block that follows a hole in the capture is doubted before the class is. */
    private static final int WELL_SUPPORTED = 4;

    private static final int MAX_EXCUSED = 4;

    static final Trial[] NONE = {};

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

    /** The {@link TagGuess#revision} in which it read that block. */
    int tagRevision;

    private @Nullable List<Actor> excused;

    Trial(Variant variant, Basis basis, boolean pawn, GuidCache objects) {
        this.variant = variant;
        this.basis = basis;
        decoder = new ClassDecoder(variant.codec(), !variant.guessesMovement() ? 0 : pawn ? 100 : 1, objects);
    }

    /** Grows whenever an earlier block may now read otherwise. */
    int revision() {
        return decoder.revision() + (fieldsConfirmed ? 1 : 0) + (excused == null ? 0 : excused.size());
    }

    /** Whether it reads further blocks. A contradiction ends it, unless there is nothing to fall back to. */
    boolean takesMore() {
        return contradiction == null || basis == Basis.DECLARED;
    }

    /** Reads a block without judging by it. */
    void read(SeenBlock seen, TagForm tags, Scrutiny scrutiny) {
        read(seen, tags, scrutiny, false);
    }

    /** Reads a block that it has been offered before, by all that it knows now. */
    void readAgain(SeenBlock seen, TagForm tags) {
        read(seen, tags, Scrutiny.NONE, true);
    }

    private void read(SeenBlock seen, TagForm tags, Scrutiny scrutiny, boolean again) {
        latest = seen;
        reading = null;
        failure = null;
        if (excused != null && excused.contains(seen.object.actor())) {
            return;
        }
        try {
            Direction direction = seen.arrival.direction();
            StockChecks checks = basis == Basis.STOCK ? scrutiny.ofStock(direction) : null;
            BlockReading read = again
                    ? decoder.readAgain(seen.block, seen, tags, checks)
                    : decoder.read(seen.block, seen, tags, checks);
            if (basis == Basis.IMPORTED) {
                new ImportChecks(direction, scrutiny.values).check(read);
            }
            reading = read;
        } catch (WireException e) {
            failure = e;
        }
    }

    /** Counts the block that was just read for or against it. */
    void weigh(SeenBlock seen) {
        if (reading != null) {
            support += support < WELL_SUPPORTED && Signs.support(reading, variant.parent()) ? 1 : 0;
            for (int i = 0; !fieldsConfirmed && i < reading.fields().length; i++) {
                fieldsConfirmed = Signs.confirms(reading.fields()[i]);
            }
        } else if (failure != null && !excuse(seen)) {
            contradict(seen, failure);
        }
    }

    /** The capture may have missed the channel's close and its opening for an actor of another class. */
    private boolean excuse(SeenBlock seen) {
        Actor actor = seen.object.actor();
        if (basis == Basis.DECLARED || actor == null || !seen.afterHole || support < WELL_SUPPORTED) {
            return false;
        }
        excused = excused == null ? new ArrayList<>(MAX_EXCUSED) : excused;
        return excused.size() < MAX_EXCUSED && excused.add(actor);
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
