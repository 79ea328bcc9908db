package dev.unbunch.schema;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.profile.Profile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the blocks of one class, and infers what its schema leaves open: the movement precision and the field count. */
public final class ClassDecoder {
    private final ClassSchema schema;
    private final Profile profile;
    private final Map<Movement.Precision, ClassLayout> layouts = new HashMap<>();
    private final @Nullable MovementGuess movement;
    private final FieldCountGuess fieldCount = new FieldCountGuess();

    /** With no {@code schema}, only blocks without properties can be framed. */
    public ClassDecoder(@Nullable ClassSchema schema, Profile profile) {
        this.schema = schema == null
                ? new ClassSchema("", null, List.of(), List.of(), Movement.Precision.DEFAULT, true, 0)
                : schema;
        this.profile = profile;
        movement = schema != null && schema.inheritedMovement() == null ? new MovementGuess() : null;
    }

    public boolean guessesMovement() {
        return movement != null;
    }

    /** The layout in the stated movement precision, or else the default. */
    public ClassLayout layout() {
        return layout(Objects.requireNonNullElse(schema.inheritedMovement(), Movement.Precision.DEFAULT));
    }

    private ClassLayout layout(Movement.Precision precision) {
        return layouts.computeIfAbsent(precision, unused -> new ClassLayout(schema, profile, precision));
    }

    /**
     * Reads as far as the schema goes. {@code spawn} and {@code justSpawned} are as for {@link MovementGuess#read}.
     *
     * @throws WireException if the block contradicts the schema
     */
    public BlockReading read(ContentBlock block, @Nullable Vector spawn, boolean justSpawned) {
        return movement == null
                ? layout().scan(block)
                : movement.read(precision -> layout(precision).scan(block), BlockReading::movement, spawn, justSpawned);
    }

    /** Frames the fields after a reading by the inferred field count. Empty if no count fits. */
    public List<BlockReading.Field> guessFields(ContentBlock block, BlockReading reading) {
        Bits rest = block.payload().slice(reading.knownBits(), block.payload().length() - reading.knownBits());
        List<BlockReading.Field> fields = new ArrayList<>();
        BitReader in = new BitReader(rest);
        for (int bound = fieldCount.boundFor(rest); bound > 0 && in.hasRemaining(); ) {
            int index = in.bounded("field index", bound);
            Bits payload = in.bits("field", in.packed("field length"));
            try {
                fields.add(reading.layout().readField(index, payload));
            } catch (WireException e) {
                // The index is only a guess, so a definition that does not fit it is no fault of the schema.
                fields.add(new BlockReading.Field(index, null, null, null, payload));
            }
        }
        return fields;
    }
}
