package dev.unbunch.layout;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the blocks of one class on one connection, and infers what its layout leaves open: the movement precision and the field count. */
public final class ClassDecoder {
    private final BlockCodec codec;
    private final @Nullable MovementGuess movement;
    private final FieldCountGuess fieldCount = new FieldCountGuess();

    public ClassDecoder(BlockCodec codec) {
        this.codec = codec;
        movement = codec.layout().movement() == null ? new MovementGuess() : null;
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
     * @throws WireException if the block contradicts the layout
     */
    public BlockReading read(ContentBlock block, @Nullable Vector spawn, boolean justSpawned) {
        return movement == null
                ? codec.scan(block)
                : movement.read(
                        precision -> codec.moving(precision).scan(block), BlockReading::movement, spawn, justSpawned);
    }

    /** Frames the fields after a reading by the inferred field count. Empty if no count fits. */
    public List<BlockReading.FieldValue> guessFields(ContentBlock block, BlockReading reading) {
        Bits rest = block.payload().slice(reading.knownBits(), block.payload().length() - reading.knownBits());
        List<BlockReading.FieldValue> fields = new ArrayList<>();
        BitReader in = new BitReader(rest);
        for (int bound = fieldCount.boundFor(rest); bound > 0 && in.hasRemaining(); ) {
            int index = in.bounded("field index", bound);
            Bits payload = in.bits("field", in.packed("field length"));
            try {
                fields.add(reading.codec().readField(index, payload));
            } catch (WireException e) {
                // The index is only a guess, so a definition that does not fit it is no fault of the schema.
                fields.add(new BlockReading.FieldValue(index, null, null, payload));
            }
        }
        return fields;
    }
}
