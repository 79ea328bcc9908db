package dev.unbunch.schema;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.unbunch.actor.Rotator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Writes what {@link SchemaReader} reads, with a line for each property and RPC so that it is easy to edit. */
public final class SchemaWriter {
    private final Map<String, String> enums = new TreeMap<>();
    private final Map<String, String> structs = new TreeMap<>();

    private final Map<String, String> serializers = new TreeMap<>();

    private SchemaWriter() {}

    public static String write(Schema schema) {
        SchemaWriter writer = new SchemaWriter();
        List<String> classes = schema.classes().values().stream()
                .map(type -> quote(type.name()) + ": " + writer.write(type))
                .toList();
        List<String> root = new ArrayList<>(List.of("\"format\": " + SchemaReader.FORMAT));
        if (schema.imported()) {
            root.add("\"imported\": true");
        }
        addBlock(root, "enums", "{", List.copyOf(writer.enums.values()), "}");
        addBlock(root, "structs", "{", List.copyOf(writer.structs.values()), "}");
        addBlock(root, "serializers", "{", List.copyOf(writer.serializers.values()), "}");
        root.add("\"classes\": " + block("{", classes, "}"));
        addBlock(root, "objects", "{", classNames(schema.objects()), "}");
        List<String> maps = schema.maps().entrySet().stream()
                .map(map -> quote(map.getKey()) + ": " + block("{", classNames(map.getValue()), "}"))
                .toList();
        addBlock(root, "maps", "{", maps, "}");
        addBlock(
                root,
                "moves",
                "{",
                schema.moves().entrySet().stream()
                        .map(rpc -> quote(rpc.getKey()) + ": " + write(rpc.getValue()))
                        .toList(),
                "}");
        if (schema.tags().count() > 0) {
            List<String> tags =
                    new ArrayList<>(List.of("\"count\": " + schema.tags().count()));
            addBlock(tags, "indexes", "{", numbered(schema.tags().names()), "}");
            addBlock(root, "tags", "{", tags, "}");
        }
        return block("{", root, "}") + "\n";
    }

    private static String write(MoveRole role) {
        return "{\"kind\": " + quote(role.kind().toString())
                + (role.time() == null ? "" : ", \"time\": " + quote(role.time()))
                + (role.location() == null ? "" : ", \"location\": " + quote(role.location())) + "}";
    }

    private static List<String> classNames(Map<String, String> objects) {
        return objects.entrySet().stream()
                .map(object -> quote(object.getKey()) + ": " + quote(object.getValue()))
                .toList();
    }

    private static List<String> numbered(Map<? extends Number, String> names) {
        return new TreeMap<>(names)
                .entrySet().stream()
                        .map(entry -> quote(entry.getValue()) + ": " + entry.getKey())
                        .toList();
    }

    private String write(ClassSchema type) {
        List<String> keys = new ArrayList<>();
        if (type.parent() != null) {
            keys.add("\"parent\": " + quote(type.parent().name()));
        }
        if (type.partial()) {
            keys.add("\"partial\": true");
        }
        if (type.uncertain()) {
            keys.add("\"uncertain\": true");
        }
        if (type.fieldCount() > 0) {
            keys.add("\"fields\": " + type.fieldCount());
        }
        Movement.Precision movement = type.movement();
        if (movement != null) {
            keys.add("\"movement\": {\"location_scale\": " + movement.locationScale() + ", \"velocity_scale\": "
                    + movement.velocityScale() + ", \"rotation\": " + quote(rotation(movement.rotationWidth())) + "}");
        }
        addBlock(
                keys,
                "properties",
                "[",
                type.properties().stream().map(this::write).toList(),
                "]");
        addBlock(keys, "rpcs", "[", type.rpcs().stream().map(this::write).toList(), "]");
        addBlock(keys, "subobjects", "{", classNames(type.subobjects()), "}");
        return block("{", keys, "}");
    }

    private String write(Rpc rpc) {
        return "{\"name\": " + quote(rpc.name()) + ", \"target\": " + quote(key(rpc.target()))
                + (rpc.reliable() ? ", \"reliable\": true" : "")
                + (rpc.index() == Rpc.BY_ORDER ? "" : ", \"index\": " + rpc.index())
                + (rpc.parameters().isEmpty()
                        ? ""
                        : ", \"parameters\": "
                                + block(
                                        "[",
                                        rpc.parameters().stream()
                                                .map(this::write)
                                                .toList(),
                                        "]"))
                + "}";
    }

    private String write(Member member) {
        define(member.type());
        return "{\"name\": " + quote(member.name()) + ", \"type\": " + quote(TypeNames.declared(member.type()))
                + (member.handle() == 0 ? "" : ", \"handle\": " + member.handle())
                + (member.uncertain() ? ", \"uncertain\": true" : "")
                + (member.sharesByte() ? ", \"shares_byte\": true" : "")
                + (member.condition() == Member.Condition.NONE
                        ? ""
                        : ", \"condition\": " + quote(key(member.condition())))
                + "}";
    }

    private void define(ValueType type) {
        if (type instanceof ValueType.ArrayType array) {
            define(array.element());
        } else if (type instanceof ValueType.FastArray array) {
            define(array.item());
        } else if (type instanceof ValueType.Struct struct && struct.isFixedArray()) {
            define(struct.members().get(0).type());
        } else if (type instanceof ValueType.Struct struct) {
            define(structs, struct.name(), struct.members());
        } else if (type instanceof ValueType.Serialized own) {
            define(serializers, own.name(), own.members());
        } else if (type instanceof ValueType.EnumType enumeration) {
            StringJoiner keys = new StringJoiner(", ", "{", "}");
            if (enumeration.width() > 0) {
                keys.add("\"bits\": " + enumeration.width());
            }
            if (!enumeration.labels().isEmpty()) {
                keys.add(enumeration.labels().stream()
                        .map(SchemaWriter::quote)
                        .collect(Collectors.joining(", ", "\"values\": [", "]")));
            }
            ValueType.Entries entries = enumeration.entries();
            if (entries != null) {
                keys.add("\"max\": " + entries.max());
                keys.add("\"entries\": {" + String.join(", ", numbered(entries.labels())) + "}");
            }
            enums.put(enumeration.name(), quote(enumeration.name()) + ": " + keys);
        }
    }

    private void define(Map<String, String> section, String name, List<Member> members) {
        if (!section.containsKey(name)) {
            List<String> lines = members.stream().map(this::write).toList();
            section.put(name, quote(name) + ": " + block("[", lines, "]"));
        }
    }

    private static void addBlock(List<String> keys, String key, String open, List<String> lines, String close) {
        if (!lines.isEmpty()) {
            keys.add(quote(key) + ": " + block(open, lines, close));
        }
    }

    private static String block(String open, List<String> lines, String close) {
        return lines.isEmpty()
                ? open + close
                : open + ("\n" + String.join(",\n", lines)).replace("\n", "\n  ") + "\n" + close;
    }

    private static String quote(String text) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }

    static String key(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    static String rotation(int width) {
        return width == Rotator.BYTE ? "byte" : "short";
    }
}
