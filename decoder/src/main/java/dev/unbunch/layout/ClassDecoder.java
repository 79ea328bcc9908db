package dev.unbunch.layout;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.GuidCache;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.codec.Encoding;
import dev.unbunch.codec.TagForm;
import dev.unbunch.schema.Movement;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads the blocks of one class on one connection, and infers what its layout leaves open: the movement precision and the field count. */
public final class ClassDecoder {
    /** What a block must pass to be believed, beyond being readable. Each throws {@link WireException} if it does not. */
    public interface Checks {
        void properties(BlockReading reading);

        void field(ClassLayout layout, BlockReading.FieldValue field);

        /** No count frames the fields that follow the reading. {@code refusal} says why, if some count came close. */
        void unframed(BlockReading reading, @Nullable WireException refusal);
    }

    /** Where a block's actor began, as for {@link MovementGuess#read}. Only a block that may hold movement asks. */
    public interface Origin {
        @Nullable
        Vector spawn();

        boolean justSpawned();
    }

    /** An {@link Origin} that is at hand already. */
    public record KnownOrigin(@Nullable Vector spawn, boolean justSpawned) implements Origin {}

    /** A reading, and the framings of its fields that are still possible if it is taken; null if it rules none out. */
    @SuppressWarnings("ArrayRecordComponent") // Attempts are never compared.
    private record Attempt(BlockReading reading, FieldCountGuess.Framing @Nullable [] fitting) {}

    private final BlockCodec codec;
    private final GuidCache objects;

    /** The scale that its movement is likely to have; 0 if it has none to guess. */
    private final int likelyScale;

    /** Both are made when first needed. Most classes of a connection send a block or two, and need neither. */
    private @Nullable MovementGuess movement;

    private @Nullable FieldCountGuess fieldCount;

    /** The codec that was last used, which is nearly always the next one too. */
    private BlockCodec latest;

    private boolean ambiguous;

    public ClassDecoder(BlockCodec codec) {
        this(
                codec,
                codec.layout().leavesMovementOpen() ? 1 : 0,
                codec.encoding().objects());
    }

    /**
     * @param likelyScale that of the class's movement until a spawn shows another; 0 if the layout leaves none open
     * @param objects the connection's exports, since connections share the codec
     */
    public ClassDecoder(BlockCodec codec, int likelyScale, GuidCache objects) {
        this.codec = codec;
        this.likelyScale = likelyScale;
        this.objects = objects;
        latest = codec;
    }

    public boolean guessesMovement() {
        return likelyScale != 0;
    }

    /** In the stated movement precision, or else the default. */
    public BlockCodec codec() {
        return codec;
    }

    /** Grows whenever it has learned something by which an earlier block may read otherwise, unless that {@link #wasAmbiguous}. */
    public int revision() {
        return movement == null ? 0 : movement.revision();
    }

    /** Whether the block that it last learned from could be cut into fields in several ways. If not, no later count cuts it otherwise. */
    public boolean wasAmbiguous() {
        return ambiguous;
    }

    /**
     * Reads as far as the layout goes, and learns from the block.
     *
     * @param checks null if the layout was declared by the user, so that a field which does not fit it is no fault
     *     where its index is only inferred
     * @throws WireException if the block contradicts the layout
     */
    public BlockReading read(ContentBlock block, Origin origin, TagForm tags, @Nullable Checks checks) {
        ambiguous = false;
        int beyond = handleBeyondLayout(block);
        if (beyond != 0) {
            return stoppedAt(beyond, block);
        }
        Attempt attempt;
        if (likelyScale == 0 || !block.hasProperties()) {
            attempt = attempt(codecFor(codec.encoding().movement(), tags), block, checks);
        } else {
            movement = movement == null ? new MovementGuess(likelyScale) : movement;

            attempt = attemptBy(movement, block, origin, tags, checks);
        }
        if (fieldCount != null && attempt.fitting != null) {
            fieldCount.keep(attempt.fitting);
            ambiguous = attempt.fitting.length > 1;
        }
        return attempt.reading;
    }

    /** As {@link #read}, for a block that has had its say. So it makes no difference whether a block is read again. */
    public BlockReading readAgain(ContentBlock block, Origin origin, TagForm tags, @Nullable Checks checks) {
        int beyond = handleBeyondLayout(block);
        if (beyond != 0) {
            return stoppedAt(beyond, block);
        } else if (likelyScale == 0 || !block.hasProperties()) {
            return attempt(codecFor(codec.encoding().movement(), tags), block, checks).reading;
        }
        return attemptBy(
                        movement == null ? new MovementGuess(likelyScale) : movement.copy(),
                        block,
                        origin,
                        tags,
                        checks)
                .reading;
    }

    /** The first handle, if that is one of the game's own, so that no value can be read; otherwise 0. Most blocks are so. */
    private int handleBeyondLayout(ContentBlock block) {
        ClassLayout layout = codec.layout();
        if (!block.hasProperties()
                || block.payload().length() <= Byte.SIZE
                || !layout.partial()
                || layout.conflict() != null) {
            return 0;
        }
        // The two lowest bits mark debug checksums and a handle of more than a byte, which are left to the scan.
        int start = (int) block.payload().peek(0, 1 + Byte.SIZE);
        return (start & 3) == 0 && start >>> 2 > layout.handles().size() ? start >>> 2 : 0;
    }

    private BlockReading stoppedAt(int handle, ContentBlock block) {
        return BlockReading.upTo(
                codec, block.payload(), BlockReading.NO_PROPERTIES, 1, new BlockReading.Stop(handle, false));
    }

    private Attempt attemptBy(
            MovementGuess guess, ContentBlock block, Origin origin, TagForm tags, @Nullable Checks checks) {
        boolean open = guess.settled() == null;
        return guess.read(
                precision -> attempt(codecFor(precision, tags), block, checks),
                one -> one.reading.movement(),
                open ? origin.spawn() : null,
                open && origin.justSpawned());
    }

    @SuppressWarnings("ReferenceEquality") // All three are constants, or are made anew only to change them.
    private BlockCodec codecFor(Movement.Precision precision, TagForm tags) {
        Encoding used = latest.encoding();
        if (used.movement() != precision || used.tags() != tags || used.objects() != objects) {
            latest = new BlockCodec(
                    codec.layout(), new Encoding(used.profile(), used.release(), precision, tags, objects));
        }
        return latest;
    }

    private Attempt attempt(BlockCodec with, ContentBlock block, @Nullable Checks checks) {
        BlockReading reading = with.scan(block);
        if (checks != null) {
            checks.properties(reading);
        }
        return reading.stop() != null || reading.isFramed() ? new Attempt(reading, null) : frameFields(reading, checks);
    }

    private Attempt frameFields(BlockReading reading, @Nullable Checks checks) {
        fieldCount = fieldCount == null ? new FieldCountGuess(codec.layout().fieldCount()) : fieldCount;
        FieldCountGuess.Framing[] framings = fieldCount.framings(reading.payload(), reading.knownBits());
        int fitting = 0;
        BlockReading.FieldValue[] best = null;
        WireException refusal = null;
        for (FieldCountGuess.Framing framing : framings) {
            try {
                BlockReading.FieldValue[] fields = fieldsOf(framing, reading, checks);
                best = best == null || isLikelier(fields, best) ? fields : best;
                framings[fitting++] = framing;
            } catch (WireException e) {
                refusal = refusal == null ? e : refusal;
            }
        }
        if (best != null) {
            return new Attempt(
                    reading.withFields(best), fitting == framings.length ? framings : Arrays.copyOf(framings, fitting));
        } else if (checks != null) {
            checks.unframed(reading, refusal);
        }
        return new Attempt(reading, null);
    }

    /** More fields with a value are likelier; then fewer fields, which are less likely to end exactly by chance. */
    private static boolean isLikelier(BlockReading.FieldValue[] one, BlockReading.FieldValue[] other) {
        int order = Long.compare(valuedBits(one), valuedBits(other));
        return order != 0 ? order > 0 : one.length < other.length;
    }

    private static long valuedBits(BlockReading.FieldValue[] fields) {
        long bits = 0;
        for (BlockReading.FieldValue field : fields) {
            bits += field.value() == null ? 0 : field.bits().length();
        }
        return bits;
    }

    private static BlockReading.FieldValue[] fieldsOf(
            FieldCountGuess.Framing framing, BlockReading before, @Nullable Checks checks) {
        if (framing.last().count() == 1) {
            return new BlockReading.FieldValue[] {fieldOf(framing.last(), before, checks)};
        }
        // They are read in their order, so that the first fault is the one that is reported.
        FieldCountGuess.Frame[] frames =
                new FieldCountGuess.Frame[framing.last().count()];
        for (FieldCountGuess.Frame frame = framing.last(); frame != null; frame = frame.before()) {
            frames[frame.count() - 1] = frame;
        }
        BlockReading.FieldValue[] fields = new BlockReading.FieldValue[frames.length];
        for (int i = 0; i < frames.length; i++) {
            fields[i] = fieldOf(frames[i], before, checks);
        }
        return fields;
    }

    private static BlockReading.FieldValue fieldOf(
            FieldCountGuess.Frame frame, BlockReading properties, @Nullable Checks checks) {
        FieldCountGuess.Frame before = frame.before();
        int headerBits = frame.start() - (before == null ? properties.knownBits() : before.start() + before.length());
        Bits payload = properties.payload().slice(frame.start(), frame.length());
        try {
            BlockReading.FieldValue field = properties.codec().readField(frame.index(), payload, headerBits);
            if (checks != null) {
                checks.field(properties.codec().layout(), field);
            }
            return field;
        } catch (WireException e) {
            if (checks != null) {
                throw e;
            }
            return new BlockReading.FieldValue(frame.index(), null, null, payload, headerBits, false);
        }
    }
}
