package dev.unbunch.session;

import dev.unbunch.bits.Bits;
import org.jspecify.annotations.Nullable;

/**
 * A property update or a call.
 *
 * @param handle a property's handle or a field's index. A recording in the engine's form numbers them otherwise.
 * @param type the C++ name of a property's type, where it is known
 * @param bits those of the value or the parameters
 * @param value as JSON can hold it: a boolean, a number, text, a list or a map; or null if it cannot be read
 * @param guessed whether a movement's precision, an index or a handle is inferred
 * @param customDelta whether it is a property that travels as a field, such as a fast array
 */
public record DecodedField(
        int handle,
        @Nullable String name,
        @Nullable String type,
        Bits bits,
        @Nullable Object value,
        boolean guessed,
        boolean customDelta) {}
