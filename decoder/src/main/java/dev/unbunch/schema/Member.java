package dev.unbunch.schema;

import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import java.util.ArrayList;
import java.util.List;

/** A property, a struct's member or an RPC's parameter. Only a property's condition has a meaning. */
public record Member(String name, ValueType type, Condition condition) {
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

    /** What takes a handle each: structs are replaced by their members, named {@code Struct.Member}. */
    static List<Member> flatten(List<Member> members, Profile profile) {
        List<Member> flat = new ArrayList<>();
        for (Member member : members) {
            if (member.type instanceof ValueType.Struct struct) {
                for (Member inner : flatten(struct.members(), profile)) {
                    flat.add(new Member(member.name + "." + inner.name, inner.type, member.condition));
                }
            } else if (!(member.type instanceof ValueType.FastArray) || profile.has(Gate.FAST_ARRAY_DELTA_BIT)) {
                // A fast array travels as a field, yet newer engines count its one array among the handles.
                flat.add(member);
            }
        }
        return flat;
    }
}
