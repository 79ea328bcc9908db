package dev.unbunch.codec;

import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import dev.unbunch.schema.Member;
import dev.unbunch.schema.TypeNames;
import dev.unbunch.schema.ValueType;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives each type its codec, once the linker has resolved the type for a release. */
public final class Codecs {
    private static final int INTERFACES_ARE_SENT = 20;

    /** Stands under the handles that a custom-delta property uses up. */
    private static final Codec NEVER_SENT = new Leaf<>(
            Value.class,
            Struct.EMPTY,
            (in, field, encoding) -> {
                throw in.error(field + " travels as a field, and not under a handle");
            },
            (out, value, encoding) -> {
                throw new IllegalArgumentException("a custom-delta property has no value under a handle");
            });

    private Codecs() {}

    /** The codec of a whole value, as a parameter holds it. Null if any part of it is not known. */
    public static @Nullable Codec of(ValueType type, Profile profile) {
        if (type instanceof ValueType.Struct struct) {
            List<Slot> members = whole(struct.members(), profile);
            return Slot.allKnown(members) ? new StructCodec(members) : null;
        } else if (type instanceof ValueType.ArrayType array) {
            Codec element = of(array.element(), profile);
            return element == null ? null : ArrayCodec.counted(Short.SIZE, element);
        } else if (type instanceof ValueType.FastArray array) {
            List<Slot> item = handles(array.item().members(), profile);
            return Slot.allKnown(item) ? new FastArrayCodec(item, false) : null;
        } else if (type instanceof ValueType.Int integer) {
            return Scalars.integer(integer.width(), integer.signed());
        } else if (type instanceof ValueType.EnumType enumeration) {
            return Scalars.enumeration(enumeration);
        } else if (type instanceof ValueType.Serialized own) {
            return of(new ValueType.Struct(own.name(), own.members()), profile);
        } else if (type instanceof ValueType.VectorType vector) {
            return vector.precision() == null ? Geometry.VECTOR : Geometry.quantized(vector.precision());
        } else if (type instanceof ValueType.Reference reference) {
            boolean unsent =
                    reference.name().startsWith("TScriptInterface<") && profile.networkVersion() < INTERFACES_ARE_SENT;
            return unsent ? Scalars.constant(Struct.EMPTY) : Scalars.OBJECT;
        }
        return type instanceof ValueType.Unknown || type instanceof ValueType.Undefined
                ? null
                : NativeSerializers.find(TypeNames.of(type));
    }

    /** A slot for each parameter or member, with its whole value. */
    public static List<Slot> whole(List<Member> members, Profile profile) {
        return members.stream()
                .map(member -> new Slot(member, of(member.type(), profile)))
                .toList();
    }

    /** A slot for each handle: structs and fixed arrays are replaced by {@code Struct.Member} and {@code Array[i]}. */
    public static List<Slot> handles(List<Member> members, Profile profile) {
        List<Slot> slots = new ArrayList<>();
        members.forEach(member -> flatten(member, profile, slots));
        return List.copyOf(slots);
    }

    private static void flatten(Member member, Profile profile, List<Slot> slots) {
        if (member.type() instanceof ValueType.Struct struct) {
            String prefix =
                    member.name() + (struct.isFixedArray() || member.name().isEmpty() ? "" : ".");
            for (Member inner : struct.members()) {
                flatten(
                        new Member(prefix + inner.name(), inner.type(), member.condition(), 0, member.uncertain()),
                        profile,
                        slots);
            }
        } else if (member.type() instanceof ValueType.ArrayType array) {
            List<Slot> element = handles(List.of(new Member("", array.element())), profile);
            slots.add(new Slot(
                    member, !element.isEmpty() && Slot.allKnown(element) ? new ArrayUpdateCodec(element) : null));
        } else if (member.type() instanceof ValueType.FastArray array) {
            // A fast array travels as a field, yet newer engines count its members among the handles.
            if (profile.has(Gate.FAST_ARRAY_DELTA_BIT)) {
                slots.add(new Slot(member, of(array, profile)));
                slots.addAll(Collections.nCopies(array.otherHandles(), new Slot(member, NEVER_SENT)));
            }
        } else if (member.type() instanceof ValueType.CustomDelta custom) {
            slots.addAll(Collections.nCopies(
                    profile.has(Gate.FAST_ARRAY_DELTA_BIT) ? custom.handles() : 0, new Slot(member, NEVER_SENT)));
        } else {
            slots.add(new Slot(member, of(member.type(), profile)));
        }
    }
}
