package dev.unbunch.layout;

import static java.util.Objects.requireNonNull;

import dev.unbunch.bits.Bits;
import dev.unbunch.codec.Slot;
import dev.unbunch.schema.Movement;
import dev.unbunch.value.ArrayUpdate;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * As much of a content block's payload as its layout can tell.
 *
 * @param knownBits where the part that could be framed ends
 * @param propertiesEnded whether the end of the property list was reached, so that only fields can follow
 * @param exact whether the payload was framed to its last bit and everything in it has a value
 */
public record BlockReading(
        BlockCodec codec,
        List<Property> properties,
        List<FieldValue> fields,
        int knownBits,
        boolean propertiesEnded,
        boolean exact) {
    /** {@code bits} are those of the value. */
    public record Property(int handle, Slot slot, Value value, Bits bits) {}

    /**
     * An RPC's call or a custom-delta property's change.
     *
     * @param field null if the layout has nothing at that index
     * @param value null if the payload cannot be read
     */
    public record FieldValue(
            int index, @Nullable Field field, @Nullable Value value, Bits bits) {}

    public @Nullable Movement movement() {
        for (Property property : properties) {
            if (property.value instanceof Value.Move move) {
                return move.movement();
            }
        }
        return null;
    }

    /** What an exact reading holds. With {@code verbatim}, a property that is no array stays the bits that were sent. */
    public BlockContent content(boolean hasProperties, boolean verbatim) {
        List<Struct.Part> parts = new ArrayList<>();
        for (Property property : properties) {
            boolean raw = verbatim && !(property.value instanceof ArrayUpdate);
            parts.add(new Struct.Part(
                    property.handle, property.slot.name(), raw ? new Value.Raw(property.bits.copy()) : property.value));
        }
        return new BlockContent(
                hasProperties ? new Struct(parts) : null,
                fields.stream()
                        .map(sent ->
                                new BlockContent.Sent(requireNonNull(sent.field).name(), requireNonNull(sent.value)))
                        .toList());
    }
}
