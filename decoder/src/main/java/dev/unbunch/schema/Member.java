package dev.unbunch.schema;

import dev.unbunch.api.Internal;

/**
 * A property, a struct's member or an RPC's parameter. All but the name and type have a meaning only for a property.
 *
 * @param handle its first handle, or 0 if it follows the property before it
 * @param uncertain whether that handle may be wrong, so that a value is believed only in a block that ends exactly
 * @param sharesByte whether it is a bit field in the same byte as the property before it. Up to 4.24 those go by name.
 */
public record Member(
        String name,
        ValueType type,
        Condition condition,
        int handle,
        boolean uncertain,
        @Internal boolean sharesByte) {
    /** Who is sent a property. It changes nothing about the encoding. */
    public enum Condition {
        NONE,
        INITIAL_ONLY,
        OWNER_ONLY,
        SKIP_OWNER
    }

    @Internal
    public Member {}

    public Member(String name, ValueType type, Condition condition, int handle, boolean uncertain) {
        this(name, type, condition, handle, uncertain, false);
    }

    public Member(String name, ValueType type) {
        this(name, type, Condition.NONE);
    }

    public Member(String name, ValueType type, Condition condition) {
        this(name, type, condition, 0, false);
    }

    /** Whether its value can be read, so that what follows can be found. */
    public boolean isKnown() {
        return isKnown(type);
    }

    private static boolean isKnown(ValueType type) {
        if (type instanceof ValueType.Struct struct) {
            return struct.members().stream().allMatch(Member::isKnown);
        } else if (type instanceof ValueType.ArrayType array) {
            return isKnown(array.element());
        }
        return type instanceof ValueType.FastArray array
                ? isKnown(array.item())
                : !(type instanceof ValueType.Unknown || type instanceof ValueType.Undefined);
    }
}
