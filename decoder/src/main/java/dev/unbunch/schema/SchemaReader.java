package dev.unbunch.schema;

import dev.unbunch.actor.Rotator;
import dev.unbunch.api.Internal;
import dev.unbunch.json.JsonFileException;
import dev.unbunch.json.JsonValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads a schema file. Any mistake is reported with its line. */
public final class SchemaReader {
    public static final int FORMAT = 2;

    /** How many of a class's ancestors the file may define. */
    @Internal
    public static final int MAX_ANCESTORS = 32;

    private static final List<String> KEYS = List.of(
            "format", "imported", "enums", "structs", "serializers", "classes", "objects", "maps", "tags", "moves");

    /** A schema that is laid over an import, and the types in it that replace the project's. */
    @Internal
    public record Overlay(Schema schema, Map<String, ValueType> types) {
        public static final Overlay NONE = new Overlay(Schema.EMPTY, Map.of());
    }

    private final Map<String, JsonValue> root;
    private final TypeReader types;
    private final Map<String, JsonValue> definitions;
    private final Map<String, ClassSchema> classes = new LinkedHashMap<>();
    private final Map<String, Integer> handlesTaken = new HashMap<>();
    private final Set<String> underway = new HashSet<>();

    private SchemaReader(JsonValue file) throws JsonFileException {
        file.checkFormat(FORMAT);
        root = file.members(KEYS);
        types = new TypeReader(root);
        definitions = section(root, "classes");
    }

    public static Schema read(byte[] file) throws JsonFileException {
        JsonValue root = JsonValue.parse(file);
        SchemaReader reader = new SchemaReader(root);
        if (!reader.root.containsKey("moves")) {
            root.required("classes");
        }
        return reader.readSchema();
    }

    /** Unlike a schema, it need have no classes. */
    @Internal
    public static Overlay readOverlay(byte[] file) throws JsonFileException {
        SchemaReader reader = new SchemaReader(JsonValue.parse(file));
        return new Overlay(reader.readSchema(), reader.types.defined());
    }

    private Schema readSchema() throws JsonFileException {
        for (Map.Entry<String, JsonValue> definition : definitions.entrySet()) {
            readClass(definition.getKey(), definition.getValue());
        }
        Map<String, String> objects = new LinkedHashMap<>();
        for (Map.Entry<String, JsonValue> object : section(root, "objects").entrySet()) {
            objects.put(
                    object.getKey(),
                    readClass(object.getValue().text().strip(), object.getValue())
                            .name());
        }
        Map<String, JsonValue> placed = section(root, "maps");
        Map<String, Map<String, String>> maps = new LinkedHashMap<>();
        for (String map : placed.keySet()) {
            maps.put(map, classNames(placed, map));
        }
        JsonValue tags = root.get("tags");
        return new Schema(
                classes,
                objects,
                maps,
                tags == null ? TagNames.NONE : readTags(tags),
                flag(root.get("imported")),
                readMoves());
    }

    private Map<String, MoveRole> readMoves() throws JsonFileException {
        Map<String, MoveRole> roles = new LinkedHashMap<>();
        for (Map.Entry<String, JsonValue> rpc : section(root, "moves").entrySet()) {
            Map<String, JsonValue> keys = rpc.getValue().members(List.of("kind", "time", "location"));
            JsonValue time = keys.get("time");
            JsonValue location = keys.get("location");
            roles.put(
                    rpc.getKey().strip(),
                    new MoveRole(
                            rpc.getValue().required("kind").oneOf(List.of(MoveRole.Kind.values()), String::valueOf),
                            time == null ? null : time.text().strip(),
                            location == null ? null : location.text().strip()));
        }
        return roles;
    }

    /** The classes need not be defined, since most of the engine's replicate nothing of their own. */
    private static Map<String, String> classNames(Map<String, JsonValue> owner, String key) throws JsonFileException {
        Map<String, String> names = new LinkedHashMap<>();
        for (Map.Entry<String, JsonValue> object : section(owner, key).entrySet()) {
            names.put(object.getKey(), object.getValue().text().strip());
        }
        return names;
    }

    private static TagNames readTags(JsonValue tags) throws JsonFileException {
        Map<String, JsonValue> keys = tags.members(List.of("count", "indexes"));
        int count = tags.required("count").integer(1, TagNames.MAX_COUNT);
        Map<Integer, String> names = new TreeMap<>();
        for (Map.Entry<String, JsonValue> tag : section(keys, "indexes").entrySet()) {
            if (names.put(tag.getValue().integer(0, count - 1), tag.getKey()) != null) {
                throw tag.getValue().error("has the index of another tag");
            }
        }
        return new TagNames(count, names);
    }

    static Map<String, JsonValue> section(Map<String, JsonValue> root, String key) throws JsonFileException {
        JsonValue section = root.get(key);
        return section == null ? Map.of() : section.members();
    }

    private ClassSchema readClass(String name, JsonValue mention) throws JsonFileException {
        ClassSchema known = classes.get(name);
        JsonValue definition = definitions.get(name);
        if (known != null) {
            return known;
        } else if (definition == null) {
            // It stays out of this schema, so the linker takes the one of the session's release.
            ClassSchema stock = StockClasses.newest().find(name);
            if (stock == null) {
                throw mention.error("names the class " + name
                        + ", which is not defined here; 'unbunch schema show stock' lists the engine's own");
            }
            return stock;
        } else if (!underway.add(name) || underway.size() > MAX_ANCESTORS) {
            throw mention.error("makes " + name + " its own ancestor, or gives it more than " + MAX_ANCESTORS);
        }
        Map<String, JsonValue> keys = definition.members(
                List.of("parent", "partial", "uncertain", "fields", "movement", "properties", "rpcs", "subobjects"));
        JsonValue parentName = keys.get("parent");
        ClassSchema parent =
                parentName == null ? null : readClass(parentName.text().strip(), parentName);
        List<Rpc> rpcs = new ArrayList<>();
        for (JsonValue rpc : items(keys.get("rpcs"))) {
            rpcs.add(readRpc(rpc));
        }
        JsonValue movement = keys.get("movement");
        JsonValue fields = keys.get("fields");
        ClassSchema type = new ClassSchema(
                name,
                parent,
                readProperties(name, items(keys.get("properties")), parent),
                rpcs,
                movement == null ? null : readMovement(movement),
                flag(keys.get("partial")),
                fields == null ? 0 : fields.integer(1, Schema.MAX_HANDLE),
                classNames(keys, "subobjects"),
                flag(keys.get("uncertain")));
        if (fields != null && rpcs.stream().anyMatch(rpc -> rpc.index() >= type.fieldCount())) {
            throw fields.error("is " + type.fieldCount() + ", but an RPC has that index or a higher one");
        }
        underway.remove(name);
        classes.put(name, type);
        return type;
    }

    /** It refuses a handle only if no release allows it. The linker checks the rest. */
    private List<Member> readProperties(String className, List<JsonValue> items, @Nullable ClassSchema parent)
            throws JsonFileException {
        int taken = parent == null ? 0 : handlesTaken.getOrDefault(parent.name(), 0);
        List<Member> properties = new ArrayList<>();
        for (JsonValue item : items) {
            Map<String, JsonValue> keys =
                    item.members(List.of("name", "type", "handle", "uncertain", "condition", "shares_byte"));
            JsonValue handle = keys.get("handle");
            JsonValue condition = keys.get("condition");
            Member property = new Member(
                    name(item),
                    types.read(item.required("type")),
                    condition == null
                            ? Member.Condition.NONE
                            : condition.oneOf(List.of(Member.Condition.values()), SchemaWriter::key),
                    handle == null ? 0 : handle.integer(1, Schema.MAX_HANDLE),
                    flag(keys.get("uncertain")),
                    flag(keys.get("shares_byte")));
            if (handle != null && property.handle() <= taken) {
                throw handle.error(
                        "is " + property.handle() + ", but the properties before it take the handles up to " + taken);
            }
            taken = Math.max(taken, property.handle() - 1) + fewestHandles(property.type());
            if (taken > Schema.MAX_HANDLE) {
                throw item.error("brings its class to more than " + Schema.MAX_HANDLE + " handles");
            }
            properties.add(property);
        }
        handlesTaken.put(className, taken);
        return properties;
    }

    /** Before 4.23 a fast array takes no handle, and a stock struct may take none. */
    private static int fewestHandles(ValueType type) {
        if (type instanceof ValueType.Struct struct) {
            return struct.members().stream()
                    .mapToInt(member -> fewestHandles(member.type()))
                    .sum();
        }
        boolean mayTakeNone = type instanceof ValueType.FastArray
                || type instanceof ValueType.CustomDelta
                || type instanceof ValueType.Stock;
        return mayTakeNone ? 0 : 1;
    }

    private Rpc readRpc(JsonValue rpc) throws JsonFileException {
        Map<String, JsonValue> keys = rpc.members(List.of("name", "target", "reliable", "index", "parameters"));
        JsonValue target = keys.get("target");
        JsonValue index = keys.get("index");
        return new Rpc(
                name(rpc),
                target == null ? Rpc.Target.MULTICAST : target.oneOf(List.of(Rpc.Target.values()), SchemaWriter::key),
                flag(keys.get("reliable")),
                types.readMembers(items(keys.get("parameters"))),
                index == null ? Rpc.BY_ORDER : index.integer(0, Schema.MAX_HANDLE));
    }

    private static Movement.Precision readMovement(JsonValue movement) throws JsonFileException {
        Map<String, JsonValue> keys = movement.members(List.of("location_scale", "velocity_scale", "rotation"));
        List<Integer> scales = List.of(1, 10, 100);
        JsonValue velocity = keys.get("velocity_scale");
        JsonValue rotation = keys.get("rotation");
        return new Movement.Precision(
                movement.required("location_scale").oneOf(scales, String::valueOf),
                velocity == null ? 1 : velocity.oneOf(scales, String::valueOf),
                rotation == null
                        ? Rotator.BYTE
                        : rotation.oneOf(List.of(Rotator.BYTE, Rotator.SHORT), SchemaWriter::rotation));
    }

    static String name(JsonValue owner) throws JsonFileException {
        JsonValue name = owner.required("name");
        if (name.text().isBlank()) {
            throw name.error("is empty");
        }
        return name.text().strip();
    }

    static List<JsonValue> items(@Nullable JsonValue list) throws JsonFileException {
        return list == null ? List.of() : list.items();
    }

    private static boolean flag(@Nullable JsonValue value) throws JsonFileException {
        return value != null && value.bool();
    }
}
