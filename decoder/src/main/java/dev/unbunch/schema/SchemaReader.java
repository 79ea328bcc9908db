package dev.unbunch.schema;

import dev.unbunch.actor.Rotator;
import dev.unbunch.json.JsonFileException;
import dev.unbunch.json.JsonValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a schema file. Any mistake is reported with its line. */
public final class SchemaReader {
    public static final int FORMAT = 1;

    private static final int MAX_DEPTH = 32;
    private static final Pattern FIXED = Pattern.compile("(.+)\\[(\\d{1,4})]");

    private final Map<String, JsonValue> enums;
    private final Map<String, JsonValue> structs;
    private final Map<String, JsonValue> definitions;
    private final Map<String, ClassSchema> classes = new LinkedHashMap<>();
    private final Map<String, ValueType.Struct> readStructs = new HashMap<>();

    /** How many values each struct has at all depths. Structs that hold one another could multiply without bound. */
    private final IdentityHashMap<ValueType, Long> sizes = new IdentityHashMap<>();

    private final Map<String, Integer> handlesTaken = new HashMap<>();
    private final Set<String> underway = new HashSet<>();

    private SchemaReader(Map<String, JsonValue> root) throws JsonFileException {
        enums = section(root, "enums");
        structs = section(root, "structs");
        definitions = section(root, "classes");
    }

    public static Schema read(byte[] file) throws JsonFileException {
        JsonValue root = JsonValue.parse(file);
        root.checkFormat(FORMAT);
        Map<String, JsonValue> members = root.members(List.of("format", "enums", "structs", "classes", "objects"));
        root.required("classes");
        SchemaReader reader = new SchemaReader(members);
        for (Map.Entry<String, JsonValue> definition : reader.definitions.entrySet()) {
            reader.readClass(definition.getKey(), definition.getValue());
        }
        Map<String, String> objects = new LinkedHashMap<>();
        for (Map.Entry<String, JsonValue> object : section(members, "objects").entrySet()) {
            objects.put(
                    object.getKey(),
                    reader.readClass(object.getValue().text().strip(), object.getValue())
                            .name());
        }
        return new Schema(reader.classes, objects);
    }

    private static Map<String, JsonValue> section(Map<String, JsonValue> root, String key) throws JsonFileException {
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
        } else if (!underway.add(name) || underway.size() > MAX_DEPTH) {
            throw mention.error("makes " + name + " its own ancestor, or gives it more than " + MAX_DEPTH);
        }
        Map<String, JsonValue> keys =
                definition.members(List.of("parent", "partial", "fields", "movement", "properties", "rpcs"));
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
                fields == null ? 0 : fields.integer(1, Schema.MAX_HANDLE));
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
            Map<String, JsonValue> keys = item.members(List.of("name", "type", "handle", "uncertain", "condition"));
            JsonValue handle = keys.get("handle");
            JsonValue condition = keys.get("condition");
            Member property = new Member(
                    name(item),
                    readType(item.required("type")),
                    condition == null
                            ? Member.Condition.NONE
                            : condition.oneOf(List.of(Member.Condition.values()), SchemaWriter::key),
                    handle == null ? 0 : handle.integer(1, Schema.MAX_HANDLE),
                    flag(keys.get("uncertain")));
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
        return type instanceof ValueType.FastArray || type instanceof ValueType.Stock ? 0 : 1;
    }

    private Rpc readRpc(JsonValue rpc) throws JsonFileException {
        Map<String, JsonValue> keys = rpc.members(List.of("name", "target", "reliable", "index", "parameters"));
        JsonValue target = keys.get("target");
        JsonValue index = keys.get("index");
        return new Rpc(
                name(rpc),
                target == null ? Rpc.Target.MULTICAST : target.oneOf(List.of(Rpc.Target.values()), SchemaWriter::key),
                flag(keys.get("reliable")),
                readMembers(items(keys.get("parameters"))),
                index == null ? Rpc.BY_ORDER : index.integer(0, Schema.MAX_HANDLE));
    }

    private List<Member> readMembers(List<JsonValue> items) throws JsonFileException {
        List<Member> members = new ArrayList<>();
        for (JsonValue item : items) {
            item.members(List.of("name", "type"));
            members.add(new Member(name(item), readType(item.required("type"))));
        }
        return members;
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

    private ValueType readType(JsonValue mention) throws JsonFileException {
        String name = mention.text().replaceAll("\\s", "");
        if (name.length() > 256) {
            throw mention.error("is longer than any type's name");
        }
        return readType(name, mention);
    }

    private ValueType readType(String name, JsonValue mention) throws JsonFileException {
        Matcher fixed = FIXED.matcher(name);
        String element = TypeNames.argument("TArray", name);
        String item = TypeNames.argument(TypeNames.FAST_ARRAY, name);
        String asByte = TypeNames.argument(TypeNames.ENUM_AS_BYTE, name);
        String bare = Objects.requireNonNullElse(asByte, name);
        JsonValue enumeration = enums.get(bare);
        if (fixed.matches() && Integer.parseInt(fixed.group(2)) > 0) {
            return checkSize(
                    ValueType.Struct.fixedArray(readType(fixed.group(1), mention), Integer.parseInt(fixed.group(2))),
                    mention);
        } else if (element != null) {
            return new ValueType.ArrayType(readType(element, mention));
        } else if (item != null) {
            if (!structs.containsKey(item)) {
                throw mention.error("needs a struct of this file as its item, not " + item);
            }
            return new ValueType.FastArray(readStruct(item, mention));
        } else if (enumeration != null) {
            return readEnum(bare, enumeration, asByte != null);
        } else if (name.equals(ValueType.Unknown.NAME)) {
            return new ValueType.Unknown(name);
        }
        ValueType builtIn = structs.containsKey(name) ? null : TypeNames.builtIn(name);
        if (builtIn == null && !structs.containsKey(name) && StockClasses.hasType(bare)) {
            return new ValueType.Stock(bare);
        }
        return builtIn != null ? builtIn : readStruct(name, mention);
    }

    private ValueType.Struct readStruct(String name, JsonValue mention) throws JsonFileException {
        JsonValue definition = structs.get(name);
        ValueType.Struct struct = readStructs.get(name);
        if (definition == null) {
            throw mention.error("names " + name + ", which is no built-in type, enum or struct; "
                    + TypeNames.plain().stream()
                            .filter(name::equalsIgnoreCase)
                            .findAny()
                            .map(close -> "did you mean " + close + "?")
                            .orElse("define it, or use \"unknown\""));
        } else if (struct == null) {
            if (!underway.add(name)
                    || underway.size() > MAX_DEPTH
                    || definition.items().isEmpty()) {
                throw mention.error("names " + name + ", which is empty, holds itself, or is nested more than "
                        + MAX_DEPTH + " deep");
            }
            struct = checkSize(new ValueType.Struct(name, readMembers(definition.items())), mention);
            underway.remove(name);
            readStructs.put(name, struct);
        }
        return struct;
    }

    private ValueType.Struct checkSize(ValueType.Struct struct, JsonValue mention) throws JsonFileException {
        long size = struct.members().stream()
                .mapToLong(member -> size(member.type()))
                .sum();
        if (size > Schema.MAX_HANDLE) {
            throw mention.error("has more than " + Schema.MAX_HANDLE + " values in all");
        }
        sizes.put(struct, size);
        return struct;
    }

    private long size(ValueType type) {
        return type instanceof ValueType.ArrayType array
                ? size(array.element())
                : sizes.getOrDefault(type instanceof ValueType.FastArray array ? array.item() : type, 1L);
    }

    private static ValueType readEnum(String name, JsonValue definition, boolean asByte) throws JsonFileException {
        Map<String, JsonValue> keys = definition.members(List.of("values", "bits"));
        List<String> labels = new ArrayList<>();
        for (JsonValue label : items(keys.get("values"))) {
            labels.add(label.text());
        }
        int width = labels.isEmpty() || keys.containsKey("bits")
                ? definition.required("bits").integer(1, 64)
                : 0;
        return new ValueType.EnumType(name, width, labels, asByte);
    }

    private static String name(JsonValue owner) throws JsonFileException {
        JsonValue name = owner.required("name");
        if (name.text().isBlank()) {
            throw name.error("is empty");
        }
        return name.text().strip();
    }

    private static List<JsonValue> items(@Nullable JsonValue list) throws JsonFileException {
        return list == null ? List.of() : list.items();
    }

    private static boolean flag(@Nullable JsonValue value) throws JsonFileException {
        return value != null && value.bool();
    }
}
