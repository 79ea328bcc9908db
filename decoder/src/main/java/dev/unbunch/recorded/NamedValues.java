package dev.unbunch.recorded;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.Vector;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.codec.Codec;
import dev.unbunch.codec.Codecs;
import dev.unbunch.codec.Encoding;
import dev.unbunch.layout.MovementGuess;
import dev.unbunch.profile.Profile;
import dev.unbunch.replay.FieldExports;
import dev.unbunch.schema.StockClasses;
import dev.unbunch.schema.TypeNames;
import dev.unbunch.schema.ValueType;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the values of a recording with no schema, by the types recovered from its exports. */
public final class NamedValues {

    /** The value is null if its type is not known, or does not end with its bits. */
    public record Typed(@Nullable String type, @Nullable Value value, boolean guessed) {
        public static final Typed UNKNOWN = new Typed(null, null, false);
    }

    /** What is known of the object that a value belongs to. Both are as for {@link MovementGuess#read}. */
    public record Context(@Nullable Vector spawn, boolean justSpawned) {}

    private static final int MAX_DEPTH = 8;

    final FieldExports exports;
    final TypeRecovery recovery;
    private final Profile profile;
    private final Encoding encoding;
    private final Map<ValueType, Optional<Codec>> codecs = new HashMap<>();
    private final Map<String, MovementGuess> movements = new HashMap<>();
    private final Map<FieldExports.Field, Boolean> functions = new HashMap<>();
    private final Map<FieldExports.Field, Optional<FieldExports.Group>> itemGroups = new HashMap<>();
    private final Map<String, Optional<ValueType>> builtIn = new HashMap<>();

    /** The size of each field's latest value, which is all that tells a bool from a byte or gives an enum's width. */
    private final Map<FieldExports.Field, Integer> sizes = new HashMap<>();

    private long unframed;

    public NamedValues(FieldExports exports, Profile profile) {
        this.exports = exports;
        this.profile = profile;
        encoding = Encoding.of(profile);
        recovery = new TypeRecovery(exports, profile.networkVersion());
    }

    public FieldExports exports() {
        return exports;
    }

    /** How many blocks held properties or RPCs that do not frame. */
    public long unframed() {
        return unframed;
    }

    public void noteUnframed() {
        unframed++;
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
                return new Typed(
                        recovered.name(),
                        NamedForm.readArray(entry.bits(), members(group, field.name(), context, depth + 1)),
                        false);
            } else if (item != null) {
                return new Typed(
                        recovered.name(),
                        fastArray(exports.properties(item.substring(1)), entry.bits(), context, depth),
                        false);
            }
            Codec codec = type == null
                    ? null
                    : codecs.computeIfAbsent(type, key -> Optional.ofNullable(Codecs.of(key, profile)))
                            .orElse(null);
            if (type == null || codec == null) {
                return new Typed(recovered.name(), null, false);
            } else if (type instanceof ValueType.MovementType) {
                Value.Move move = movementOf(group)
                        .read(
                                precision -> (Value.Move)
                                        NamedForm.readValue(entry.bits(), codec, encoding.moving(precision)),
                                Value.Move::movement,
                                context.spawn,
                                context.justSpawned);
                return new Typed(recovered.name(), move, true);
            }
            return new Typed(TypeNames.of(type), NamedForm.readValue(entry.bits(), codec, encoding), false);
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
            String name = Objects.requireNonNullElse(
                    TypeNames.argument(TypeNames.ENUM_AS_BYTE, recovered.name()), recovered.name());
            int width = recovered.width() > 0 ? recovered.width() : size;
            return width < 1 || width > Long.SIZE
                    ? null
                    : new ValueType.EnumType(name, width, name.equals("ENetRole") ? StockClasses.ROLES : List.of());
        } else if (recovered.name().equals("uint8")
                && (size == 1 || (size == 0 && field.name().matches("b[A-Z].*")))) {
            // A bit field is declared as a byte.
            return ValueType.BOOL;
        }
        return builtIn.computeIfAbsent(recovered.name(), name -> Optional.ofNullable(TypeNames.builtIn(name)))
                .orElse(null);
    }

    /**
     * Names and reads a group's values. One with no name stands under its handle, and one with no type stays as bits.
     *
     * @param array the name of the array that they are an element of, which an element that is no struct has too
     */
    private NamedForm.Members members(
            FieldExports.@Nullable Group group, @Nullable String array, Context context, int depth) {
        return entry -> {
            FieldExports.Field field = group == null ? null : group.fields().get(entry.handle());
            Value value = group == null ? null : value(group, entry, context, depth).value;
            String name = field == null ? "#" + entry.handle() : field.name();
            return new Struct.Part(
                    entry.handle(),
                    name.equals(array) && isElement(group, entry) ? "" : name,
                    value != null ? value : new Value.Raw(entry.bits().copy()));
        };
    }

    /** An array's element is exported right after the array, under the same name. */
    private static boolean isElement(FieldExports.@Nullable Group group, NamedForm.Entry entry) {
        FieldExports.Field before = group == null ? null : group.fields().get(entry.handle() - 1);
        return group != null
                && before != null
                && before.name()
                        .equals(requireNonNull(group.fields().get(entry.handle()))
                                .name());
    }

    /** A call's parameters, or null if they do not frame. */
    public @Nullable Value parameters(String function, Bits payload, Context context) {
        try {
            List<NamedForm.Entry> entries = NamedForm.readParameters(payload);
            FieldExports.Group group = exports.functions(function).stream()
                    .filter(candidate -> entries.stream()
                            .allMatch(entry -> candidate.fields().containsKey(entry.handle())))
                    .findFirst()
                    .orElse(null);
            return NamedForm.members(entries, members(group, null, context, 1));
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

    private Value fastArray(FieldExports.@Nullable Group item, Bits bits, Context context, int depth) {
        return NamedForm.readFastArray(bits, profile, members(item, null, context, depth + 1));
    }
}
