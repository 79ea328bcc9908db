package dev.unbunch.schema;

import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import java.util.ArrayList;
import java.util.List;

/**
 * A property, a struct's member or an RPC's parameter. All but the name and type have a meaning only for a property.
 *
 * @param handle its first handle, or 0 if it follows the property before it
 * @param uncertain whether that handle may be wrong, so that a value is believed only in a block that ends exactly
 */
public record Member(String name, ValueType type, Condition condition, int handle, boolean uncertain) {
    /** Who is sent a property. It changes nothing about the encoding. */
    public enum Condition {
        NONE,
        INITIAL_ONLY,
        OWNER_ONLY,
        SKIP_OWNER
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
        return type instanceof ValueType.FastArray array ? isKnown(array.item()) : !(type instanceof ValueType.Unknown);
    }

    /** What takes a handle each: structs and fixed arrays are replaced by {@code Struct.Member} and {@code Array[i]}. */
    static List<Member> flatten(List<Member> members, Profile profile) {
        List<Member> flat = new ArrayList<>();
        for (Member member : members) {
            if (member.type instanceof ValueType.Struct struct) {
                for (Member inner : flatten(struct.members(), profile)) {
                    String name = member.name + (struct.isFixedArray() ? "" : ".") + inner.name;
                    flat.add(new Member(name, inner.type, member.condition, 0, member.uncertain));
                }
            } else if (!(member.type instanceof ValueType.FastArray) || profile.has(Gate.FAST_ARRAY_DELTA_BIT)) {
                // A fast array travels as a field, yet newer engines count its one array among the handles.
                flat.add(member);
            }
        }
        return flat;
    }
}
