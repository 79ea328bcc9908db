package dev.unbunch.recorded;

import dev.unbunch.actor.GuidCache;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.codec.Codec;
import dev.unbunch.codec.Encoding;
import dev.unbunch.layout.MovementGuess;
import dev.unbunch.profile.Profile;
import dev.unbunch.replay.FieldExports;
import dev.unbunch.schema.StockClasses;
import dev.unbunch.schema.TypeNames;
import dev.unbunch.schema.ValueType;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the values of a recording with no schema, by the types recovered from its exports. */
public final class NamedValues {

    /** The value is null if its type is not known, or does not end with its bits. */
    public record Typed(
            @Nullable String name,
            @Nullable String type,
            @Nullable Value value,
            boolean guessed) {
        public static final Typed UNKNOWN = new Typed(null, null, null, false);
    }

    /** What is known of the object that a value belongs to. Both are as for {@link MovementGuess#read}. */
    public record Context(@Nullable Vector spawn, boolean justSpawned) {}

    private static final int MAX_DEPTH = 8;

    final FieldExports exports;
    final TypeRecovery recovery;
    final FieldTypes types;
    private final RecordedClasses classes;
    private final RecordedTags tags;
    private final Profile profile;
    private final Encoding encoding;
    private final IdentityHashMap<FieldExports.Group, MovementGuess> movements = new IdentityHashMap<>();

    private final IdentityHashMap<FieldExports.Field, Boolean> functions = new IdentityHashMap<>();
    private final IdentityHashMap<FieldExports.Field, Optional<FieldExports.Group>> itemGroups =
            new IdentityHashMap<>();
    private long unframed;

    /** {@code objects} are the connection's exports, by which some values name their own type. */
    public NamedValues(FieldExports exports, Profile profile, GuidCache objects) {
        this.exports = exports;
        this.profile = profile;
        encoding = Encoding.of(profile).with(objects);
        recovery = new TypeRecovery(exports, profile);
        types = new FieldTypes(exports, recovery, profile);
        classes = new RecordedClasses(exports, recovery, types, StockClasses.of(profile.release()));
        tags = new RecordedTags(exports, encoding);
    }

    public RecordedClasses classes() {
        return classes;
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

    public Typed property(PossibleClasses owner, NamedForm.Entry entry, Context context) {
        PossibleClasses.Export export = owner.find(entry.handle(), recovery);
        if (export == null) {
            return Typed.UNKNOWN;
        }
        FieldTypes.FieldType type = typeOf(export, entry.bits());
        if (type == null) {
            return new Typed(export.field().name(), null, null, false);
        }
        Value value = value(owner, export, type, entry.bits(), context, 0);
        return new Typed(export.field().name(), type.name(), value, value instanceof Value.Move);
    }

    /** The {@link NamedForm#unreadBits} of a property's value, or -1 if it has none. It is made only if its bits can be wrong. */
    public int unreadBits(PossibleClasses owner, NamedForm.Entry entry, Context context) {
        PossibleClasses.Export export = owner.find(entry.handle(), recovery);
        FieldTypes.FieldType type = export == null ? null : typeOf(export, entry.bits());
        if (export == null || type == null) {
            return -1;
        } else if (type.plainWidth() == entry.bits().length()) {
            return 0;
        }
        Value value = value(owner, export, type, entry.bits(), context, 0);
        return value == null ? -1 : NamedForm.unreadBits(value);
    }

    private FieldTypes.@Nullable FieldType typeOf(PossibleClasses.Export export, Bits bits) {
        return types.ofValue(export.group(), export.field(), bits.length());
    }

    /** Null if the bits are no value of the type. */
    private @Nullable Value value(
            PossibleClasses owner,
            PossibleClasses.Export export,
            FieldTypes.FieldType type,
            Bits bits,
            Context context,
            int depth) {
        Codec codec = type.codec();
        try {
            if (codec == null) {
                return array(owner, export.field().name(), type, bits, context, depth);
            } else if (type.type() instanceof ValueType.MovementType) {
                return hasScale(owner) ? move(export.group(), codec, bits, context) : null;
            }
            return type.mayHoldTags() ? tags.read(bits, codec) : NamedForm.readValue(bits, codec, encoding);
        } catch (WireException e) {
            return null;
        }
    }

    private Value.Move move(FieldExports.Group group, Codec codec, Bits bits, Context context) {
        return movementOf(group)
                .read(
                        precision -> (Value.Move) NamedForm.readValue(bits, codec, encoding.moving(precision)),
                        Value.Move::movement,
                        context.spawn,
                        context.justSpawned);
    }

    /** Null if the type is no kind of array. */
    private @Nullable Value array(
            PossibleClasses owner, String name, FieldTypes.FieldType type, Bits bits, Context context, int depth) {
        if (type.isArray()) {
            return NamedForm.readArray(bits, members(owner, name, context, depth + 1));
        }
        String item = TypeNames.argument(TypeNames.FAST_ARRAY, type.name());
        return item == null
                ? null
                : NamedForm.readFastArray(bits, profile)
                        .read(members(
                                PossibleClasses.only(exports.properties(item.substring(1))), null, context, depth + 1));
    }

    /** A placed actor has no spawn to show its scale. Only spawned actors of the same class can. */
    private boolean hasScale(PossibleClasses owner) {
        return owner.sent
                || (owner.groups.size() == 1 && movementOf(owner.groups.get(0)).settled() != null);
    }

    MovementGuess movementOf(FieldExports.Group group) {
        MovementGuess guess = movements.get(group);
        if (guess == null) {
            guess = MovementGuess.ofSizedValues(classes.isPawn(group) ? 100 : 1);
            movements.put(group, guess);
        }
        return guess;
    }

    /**
     * Names and reads a list's values. One with no name stands under its handle, and one with no type stays as bits.
     *
     * @param array the name of the array that they are an element of, which an element that is no struct has too
     */
    private NamedForm.Members members(PossibleClasses owner, @Nullable String array, Context context, int depth) {
        return entry -> {
            PossibleClasses.Export export = owner.find(entry.handle(), recovery);
            FieldTypes.FieldType type = export == null || depth > MAX_DEPTH ? null : typeOf(export, entry.bits());
            Value value =
                    export == null || type == null ? null : value(owner, export, type, entry.bits(), context, depth);
            String name = export == null ? "#" + entry.handle() : export.field().name();
            return new Struct.Part(
                    entry.handle(),
                    export != null && name.equals(array) && isElement(export) ? "" : name,
                    value != null ? value : new Value.Raw(entry.bits().copy()));
        };
    }

    /** An array's element is exported right after the array, under the same name. */
    private static boolean isElement(PossibleClasses.Export export) {
        FieldExports.Field before = export.group().field(export.field().handle() - 1);
        return before != null && before.name().equals(export.field().name());
    }

    /** A call's parameters, or null if they do not frame. */
    public @Nullable Value parameters(String function, Bits payload, Context context) {
        try {
            List<NamedForm.Entry> entries = NamedForm.readParameters(payload);
            PossibleClasses owner = PossibleClasses.only(firstWithAll(exports.functions(function), entries));
            return NamedForm.members(entries, members(owner, null, context, 1));
        } catch (WireException e) {
            return null;
        }
    }

    private static FieldExports.@Nullable Group firstWithAll(
            List<FieldExports.Group> groups, List<NamedForm.Entry> entries) {
        for (FieldExports.Group group : groups) {
            int exported = 0;
            while (exported < entries.size()
                    && group.field(entries.get(exported).handle()) != null) {
                exported++;
            }
            if (exported == entries.size()) {
                return group;
            }
        }
        return null;
    }

    /** Whether a field of a class's net cache is an RPC, and not a custom-delta property. */
    public boolean isFunction(FieldExports.Field field) {
        return !exports.functions(field.name()).isEmpty()
                || functions.computeIfAbsent(field, unused -> FunctionFlags.recover(field) != null);
    }

    /** A custom-delta property, which is read if it is a fast array. */
    public Typed customDelta(PossibleClasses owner, FieldExports.Field field, Bits payload, Context context) {
        try {
            Optional<FieldExports.Group> stated = itemGroups.computeIfAbsent(field, this::statedItem);
            NamedForm.FastArray array =
                    NamedForm.readFastArray(payload, profile, handle -> stated.isPresent() || owner.mayExport(handle));
            PossibleClasses item = stated.map(PossibleClasses::only)
                    .orElseGet(() -> array.wholeItems() ? itemStructs(field, array) : owner);
            return new Typed(field.name(), TypeNames.FAST_ARRAY, array.read(members(item, null, context, 1)), false);
        } catch (WireException e) {
            return new Typed(field.name(), null, null, false);
        }
    }

    private PossibleClasses itemStructs(FieldExports.Field field, NamedForm.FastArray array) {
        List<NamedForm.Entry> members = new ArrayList<>();
        array.update().changed().values().forEach(item -> members.addAll(NamedForm.FastArray.entries(item)));
        return classes.ofItems(field, members);
    }

    /** Only a recording of unbunch says which struct a fast array's items are. */
    private Optional<FieldExports.Group> statedItem(FieldExports.Field array) {
        int beforeItem = ExportChecksum.text(0, array.name() + TypeNames.FAST_ARRAY + "<F");
        return exports.all().stream()
                .filter(group ->
                        ExportChecksum.text(ExportChecksum.text(beforeItem, group.name()), ">1") == array.checksum())
                .findAny();
    }
}
