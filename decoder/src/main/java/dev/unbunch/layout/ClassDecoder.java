package dev.unbunch.layout;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.codec.TagForm;
import dev.unbunch.schema.Movement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the blocks of one class on one connection, and infers what its layout leaves open: the movement precision and the field count. */
public final class ClassDecoder {
    /** What a block must pass to be believed, beyond being readable. Each throws {@link WireException} if it does not. */
    public interface Checks {
        void properties(BlockReading reading);

        void field(BlockReading.FieldValue field);

        /** No count frames the fields that follow the reading. {@code refusal} says why, if some count came close. */
        void unframed(BlockReading reading, @Nullable WireException refusal);
    }

    /** A reading, and the framings of its fields that are still possible if it is taken. */
    private record Attempt(BlockReading reading, List<FieldCountGuess.Framing> fitting) {}

    private final BlockCodec codec;

    /** The scale that its movement is likely to have; 0 if it has none to guess. */
    private final int likelyScale;

    /** Both are made when first needed. Most classes of a connection send a block or two, and need neither. */
    private @Nullable MovementGuess movement;

    private @Nullable FieldCountGuess fieldCount;

    /** The codec that was last used, which is nearly always the next one too. */
    private BlockCodec latest;

    public ClassDecoder(BlockCodec codec) {
        this(codec, 1);
    }

    /** {@code likelyScale} is that of the class's movement until a spawn shows another. */
    public ClassDecoder(BlockCodec codec, int likelyScale) {
        this.codec = codec;
        latest = codec;
        this.likelyScale = codec.layout().movement() == null && codec.layout().moves() ? likelyScale : 0;
    }

    public boolean guessesMovement() {
        return likelyScale != 0;
    }

    /** In the stated movement precision, or else the default. */
    public BlockCodec codec() {
        return codec;
    }

    /**
     * Reads as far as the layout goes. {@code spawn} and {@code justSpawned} are as for {@link MovementGuess#read}.
     *
     * @param checks null if the layout was declared by the user, so that a field which does not fit it is no fault
     *     where its index is only inferred
     * @throws WireException if the block contradicts the layout
     */
    public BlockReading read(
            ContentBlock block, @Nullable Vector spawn, boolean justSpawned, TagForm tags, @Nullable Checks checks) {
        Attempt attempt;
        if (likelyScale == 0 || !block.hasProperties() || startsBeyondLayout(block)) {
            attempt = attempt(codecFor(codec.encoding().movement(), tags), block, checks);
        } else {
            movement = movement == null ? new MovementGuess(likelyScale) : movement;
            attempt = movement.read(
                    precision -> attempt(codecFor(precision, tags), block, checks),
                    one -> one.reading.movement(),
                    spawn,
                    justSpawned);
        }
        if (fieldCount != null && !attempt.fitting.isEmpty()) {
            fieldCount.keep(attempt.fitting);
        }
        return attempt.reading;
    }

    /** Whether its first property is one of the game's own, so that no value of it is read. */
    private boolean startsBeyondLayout(ContentBlock block) {
        Bits payload = block.payload();
        // Only a handle of one byte is looked at: the bit that marks a longer one follows that for debug checksums.
        return payload.length() > Byte.SIZE
                && !payload.get(1)
                && payload.peek(2, 7) > codec.layout().handles().size();
    }

    @SuppressWarnings("ReferenceEquality") // Both are constants, or are made anew only to change them.
    private BlockCodec codecFor(Movement.Precision precision, TagForm tags) {
        if (latest.encoding().movement() != precision || latest.encoding().tags() != tags) {
            latest = new BlockCodec(
                    codec.layout(), codec.encoding().moving(precision).with(tags));
        }
        return latest;
    }

    private Attempt attempt(BlockCodec with, ContentBlock block, @Nullable Checks checks) {
        BlockReading reading = with.scan(block);
        if (checks != null) {
            checks.properties(reading);
        }
        return reading.stop() != null || reading.isFramed()
                ? new Attempt(reading, List.of())
                : frameFields(reading, checks);
    }

    private Attempt frameFields(BlockReading reading, @Nullable Checks checks) {
        Bits payload = reading.payload();
        Bits rest = reading.knownBits() == 0
                ? payload
                : payload.slice(reading.knownBits(), payload.length() - reading.knownBits());
        fieldCount = fieldCount == null ? new FieldCountGuess(codec.layout().fieldCount()) : fieldCount;
        List<FieldCountGuess.Framing> fitting = fieldCount.framings(rest);
        BlockReading best = null;
        WireException refusal = null;
        for (int i = 0; i < fitting.size(); ) {
            try {
                BlockReading framed = reading.withFields(fieldsOf(fitting.get(i), rest, reading.codec(), checks));
                best = best == null || isLikelier(framed, best) ? framed : best;
                i++;
            } catch (WireException e) {
                refusal = refusal == null ? e : refusal;
                fitting.remove(i);
            }
        }
        if (best == null && checks != null) {
            checks.unframed(reading, refusal);
        }
        return new Attempt(best == null ? reading : best, fitting);
    }

    /** More fields with a value are likelier; then fewer fields, which are less likely to end exactly by chance. */
    private static boolean isLikelier(BlockReading one, BlockReading other) {
        int order = Long.compare(valuedBits(one), valuedBits(other));
        return order != 0 ? order > 0 : one.fields().size() < other.fields().size();
    }

    private static long valuedBits(BlockReading reading) {
        long bits = 0;
        for (int i = 0; i < reading.fields().size(); i++) {
            BlockReading.FieldValue field = reading.fields().get(i);
            bits += field.value() == null ? 0 : field.bits().length();
        }
        return bits;
    }

    private static List<BlockReading.FieldValue> fieldsOf(
            FieldCountGuess.Framing framing, Bits rest, BlockCodec with, @Nullable Checks checks) {
        if (framing.last().count() == 1) {
            return List.of(fieldOf(framing.last(), rest, with, checks));
        }
        List<BlockReading.FieldValue> fields = new ArrayList<>(framing.last().count());
        for (FieldCountGuess.Frame frame : framing.frames()) {
            fields.add(fieldOf(frame, rest, with, checks));
        }
        return fields;
    }

    private static BlockReading.FieldValue fieldOf(
            FieldCountGuess.Frame frame, Bits rest, BlockCodec with, @Nullable Checks checks) {
        FieldCountGuess.Frame before = frame.before();
        int headerBits = frame.start() - (before == null ? 0 : before.start() + before.length());
        Bits payload = rest.slice(frame.start(), frame.length());
        try {
            BlockReading.FieldValue field = with.readField(frame.index(), payload, headerBits);
            if (checks != null) {
                checks.field(field);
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
