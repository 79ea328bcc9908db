package dev.unbunch.project.asset;

import java.util.List;

/** A Blueprint struct, with its members in stored order, which is handle order. */
public record UserStruct(ObjectPath path, List<Variable> members) {
    public UserStruct {
        members = List.copyOf(members);
    }
}
