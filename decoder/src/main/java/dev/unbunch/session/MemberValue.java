package dev.unbunch.session;

import dev.unbunch.actor.Vector;
import dev.unbunch.bits.Bits;
import dev.unbunch.value.PlainValues;
import dev.unbunch.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * A property's update or a call.
 *
 * @param handle a property's handle or a field's index. A recording in the engine's form numbers them otherwise.
 * @param type the C++ name of a property's type, where it is known
 * @param bits those of the value or the parameters
 * @param value null if it cannot be read
 * @param guessed whether a movement's precision, an index or a handle is inferred
 * @param customDelta whether it is a property that travels as a field, such as a fast array
 */
public record MemberValue(
        int handle,
        @Nullable String name,
        @Nullable String type,
        Bits bits,
        @Nullable Value value,
        boolean guessed,
        boolean customDelta) {
    /** The value as JSON can hold it, with objects by their names. */
    public @Nullable Object plain(Connection connection) {
        return value == null ? null : new PlainValues(connection::nameOf).of(value);
    }

    /** The point of a vector or a movement. */
    public @Nullable Vector point() {
        return value instanceof Value.Point point
                ? point.vector()
                : value instanceof Value.Move move ? move.movement().location() : null;
    }
}
