package dev.unbunch.recorded;

import dev.unbunch.codec.Codec;
import dev.unbunch.codec.Codecs;
import dev.unbunch.codec.NativeSerializers;
import dev.unbunch.profile.Profile;
import dev.unbunch.replay.FieldExports;
import dev.unbunch.schema.StockClasses;
import dev.unbunch.schema.TypeNames;
import dev.unbunch.schema.ValueType;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The type and the codec of each field that a recording exports. */
final class FieldTypes {
    /**
     * How to read a field.
     *
     * @param name the C++ name of its type
     * @param type null for an array, and for a struct whose serializer is not known
     * @param plainWidth a size at which any bits are a value of it; -1 if it has none
     */
    record FieldType(
            String name, @Nullable ValueType type, @Nullable Codec codec, boolean mayHoldTags, int plainWidth) {
        FieldType(String name) {
            this(name, null, null, false, -1);
        }

        boolean isArray() {
            return name.equals(TypeRecovery.ARRAY);
        }
    }

    /** What is known of one export. */
    private static final class State {
        TypeRecovery.@Nullable Recovered recovered;

        /** The revision of the exports at which its type was last looked for. */
        long searchedAt = -1;

        /** Null for a byte and an enum. Only a value's size tells a bool from a byte, or gives an enum's width. */
        @Nullable
        FieldType declared;

        /** The size of its latest value, and its type at that size. */
        int size;

        @Nullable
        FieldType latest;
    }

    private final FieldExports exports;
    private final TypeRecovery recovery;
    private final Profile profile;
    private final IdentityHashMap<FieldExports.Field, State> states = new IdentityHashMap<>();
    private final Map<String, FieldType> byName = new HashMap<>();

    FieldTypes(FieldExports exports, TypeRecovery recovery, Profile profile) {
        this.exports = exports;
        this.recovery = recovery;
        this.profile = profile;
    }

    private State state(FieldExports.Group group, FieldExports.Field field) {
        State state = states.get(field);
        if (state == null) {
            state = new State();
            states.put(field, state);
        }
        if (state.recovered == null) {
            recover(state, group, field);
        }
        return state;
    }

    private void recover(State state, FieldExports.Group group, FieldExports.Field field) {
        // With no new export, only another class that has the same field can have shown its type.
        TypeRecovery.Recovered recovered =
                state.searchedAt == exports.revision() ? recovery.found(field) : recovery.of(group, field);
        state.searchedAt = exports.revision();
        state.recovered = recovered;
        if (recovered != null && !recovered.isEnum() && !recovered.name().equals("uint8")) {
            state.declared = named(recovered.name());
        }
    }

    /** The type of a value of that size, which is noted as the field's latest. Null if it is not known. */
    @Nullable
    FieldType ofValue(FieldExports.Group group, FieldExports.Field field, int size) {
        State state = state(group, field);
        if (state.latest == null || state.size != size) {
            state.size = size;
            state.latest = state.declared != null ? state.declared : atSize(state.recovered, field, size);
        }
        return state.latest;
    }

    /** The size of the field's latest value, or 0 if none was read. */
    int sizeOf(FieldExports.Field field) {
        State state = states.get(field);
        return state == null ? 0 : state.size;
    }

    /** {@code size} is that of a value, or 0 if there is none. */
    @Nullable
    FieldType of(FieldExports.Group group, FieldExports.Field field, int size) {
        return atSize(recovery.of(group, field), field, size);
    }

    private @Nullable FieldType atSize(TypeRecovery.@Nullable Recovered recovered, FieldExports.Field field, int size) {
        if (recovered == null) {
            return null;
        } else if (recovered.isEnum()) {
            return enumeration(recovered.name(), recovered.width() > 0 ? recovered.width() : size);
        }
        // A bit field is declared as a byte.
        boolean flag = recovered.name().equals("uint8")
                && (size == 1 || (size == 0 && field.name().matches("b[A-Z].*")));
        return named(flag ? "bool" : recovered.name());
    }

    private FieldType named(String name) {
        FieldType known = byName.get(name);
        if (known == null) {
            ValueType type = TypeNames.builtIn(name);
            if (type == null && StockClasses.hasType(name) && NativeSerializers.find(name) != null) {
                type = new ValueType.Stock(name);
            }
            known = type == null ? new FieldType(name) : readable(type);
            byName.put(name, known);
        }
        return known;
    }

    private FieldType enumeration(String declared, int width) {
        if (width < 1 || width > Long.SIZE) {
            return new FieldType(declared);
        }
        String name = Objects.requireNonNullElse(TypeNames.argument(TypeNames.ENUM_AS_BYTE, declared), declared);
        ValueType stock = StockClasses.of(profile.release()).define(name.replace("::Type", ""));
        return readable(new ValueType.EnumType(
                name, width, stock instanceof ValueType.EnumType known ? known.labels() : List.of()));
    }

    private FieldType readable(ValueType type) {
        return new FieldType(
                TypeNames.of(type), type, Codecs.of(type, profile), NativeSerializers.mayVary(type), plainWidth(type));
    }

    private static int plainWidth(ValueType type) {
        if (type instanceof ValueType.Int integer) {
            return integer.width();
        } else if (type instanceof ValueType.EnumType enumeration) {
            return enumeration.width();
        } else if (type instanceof ValueType.Real real) {
            return real.isDouble() ? Double.SIZE : Float.SIZE;
        }
        return type instanceof ValueType.Bool ? 1 : -1;
    }

    /** False only if the field cannot have a value of this size. It goes by the types whose size no game changes. */
    boolean admits(FieldExports.Group group, FieldExports.Field field, int size) {
        State state = state(group, field);
        FieldType known = state.declared;
        if (known == null) {
            return state.recovered == null || size <= (state.recovered.isEnum() ? Long.SIZE : Byte.SIZE);
        } else if (known.plainWidth >= 0) {
            // Any unsigned integer can be the declared type of a bit field.
            return size == known.plainWidth
                    || (size == 1 && known.type instanceof ValueType.Int integer && !integer.signed());
        }
        return known.type instanceof ValueType.Reference
                ? size % Byte.SIZE == 0
                : !known.isArray() || size >= 2 * Byte.SIZE;
    }
}
