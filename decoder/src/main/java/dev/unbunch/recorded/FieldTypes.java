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
     */
    record FieldType(
            String name, @Nullable ValueType type, @Nullable Codec codec, boolean mayHoldTags) {
        boolean isArray() {
            return name.equals(TypeRecovery.ARRAY);
        }
    }

    /** A field's type at the size of its latest value, which is all that tells a bool from a byte or gives an enum's width. */
    private static final class Latest {
        int size;

        @Nullable
        FieldType type;
    }

    private final TypeRecovery recovery;
    private final Profile profile;
    private final IdentityHashMap<FieldExports.Field, Latest> latest = new IdentityHashMap<>();
    private final Map<String, FieldType> byName = new HashMap<>();

    FieldTypes(TypeRecovery recovery, Profile profile) {
        this.recovery = recovery;
        this.profile = profile;
    }

    /** The type of a value of that size, which is noted as the field's latest. Null if it is not known. */
    @Nullable
    FieldType ofValue(FieldExports.Group group, FieldExports.Field field, int size) {
        Latest known = latest.computeIfAbsent(field, unused -> new Latest());
        if (known.type == null || known.size != size) {
            known.size = size;
            known.type = of(group, field, size);
        }
        return known.type;
    }

    /** The size of the field's latest value, or 0 if none was read. */
    int sizeOf(FieldExports.Field field) {
        Latest known = latest.get(field);
        return known == null ? 0 : known.size;
    }

    /** {@code size} is that of a value, or 0 if there is none. */
    @Nullable
    FieldType of(FieldExports.Group group, FieldExports.Field field, int size) {
        TypeRecovery.Recovered recovered = recovery.of(group, field);
        if (recovered == null) {
            return null;
        } else if (recovered.isEnum()) {
            return enumeration(recovered.name(), recovered.width() > 0 ? recovered.width() : size);
        }
        // A bit field is declared as a byte.
        boolean flag = recovered.name().equals("uint8")
                && (size == 1 || (size == 0 && field.name().matches("b[A-Z].*")));
        return byName.computeIfAbsent(flag ? "bool" : recovered.name(), this::named);
    }

    private FieldType named(String name) {
        ValueType type = TypeNames.builtIn(name);
        if (type == null && StockClasses.hasType(name) && NativeSerializers.find(name) != null) {
            type = new ValueType.Stock(name);
        }
        return type == null ? new FieldType(name, null, null, false) : readable(type);
    }

    private FieldType enumeration(String declared, int width) {
        if (width < 1 || width > Long.SIZE) {
            return new FieldType(declared, null, null, false);
        }
        String name = Objects.requireNonNullElse(TypeNames.argument(TypeNames.ENUM_AS_BYTE, declared), declared);
        ValueType stock = StockClasses.of(profile.release()).define(name.replace("::Type", ""));
        return readable(new ValueType.EnumType(
                name, width, stock instanceof ValueType.EnumType known ? known.labels() : List.of()));
    }

    private FieldType readable(ValueType type) {
        return new FieldType(TypeNames.of(type), type, Codecs.of(type, profile), NativeSerializers.mayVary(type));
    }

    /** False only if the field cannot have a value of this size. It goes by the types whose size no game changes. */
    boolean admits(FieldExports.Group group, FieldExports.Field field, int size) {
        TypeRecovery.Recovered recovered = recovery.of(group, field);
        if (recovered == null) {
            return true;
        } else if (recovered.isEnum() || recovered.name().equals("uint8")) {
            return size <= Long.SIZE && (recovered.isEnum() || size <= Byte.SIZE);
        }
        FieldType known = byName.computeIfAbsent(recovered.name(), this::named);
        if (known.type instanceof ValueType.Int integer) {
            // Any unsigned integer can be the declared type of a bit field.
            return size == integer.width() || (size == 1 && !integer.signed());
        } else if (known.type instanceof ValueType.Real real) {
            return size == (real.isDouble() ? Double.SIZE : Float.SIZE);
        } else if (known.type instanceof ValueType.Reference) {
            return size % Byte.SIZE == 0;
        }
        return known.type instanceof ValueType.Bool ? size == 1 : !known.isArray() || size >= 2 * Byte.SIZE;
    }
}
