package dev.unbunch.schema;

import dev.unbunch.bits.Bits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * As much of a content block's payload as its layout can tell.
 *
 * @param knownBits where the part that could be framed ends
 * @param propertiesEnded whether the end of the property stream was reached, so that only fields can follow
 * @param exact whether the payload was framed to its last bit and everything in it has a value
 */
public record BlockReading(
        ClassLayout layout,
        List<Property> properties,
        List<Field> fields,
        int knownBits,
        boolean propertiesEnded,
        boolean exact) {
    /** {@code bits} are those of the value. */
    public record Property(int handle, Member member, Object value, Bits bits) {}

    /**
     * An RPC's call or a custom-delta property's change.
     *
     * @param rpc set for a known RPC
     * @param property set for a known fast array
     * @param values the arguments, or the one {@link FastArrayDelta}; null if the payload cannot be read
     */
    public record Field(
            int index,
            @Nullable Rpc rpc,
            @Nullable Member property,
            @Nullable List<?> values,
            Bits bits) {}

    public @Nullable Movement movement() {
        for (Property property : properties) {
            if (property.value instanceof Movement movement) {
                return movement;
            }
        }
        return null;
    }
}
