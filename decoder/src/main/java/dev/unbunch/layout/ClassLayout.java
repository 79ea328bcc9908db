package dev.unbunch.layout;

import dev.unbunch.codec.NativeSerializers;
import dev.unbunch.codec.Slot;
import dev.unbunch.schema.Member;
import dev.unbunch.schema.Movement;
import dev.unbunch.schema.Rpc;
import dev.unbunch.schema.ValueType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A class's handles and field indexes in one release, as the {@link Linker} numbered them.
 *
 * @param handles the property of handle h stands at index h - 1. One that is not known has no name.
 * @param properties the same before they are flattened into handles
 * @param fields the RPCs and custom-delta properties whose index is known, in order of index
 * @param fieldCount how many network fields it has; unless {@code counted}, how many it has at least
 * @param partial whether it has more properties or RPCs than were declared
 * @param doubtful whether anything that was declared has no known place or encoding
 * @param uncertain whether some of its numbers rest on a declaration that is not known, and may be wrong
 * @param movement null if its precision was not declared
 * @param conflict why its declaration cannot be right for this release; null if it can
 */
public record ClassLayout(
        String name,
        List<Slot> handles,
        List<Member> properties,
        Map<Integer, Field> fields,
        int fieldCount,
        boolean counted,
        boolean partial,
        boolean doubtful,
        boolean uncertain,
        Movement.@Nullable Precision movement,
        @Nullable String conflict) {
    /** A class of which nothing is known. Only its blocks without properties can be framed. */
    public static final ClassLayout UNKNOWN = new ClassLayout(
            "", List.of(), List.of(), Map.of(), 0, false, true, false, false, Movement.Precision.DEFAULT, null);

    /** Whether every block of the class can be read to its end. */
    public boolean isComplete() {
        return !partial && !doubtful && counted && conflict == null;
    }

    /** Whether a recording of unbunch can hold its blocks in the engine's named form, and give them back bit for bit. */
    public boolean isRecordable() {
        return isComplete()
                && fields.values().stream().noneMatch(Field::mayVary)
                && properties.stream()
                        .map(Member::type)
                        .noneMatch(type -> NativeSerializers.mayVary(type)
                                || type instanceof ValueType.CustomDelta
                                || (type instanceof ValueType.FastArray array && array.otherHandles() > 0));
    }

    /** Whether it has a property whose encoding depends on the movement precision, and does not declare that. */
    public boolean leavesMovementOpen() {
        return movement == null && moves();
    }

    /** Whether it has a property whose encoding depends on the movement precision. */
    public boolean moves() {
        for (int i = 0; i < handles.size(); i++) {
            if (holdsMovement(handles.get(i).member().type())) {
                return true;
            }
        }
        return false;
    }

    private static boolean holdsMovement(ValueType type) {
        return type instanceof ValueType.MovementType
                || (type instanceof ValueType.ArrayType array && holdsMovement(array.element()))
                || (type instanceof ValueType.Struct struct
                        && struct.members().stream().anyMatch(member -> holdsMovement(member.type())));
    }

    /**
     * As much as is known of it if an engine has that many properties more somewhere after {@code parent}'s: the
     * parent's handles, and its own RPCs at higher indexes.
     */
    public ClassLayout shifted(ClassLayout parent, int added) {
        Map<Integer, Field> later = new LinkedHashMap<>();
        fields.forEach((index, field) -> later.put(index < parent.fieldCount ? index : index + added, field));
        return new ClassLayout(
                name,
                parent.handles,
                parent.properties,
                later,
                fieldCount + added,
                false,
                true,
                doubtful,
                uncertain,
                movement,
                conflict);
    }

    /** A subclass of which nothing more is known. It only appends, so every number here holds for it too. */
    public ClassLayout unknownSubclass() {
        return new ClassLayout(
                name, handles, properties, fields, fieldCount, false, true, doubtful, uncertain, movement, conflict);
    }

    /** The handle of a property that it must have. */
    public int handle(String property) {
        int handle = findHandle(property);
        if (handle == 0) {
            throw new IllegalArgumentException(name + " has no property " + property);
        }
        return handle;
    }

    /** The handle of a property; 0 if it has none of that name. */
    public int findHandle(String property) {
        for (int i = 0; i < handles.size(); i++) {
            if (handles.get(i).name().equals(property)) {
                return i + 1;
            }
        }
        return 0;
    }

    /** The index of an RPC or a custom-delta property; -1 if it has none of that name. */
    public int fieldIndex(String field) {
        for (Map.Entry<Integer, Field> entry : fields.entrySet()) {
            if (entry.getValue().name().equals(field)) {
                return entry.getKey();
            }
        }
        return -1;
    }

    public @Nullable Rpc rpc(String field) {
        return fields.get(fieldIndex(field)) instanceof Field.Call call ? call.rpc() : null;
    }
}
