package dev.unbunch.recorded;

import dev.unbunch.codec.Slot;
import dev.unbunch.layout.Linker;
import dev.unbunch.profile.Profile;
import dev.unbunch.replay.FieldExports;
import dev.unbunch.schema.ClassSchema;
import dev.unbunch.schema.Member;
import dev.unbunch.schema.Rpc;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.StockClasses;
import dev.unbunch.schema.TagNames;
import dev.unbunch.schema.TypeNames;
import dev.unbunch.schema.ValueType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Makes a schema for live captures from the exports of a recording that has been read. */
public final class SchemaLearner {
    private static final ValueType UNKNOWN = new ValueType.Unknown(ValueType.Unknown.NAME);

    /** An array takes one handle on the wire, and at least this many in a recording: itself, its element and its end. */
    private static final int ARRAY_SLOTS = 3;

    /** No array is sent in fewer bits: its length and its end. */
    private static final int MIN_ARRAY_BITS = 16;

    private final NamedValues values;
    private final boolean complete;

    /** The stock properties that any class exported. They begin every actor class, and fill its gaps. */
    private final NavigableMap<Integer, FieldExports.Field> actorFields = new TreeMap<>();

    private SchemaLearner(NamedValues values, boolean complete) {
        this.values = values;
        this.complete = complete;
    }

    /** {@code complete} holds for the recordings of unbunch, which export every field and number RPCs as the wire does. */
    public static Schema learn(NamedValues values, boolean complete) {
        SchemaLearner learner = new SchemaLearner(values, complete);
        List<FieldExports.Group> groups = values.exports.all().stream()
                .filter(group -> group.path().startsWith("/")
                        && !group.path().contains(":")
                        && !group.path().endsWith(FieldExports.NET_CACHE))
                .filter(group -> group.slots() <= Schema.MAX_HANDLE
                        && (!complete || values.exports.netCache(group.name()) != null))
                .sorted(Comparator.comparing(FieldExports.Group::name))
                .toList();
        groups.stream().filter(SchemaLearner::isActor).forEach(learner::noteActorFields);
        List<ClassSchema> classes = new ArrayList<>();
        if (!complete && !learner.actorFields.isEmpty()) {
            classes.add(learner.learn(new FieldExports.Group(
                    StockClasses.ACTOR, learner.actorFields.lastKey() + 2, learner.actorFields)));
        }
        groups.forEach(group -> classes.add(learner.learn(group)));
        return Schema.of(classes);
    }

    private static boolean isActor(FieldExports.Group group) {
        return group.fields().values().stream().anyMatch(field -> field.name().equals("RemoteRole"));
    }

    private void noteActorFields(FieldExports.Group group) {
        List<Slot> stock = new Linker(Schema.EMPTY, Profile.stock(Profile.NEWEST_NETWORK_VERSION))
                .link(StockClasses.newest().actor())
                .handles();
        group.fields().headMap(stock.size()).forEach((handle, field) -> {
            if (stock.stream().anyMatch(member -> ("." + member.name()).endsWith("." + field.name()))) {
                actorFields.putIfAbsent(handle, field);
            }
        });
    }

    private ClassSchema learn(FieldExports.Group exported) {
        NavigableMap<Integer, FieldExports.Field> fields = new TreeMap<>(isActor(exported) ? actorFields : Map.of());
        fields.putAll(exported.fields());
        FieldExports.Group group = new FieldExports.Group(exported.path(), exported.slots(), fields);
        FieldExports.Group cache = values.exports.netCache(group.name());
        List<Rpc> rpcs = new ArrayList<>();
        for (FieldExports.Field field :
                cache == null ? List.<FieldExports.Field>of() : cache.fields().values()) {
            if (values.isFunction(field)) {
                rpcs.add(rpc(group.name(), field));
            }
        }
        int stockSlots = isActor(group) && !actorFields.isEmpty() ? actorFields.lastKey() : 0;
        return new ClassSchema(
                group.name(),
                null,
                members(group, stockSlots),
                rpcs,
                values.movementOf(exported).settled(),
                !complete,
                complete && cache != null ? Math.min(cache.slots(), Schema.MAX_HANDLE) : 0);
    }

    private Rpc rpc(String className, FieldExports.Field field) {
        List<FieldExports.Group> groups = values.exports.functions(field.name());
        FieldExports.Group group = groups.stream()
                .filter(one -> one.name().startsWith(className + ":"))
                .findFirst()
                .orElse(groups.isEmpty() ? null : groups.get(0));
        List<Member> found = group == null ? List.of() : members(group, 0);
        // A struct's members are flattened here, but share one presence bit on the wire.
        boolean whole = group == null
                || (group.fields().size() >= group.slots() - 1
                        && group.fields().values().stream().allMatch(parameter -> seedOf(group, parameter) == 0));
        List<Member> parameters = found.stream()
                .map(member -> new Member(member.name(), whole ? member.type() : UNKNOWN))
                .toList();
        Rpc flags = Objects.requireNonNullElse(
                FunctionFlags.recover(field), new Rpc(field.name(), Rpc.Target.MULTICAST, false, List.of()));
        return new Rpc(
                field.name(), flags.target(), flags.reliable(), parameters, complete ? field.handle() : Rpc.BY_ORDER);
    }

    /** Numbers the fields as the wire does. Once an array may have hidden among them, the later handles are uncertain. */
    private List<Member> members(FieldExports.Group group, int stockSlots) {
        List<Member> members = new ArrayList<>();
        int handle = 0;
        int slot = 0;
        boolean uncertain = false;
        for (FieldExports.Field field : group.fields()
                .headMap(Math.min(group.slots(), Schema.MAX_HANDLE))
                .values()) {
            if (field.handle() < slot) {
                continue;
            }
            uncertain |= field.handle() - slot >= ARRAY_SLOTS && field.handle() > stockSlots;
            handle += field.handle() - slot + 1;
            slot = field.handle() + 1;
            TypeRecovery.Recovered recovered = values.recovery.of(group, field);
            ValueType type = typeOf(group, field);
            boolean array = recovered != null && recovered.name().equals(TypeRecovery.ARRAY);
            FieldExports.Field element = group.fields().get(slot);
            boolean simple = array && element != null && seedOf(group, element) == field.checksum();
            members.add(new Member(
                    field.name(),
                    simple && element != null ? new ValueType.ArrayType(typeOf(group, element)) : type,
                    Member.Condition.NONE,
                    handle,
                    uncertain));
            if (array) {
                slot = simple ? slot + 2 : afterElements(group, slot);
            }
            uncertain |= (array && !simple) || (recovered == null && values.types.sizeOf(field) >= MIN_ARRAY_BITS);
        }
        return members;
    }

    /** A struct element's members are not of the top level. The next field that is known to be ends the array. */
    private int afterElements(FieldExports.Group group, int first) {
        return group.fields().tailMap(first).values().stream()
                .filter(field -> seedOf(group, field) == 0)
                .mapToInt(FieldExports.Field::handle)
                .findFirst()
                .orElse(group.slots());
    }

    /** -1 if it is not known. */
    private int seedOf(FieldExports.Group group, FieldExports.Field field) {
        TypeRecovery.Recovered recovered = values.recovery.of(group, field);
        return recovered == null ? -1 : recovered.seed();
    }

    private ValueType typeOf(FieldExports.Group group, FieldExports.Field field) {
        TypeRecovery.Recovered recovered = values.recovery.of(group, field);
        String item = recovered == null ? null : TypeNames.argument(TypeNames.FAST_ARRAY, recovered.name());
        FieldExports.Group members = item == null ? null : values.exports.properties(item.substring(1));
        if (item != null && members != null && !members.fields().isEmpty() && !members.equals(group)) {
            return new ValueType.FastArray(new ValueType.Struct(
                    item,
                    members.fields().values().stream()
                            .map(member -> new Member(member.name(), plainType(members, member)))
                            .toList()));
        }
        return plainType(group, field);
    }

    private ValueType plainType(FieldExports.Group group, FieldExports.Field field) {
        FieldTypes.FieldType known = values.types.of(group, field, values.types.sizeOf(field));
        return known == null ? UNKNOWN : Objects.requireNonNullElse(known.type(), UNKNOWN);
    }

    /** A recording exports a slot for every tag of the build, and the name of each tag that it uses. */
    public static TagNames learnTags(FieldExports exports) {
        FieldExports.Group tags = exports.properties(RecordedTags.GROUP);
        if (tags == null || tags.slots() < 1 || tags.slots() > TagNames.MAX_COUNT) {
            return TagNames.NONE;
        }
        Map<Integer, String> names = new TreeMap<>();
        Set<String> seen = new HashSet<>();
        for (FieldExports.Field tag : tags.fields().subMap(0, tags.slots()).values()) {
            if (seen.add(tag.name())) {
                names.put(tag.handle(), tag.name());
            }
        }
        return new TagNames(tags.slots(), names);
    }
}
