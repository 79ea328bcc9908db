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
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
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
        static final Typed UNKNOWN = new Typed(null, null, null, false);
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
    private final Map<String, MovementGuess> movements = new HashMap<>();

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
        types = new FieldTypes(recovery, profile);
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
        return export == null ? Typed.UNKNOWN : value(owner, export, entry.bits(), context, 0);
    }

    private Typed value(PossibleClasses owner, PossibleClasses.Export export, Bits bits, Context context, int depth) {
        String name = export.field().name();
        FieldTypes.FieldType type =
                depth > MAX_DEPTH ? null : types.ofValue(export.group(), export.field(), bits.length());
        if (type == null) {
            return new Typed(name, null, null, false);
        }
        Codec codec = type.codec();
        try {
            if (codec == null) {
                return new Typed(name, type.name(), array(owner, name, type, bits, context, depth), false);
            } else if (type.type() instanceof ValueType.MovementType) {
                if (!hasScale(owner)) {
                    return new Typed(name, type.name(), null, false);
                }
                Value.Move move = movementOf(export.group())
                        .read(
                                precision -> (Value.Move) NamedForm.readValue(bits, codec, encoding.moving(precision)),
                                Value.Move::movement,
                                context.spawn,
                                context.justSpawned);
                return new Typed(name, type.name(), move, true);
            }
            Value value = type.mayHoldTags() ? tags.read(bits, codec) : NamedForm.readValue(bits, codec, encoding);
            return new Typed(name, type.name(), value, false);
        } catch (WireException e) {
            return new Typed(name, type.name(), null, false);
        }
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
        return movements.computeIfAbsent(
                group.path(), unused -> MovementGuess.ofSizedValues(classes.isPawn(group) ? 100 : 1));
    }

    /**
     * Names and reads a list's values. One with no name stands under its handle, and one with no type stays as bits.
     *
     * @param array the name of the array that they are an element of, which an element that is no struct has too
     */
    private NamedForm.Members members(PossibleClasses owner, @Nullable String array, Context context, int depth) {
        return entry -> {
            PossibleClasses.Export export = owner.find(entry.handle(), recovery);
            Value value = export == null ? null : value(owner, export, entry.bits(), context, depth).value;
            String name = export == null ? "#" + entry.handle() : export.field().name();
            return new Struct.Part(
                    entry.handle(),
                    export != null && name.equals(array) && isElement(export) ? "" : name,
                    value != null ? value : new Value.Raw(entry.bits().copy()));
        };
    }

    /** An array's element is exported right after the array, under the same name. */
    private static boolean isElement(PossibleClasses.Export export) {
        FieldExports.Field before = export.group().fields().get(export.field().handle() - 1);
        return before != null && before.name().equals(export.field().name());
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
            return NamedForm.members(entries, members(PossibleClasses.only(group), null, context, 1));
        } catch (WireException e) {
            return null;
        }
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
