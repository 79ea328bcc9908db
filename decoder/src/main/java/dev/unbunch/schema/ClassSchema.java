package dev.unbunch.schema;

import dev.unbunch.api.Internal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a class replicates, beyond what it inherits.
 *
 * @param movement the precision of its replicated movement; null to inherit it, or to have it inferred
 * @param partial whether it has more properties or RPCs than those listed
 * @param fieldCount how many network fields it has in all, or 0 if that follows from the lists
 * @param subobjects the class of each stably named subobject that it adds or replaces, by the subobject's name
 * @param uncertain whether it or an ancestor may have members that are not listed, which would move those that are
 */
public record ClassSchema(
        String name,
        @Nullable ClassSchema parent,
        List<Member> properties,
        List<Rpc> rpcs,
        Movement.@Nullable Precision movement,
        boolean partial,
        int fieldCount,
        @Internal Map<String, String> subobjects,
        @Internal boolean uncertain) {
    /** The values of {@code ENetRole}. */
    public static final long SIMULATED_PROXY = 1;

    public static final long AUTONOMOUS_PROXY = 2;
    public static final long AUTHORITY = 3;

    @Internal
    public ClassSchema(
            String name,
            @Nullable ClassSchema parent,
            List<Member> properties,
            List<Rpc> rpcs,
            Movement.@Nullable Precision movement,
            boolean partial,
            int fieldCount,
            Map<String, String> subobjects,
            boolean uncertain) {
        this.name = name;
        this.parent = parent;
        this.properties = properties;
        this.rpcs = rpcs;
        this.movement = movement;
        this.partial = partial;
        this.fieldCount = fieldCount;
        this.subobjects = subobjects;
        this.uncertain = uncertain;
    }

    public ClassSchema(
            String name,
            @Nullable ClassSchema parent,
            List<Member> properties,
            List<Rpc> rpcs,
            Movement.@Nullable Precision movement,
            boolean partial,
            int fieldCount) {
        this(name, parent, properties, rpcs, movement, partial, fieldCount, Map.of(), false);
    }

    public ClassSchema(String name, @Nullable ClassSchema parent, List<Member> properties, List<Rpc> rpcs) {
        this(name, parent, properties, rpcs, null, false, 0);
    }

    public ClassSchema extend(String subclass, List<Member> addedProperties, List<Rpc> addedRpcs) {
        return new ClassSchema(subclass, this, addedProperties, addedRpcs);
    }

    public ClassSchema moving(Movement.Precision precision) {
        return new ClassSchema(name, parent, properties, rpcs, precision, partial, fieldCount, subobjects, uncertain);
    }

    /** A subclass of which nothing more is known. */
    public ClassSchema unknownSubclass(String subclass) {
        return new ClassSchema(subclass, this, List.of(), List.of(), null, true, 0);
    }

    /** Its own precision, or that of its nearest ancestor with one. */
    public Movement.@Nullable Precision inheritedMovement() {
        return movement != null || parent == null ? movement : parent.inheritedMovement();
    }
}
