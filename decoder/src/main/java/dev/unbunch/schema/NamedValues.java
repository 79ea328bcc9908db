package dev.unbunch.schema;

import dev.unbunch.actor.Vector;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import dev.unbunch.replay.FieldExports;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads the values of a recording with no schema, by the types recovered from its exports. */
public final class NamedValues {

    /** A value as {@link PlainValues} gives it; null if its type is not known, or does not end with its bits. */
    public record Typed(@Nullable String type, @Nullable Object value, boolean guessed) {
        public static final Typed UNKNOWN = new Typed(null, null, false);
    }

    /** What is known of the object that a value belongs to. The last two are as for {@link MovementGuess#read}. */
    public record Context(PlainValues plain, @Nullable Vector spawn, boolean justSpawned) {}

    private static final int MAX_DEPTH = 8;

    final FieldExports exports;
    final TypeRecovery recovery;
    private final Profile profile;
    private final Map<String, MovementGuess> movements = new HashMap<>();
    private final Map<FieldExports.Field, Boolean> functions = new HashMap<>();
    private final Map<FieldExports.Field, Optional<FieldExports.Group>> itemGroups = new HashMap<>();
    private final Map<String, Optional<ValueType>> builtIn = new HashMap<>();

    /** The size of each field's latest value, which is all that tells a bool from a byte or gives an enum's width. */
    private final Map<FieldExports.Field, Integer> sizes = new HashMap<>();

    public NamedValues(FieldExports exports, Profile profile) {
        this.exports = exports;
        this.profile = profile;
        recovery = new TypeRecovery(exports, profile.networkVersion());
    }

    public Typed property(FieldExports.Group group, NamedForm.Entry entry, Context context) {
        return value(group, entry, context, 0);
    }

    private Typed value(FieldExports.Group group, NamedForm.Entry entry, Context context, int depth) {
        FieldExports.Field field = group.fields().get(entry.handle());
        if (field == null || depth > MAX_DEPTH) {
            return Typed.UNKNOWN;
        }
        sizes.put(field, entry.bits().length());
        TypeRecovery.Recovered recovered = recovery.of(group, field);
        if (recovered == null) {
            return Typed.UNKNOWN;
        }
        ValueType type = typeOf(recovered, field);
        String item = TypeNames.argument(TypeNames.FAST_ARRAY, recovered.name());
        try {
            if (recovered.name().equals(TypeRecovery.ARRAY)) {
                return new Typed(recovered.name(), array(group, field, entry.bits(), context, depth), false);
            } else if (item != null) {
                return new Typed(
                        recovered.name(),
                        fastArray(exports.properties(item.substring(1)), entry.bits(), context, depth),
                        false);
            } else if (type instanceof ValueType.MovementType) {
                Movement movement = movementOf(group)
                        .read(
                                precision -> (Movement) exactly(new ValueType.MovementType(precision), entry.bits()),
                                read -> read,
                                context.spawn,
                                context.justSpawned);
                return new Typed(recovered.name(), context.plain.of(type, movement), true);
            }
            return type == null
                    ? new Typed(recovered.name(), null, false)
                    : new Typed(TypeNames.of(type), context.plain.of(type, exactly(type, entry.bits())), false);
        } catch (WireException e) {
            return new Typed(recovered.name(), null, false);
        }
    }

    MovementGuess movementOf(FieldExports.Group group) {
        return movements.computeIfAbsent(group.path(), unused -> new MovementGuess());
    }

    /** The size of the field's latest value, or 0 if none was read. */
    int sizeOf(FieldExports.Field field) {
        return sizes.getOrDefault(field, 0);
    }

    /** Null for an array, and for a struct whose serializer is not known. */
    @Nullable
    ValueType typeOf(TypeRecovery.Recovered recovered, FieldExports.Field field) {
        int size = sizeOf(field);
        if (recovered.isEnum()) {
            String name =
                    Objects.requireNonNullElse(TypeNames.argument("TEnumAsByte", recovered.name()), recovered.name());
            int width = recovered.width() > 0 ? recovered.width() : size;
            return width < 1 || width > Long.SIZE
                    ? null
                    : new ValueType.EnumType(name, width, name.equals("ENetRole") ? StockActor.ROLES : List.of());
        } else if (recovered.name().equals("uint8")
                && (size == 1 || (size == 0 && field.name().matches("b[A-Z].*")))) {
            // A bit field is declared as a byte.
            return ValueType.BOOL;
        }
        return builtIn.computeIfAbsent(recovered.name(), name -> Optional.ofNullable(TypeNames.builtIn(name)))
                .orElse(null);
    }

    private Object exactly(ValueType type, Bits bits) {
        BitReader in = new BitReader(bits);
        Object value = type.read(in, "value", profile);
        requireEnd(in);
        return value;
    }

    private static void requireEnd(BitReader in) {
        if (in.hasRemaining()) {
            throw in.error(in.remaining() + " bits are left after the value");
        }
    }

    private Object array(FieldExports.Group group, FieldExports.Field field, Bits bits, Context context, int depth) {
        BitReader in = new BitReader(bits);
        NamedForm.Elements array = NamedForm.readArray(in);
        requireEnd(in);
        Map<Integer, Map<String, Object>> elements = new TreeMap<>();
        array.changed().forEach((index, entries) -> elements.put(index, members(group, entries, context, depth + 1)));
        return PlainValues.array(array.length(), elements, field.name());
    }

    /** The values by name. One with no name stands under its handle, and one with no type is shown in hex. */
    private Map<String, Object> members(
            FieldExports.@Nullable Group group, List<NamedForm.Entry> entries, Context context, int depth) {
        Map<String, Object> members = new LinkedHashMap<>();
        for (NamedForm.Entry entry : entries) {
            FieldExports.Field field = group == null ? null : group.fields().get(entry.handle());
            Object value = group == null ? null : value(group, entry, context, depth).value;
            String name = field == null ? "#" + entry.handle() : field.name();
            members.put(
                    members.containsKey(name) ? name + "#" + entry.handle() : name,
                    value != null ? value : "0x" + entry.bits().toHex());
        }
        return members;
    }

    /** A call's parameters, or null if they do not frame. The engine leaves out those that are zero. */
    public @Nullable Map<String, Object> parameters(String function, Bits payload, Context context) {
        BitReader in = new BitReader(payload);
        try {
            List<NamedForm.Entry> entries =
                    payload.isEmpty() || in.bit("checksum mode") ? List.of() : NamedForm.readList(in);
            requireEnd(in);
            FieldExports.Group group = exports.functions(function).stream()
                    .filter(candidate -> entries.stream()
                            .allMatch(entry -> candidate.fields().containsKey(entry.handle())))
                    .findFirst()
                    .orElse(null);
            return members(group, entries, context, 1);
        } catch (WireException e) {
            return null;
        }
    }

    /** Whether a field of a class's net cache is an RPC, and not a custom-delta property. */
    public boolean isFunction(FieldExports.Field field) {
        return functions.computeIfAbsent(field, unused -> FunctionFlags.recover(field) != null)
                || !exports.functions(field.name()).isEmpty();
    }

    /** A custom-delta property, which is read if it is a fast array. The engine does not record its items' struct. */
    public Typed customDelta(FieldExports.Field field, Bits payload, Context context) {
        FieldExports.Group item = itemGroups
                .computeIfAbsent(
                        field,
                        unused -> exports.all().stream()
                                .filter(group -> ExportChecksum.text(
                                                0, field.name() + TypeNames.FAST_ARRAY + "<F" + group.name() + ">1")
                                        == field.checksum())
                                .findAny())
                .orElse(null);
        try {
            return new Typed(TypeNames.FAST_ARRAY, fastArray(item, payload, context, 0), false);
        } catch (WireException e) {
            return Typed.UNKNOWN;
        }
    }

    /** Some arrays start each item with the checksum-mode bit, and nothing says which. */
    private Object fastArray(FieldExports.@Nullable Group item, Bits bits, Context context, int depth) {
        try {
            return fastArray(item, bits, context, depth, !profile.has(Gate.FAST_ARRAY_DELTA_BIT));
        } catch (WireException e) {
            return fastArray(item, bits, context, depth, true);
        }
    }

    private Object fastArray(
            FieldExports.@Nullable Group item, Bits bits, Context context, int depth, boolean modeBit) {
        BitReader in = new BitReader(bits);
        FastArrayDelta.Header header = FastArrayDelta.Header.read(in, profile);
        Map<Integer, Map<String, Object>> changed = new LinkedHashMap<>();
        NamedForm.readItems(in, header, modeBit)
                .forEach((id, entries) -> changed.put(id, members(item, entries, context, depth + 1)));
        requireEnd(in);
        return PlainValues.fastArray(header.arrayKey(), header.baseKey(), header.deleted(), changed);
    }
}
