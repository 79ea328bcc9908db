package dev.unbunch.layout;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.codec.TagForm;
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
    private final @Nullable MovementGuess movement;
    private final FieldCountGuess fieldCount;

    public ClassDecoder(BlockCodec codec) {
        this(codec, 1);
    }

    /** {@code likelyScale} is that of the class's movement until a spawn shows another. */
    public ClassDecoder(BlockCodec codec, int likelyScale) {
        this.codec = codec;
        movement = codec.layout().movement() == null && codec.layout().moves() ? new MovementGuess(likelyScale) : null;
        fieldCount = new FieldCountGuess(codec.layout().fieldCount());
    }

    public boolean guessesMovement() {
        return movement != null;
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
        BlockCodec tagged = codec.with(tags);
        Attempt attempt = movement == null || !block.hasProperties()
                ? attempt(tagged, block, checks)
                : movement.read(
                        precision -> attempt(tagged.moving(precision), block, checks),
                        one -> one.reading.movement(),
                        spawn,
                        justSpawned);
        if (!attempt.fitting.isEmpty()) {
            fieldCount.keep(attempt.fitting);
        }
        return attempt.reading;
    }

    private Attempt attempt(BlockCodec with, ContentBlock block, @Nullable Checks checks) {
        BlockReading reading = with.scan(block);
        if (checks != null) {
            checks.properties(reading);
        }
        if (reading.stop() != null || reading.isFramed()) {
            return new Attempt(reading, List.of());
        }
        Bits rest = block.payload().slice(reading.knownBits(), block.payload().length() - reading.knownBits());
        List<FieldCountGuess.Framing> fitting = new ArrayList<>(2);
        BlockReading best = null;
        WireException refusal = null;
        for (FieldCountGuess.Framing framing : fieldCount.framings(rest)) {
            try {
                BlockReading framed = reading.withFields(fieldsOf(framing, rest, with, checks));
                fitting.add(framing);
                best = best == null || isLikelier(framed, best) ? framed : best;
            } catch (WireException e) {
                refusal = refusal == null ? e : refusal;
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
        return reading.fields().stream()
                .mapToLong(field -> field.value() == null ? 0 : field.bits().length())
                .sum();
    }

    private static List<BlockReading.FieldValue> fieldsOf(
            FieldCountGuess.Framing framing, Bits rest, BlockCodec with, @Nullable Checks checks) {
        List<BlockReading.FieldValue> fields = new ArrayList<>(framing.last().count());
        int end = 0;
        for (FieldCountGuess.Frame frame : framing.frames()) {
            int headerBits = frame.start() - end;
            end = frame.start() + frame.length();
            Bits payload = rest.slice(frame.start(), frame.length());
            try {
                BlockReading.FieldValue field = with.readField(frame.index(), payload, headerBits);
                if (checks != null) {
                    checks.field(field);
                }
                fields.add(field);
            } catch (WireException e) {
                if (checks != null) {
                    throw e;
                }
                fields.add(new BlockReading.FieldValue(frame.index(), null, null, payload, headerBits, false));
            }
        }
        return fields;
    }
}
