package dev.unbunch.schema;

import dev.unbunch.json.JsonFileException;
import dev.unbunch.json.JsonValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the types that a schema file names, with the enums and structs that it defines. */
final class TypeReader {
    private static final int MAX_DEPTH = 32;
    private static final int MAX_NAME = 512;
    private static final Pattern FIXED = Pattern.compile("(.+)\\[(\\d{1,4})]");
    private static final Pattern WITH_HANDLES = Pattern.compile("(.+),(\\d{1,3})");

    private final Map<String, JsonValue> enums;
    private final Map<String, JsonValue> structs;
    private final Map<String, JsonValue> serializers;
    private final Map<String, ValueType.Struct> readStructs = new HashMap<>();

    /** How many values each struct has at all depths. Structs that hold one another could multiply without bound. */
    private final IdentityHashMap<ValueType, Long> sizes = new IdentityHashMap<>();

    private final Set<String> underway = new HashSet<>();

    TypeReader(Map<String, JsonValue> root) throws JsonFileException {
        enums = SchemaReader.section(root, "enums");
        structs = SchemaReader.section(root, "structs");
        serializers = SchemaReader.section(root, "serializers");
    }

    /** Every type that the file defines, whether or not a class uses it. */
    Map<String, ValueType> defined() throws JsonFileException {
        Map<String, ValueType> types = new HashMap<>();
        for (Map<String, JsonValue> section : List.of(enums, structs, serializers)) {
            for (Map.Entry<String, JsonValue> definition : section.entrySet()) {
                types.put(definition.getKey(), read(definition.getKey(), definition.getValue()));
            }
        }
        return types;
    }

    List<Member> readMembers(List<JsonValue> items) throws JsonFileException {
        List<Member> members = new ArrayList<>();
        for (JsonValue item : items) {
            item.members(List.of("name", "type"));
            members.add(new Member(SchemaReader.name(item), read(item.required("type"))));
        }
        return members;
    }

    ValueType read(JsonValue mention) throws JsonFileException {
        return read(mention.text().replaceAll("\\s", ""), mention);
    }

    private ValueType read(String name, JsonValue mention) throws JsonFileException {
        if (name.length() > MAX_NAME) {
            throw mention.error("is longer than any type's name");
        }
        Matcher fixed = FIXED.matcher(name);
        String element = TypeNames.argument("TArray", name);
        String asByte = TypeNames.argument(TypeNames.ENUM_AS_BYTE, name);
        String bare = Objects.requireNonNullElse(asByte, name);
        JsonValue enumeration = enums.get(bare);
        if (fixed.matches() && Integer.parseInt(fixed.group(2)) > 0) {
            return checkSize(
                    ValueType.Struct.fixedArray(read(fixed.group(1), mention), Integer.parseInt(fixed.group(2))),
                    mention);
        } else if (element != null) {
            return new ValueType.ArrayType(read(element, mention));
        } else if (enumeration != null) {
            return readEnum(bare, enumeration, asByte != null);
        } else if (serializers.containsKey(name)) {
            ValueType.Struct content = readStruct(name, mention);
            ValueType own = new ValueType.Serialized(name, content.members());
            sizes.put(own, size(content));
            return own;
        }
        ValueType special = readOwnNotation(name, mention);
        if (special != null) {
            return special;
        }
        ValueType builtIn = structs.containsKey(name) ? null : TypeNames.builtIn(name);
        if (builtIn == null && !structs.containsKey(name) && StockClasses.hasType(bare)) {
            return new ValueType.Stock(bare);
        }
        return builtIn != null ? builtIn : readStruct(name, mention);
    }

    /** The names that are unbunch's own and not C++. Null for any other. */
    private @Nullable ValueType readOwnNotation(String name, JsonValue mention) throws JsonFileException {
        String unknown = name.equals(ValueType.Unknown.NAME) ? name : TypeNames.argument(ValueType.Unknown.NAME, name);
        String undefined = TypeNames.argument(TypeNames.UNDEFINED, name);
        String item = TypeNames.argument(TypeNames.FAST_ARRAY, name);
        String delta = item != null ? item : TypeNames.argument(TypeNames.CUSTOM_DELTA, name);
        if (unknown != null) {
            return new ValueType.Unknown(unknown);
        } else if (delta == null) {
            return undefined == null ? null : new ValueType.Undefined(undefined);
        }
        Matcher counted = WITH_HANDLES.matcher(delta);
        String struct = counted.matches() ? counted.group(1) : delta;
        int handles = counted.matches() ? Integer.parseInt(counted.group(2)) : 0;
        if (item != null && !structs.containsKey(struct)) {
            throw mention.error("needs a struct of this file as its item, not " + struct);
        }
        ValueType type = item == null
                ? new ValueType.CustomDelta(struct, handles)
                : new ValueType.FastArray(readStruct(struct, mention), handles);
        sizes.put(type, handles + (type instanceof ValueType.FastArray array ? size(array.item()) : 1));
        return type;
    }

    private ValueType.Struct readStruct(String name, JsonValue mention) throws JsonFileException {
        JsonValue definition = serializers.getOrDefault(name, structs.get(name));
        ValueType.Struct struct = readStructs.get(name);
        if (definition == null) {
            throw mention.error("names " + name + ", which is no built-in type, enum or struct; "
                    + TypeNames.plain().stream()
                            .filter(name::equalsIgnoreCase)
                            .findAny()
                            .map(close -> "did you mean " + close + "?")
                            .orElse("define it, or use \"unknown\""));
        } else if (struct == null) {
            if (name.isEmpty() || !underway.add(name) || underway.size() > MAX_DEPTH) {
                throw mention.error("names " + name + ", which holds itself, is nested more than " + MAX_DEPTH
                        + " deep, or has no name");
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
        sizes.put(struct, Math.max(1, size));
        return struct;
    }

    private long size(ValueType type) {
        return type instanceof ValueType.ArrayType array ? size(array.element()) : sizes.getOrDefault(type, 1L);
    }

    private static ValueType readEnum(String name, JsonValue definition, boolean asByte) throws JsonFileException {
        Map<String, JsonValue> keys = definition.members(List.of("values", "entries", "max", "bits"));
        JsonValue bits = keys.get("bits");
        List<String> labels = new ArrayList<>();
        for (JsonValue label : SchemaReader.items(keys.get("values"))) {
            labels.add(label.text());
        }
        if (!keys.containsKey("entries")) {
            int width = labels.isEmpty() || bits != null
                    ? definition.required("bits").integer(1, Long.SIZE)
                    : 0;
            return new ValueType.EnumType(name, width, labels, asByte, null);
        } else if (!labels.isEmpty()) {
            throw definition.error("has both \"values\" and \"entries\"");
        }
        Map<Long, String> entries = new TreeMap<>();
        for (Map.Entry<String, JsonValue> entry :
                SchemaReader.section(keys, "entries").entrySet()) {
            entries.putIfAbsent(number(entry.getValue()), entry.getKey());
        }
        return new ValueType.EnumType(
                name,
                bits == null ? 0 : bits.integer(1, Long.SIZE),
                labels,
                asByte,
                new ValueType.Entries(entries, number(definition.required("max"))));
    }

    private static long number(JsonValue value) throws JsonFileException {
        try {
            return Long.parseLong(value.text());
        } catch (NumberFormatException e) {
            throw value.error("must be a whole number of at most 64 bits, not " + value.text());
        }
    }
}
