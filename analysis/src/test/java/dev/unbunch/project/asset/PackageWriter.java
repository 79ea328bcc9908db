package dev.unbunch.project.asset;

import dev.unbunch.project.asset.PackageFile.Export;
import dev.unbunch.project.asset.PackageFile.Out;
import dev.unbunch.project.asset.PropertyType.Reference;
import dev.unbunch.project.asset.PropertyType.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Builds a small package from the records that {@link PackageReader} returns. It holds the parts
 * that the reader needs, which is not enough for the editor to open it.
 *
 * <pre>
 * new PackageWriter(SavedBy.UE5_5, "/Game/B_Door").add(blueprintClass).toBytes();
 * new PackageWriter(SavedBy.UE5_5, "/Game/L_Arena").add(placedActor).add(another).toBytes();
 * </pre>
 */
public final class PackageWriter {
    static final String CORE = "/Script/CoreUObject";
    static final String ENGINE = "/Script/Engine";

    /** A class has flags and much else after the part that is read. */
    private static final int CLASS_TAIL = 16;

    final PackageFile file;
    private final SavedBy version;
    private final String packageName;
    private final Map<String, Integer> levels = new HashMap<>();

    /** A function as it is stored. Its parent is 0 unless it is an override. */
    record Function(String name, int parent, int flags, List<Variable> properties) {}

    public PackageWriter(SavedBy version, String packageName) {
        this.version = version;
        this.packageName = packageName;
        this.file = new PackageFile(version);
    }

    /** A replicated variable with no condition. */
    public static Variable replicated(String name, PropertyType type) {
        return new Variable(name, type, 1, Variable.NET, 0);
    }

    /** A struct's member, or a variable that is not replicated. */
    public static Variable plain(String name, PropertyType type) {
        return new Variable(name, type, 1, 0, 0);
    }

    public static Variable parameter(String name, PropertyType type) {
        return new Variable(name, type, 1, Variable.PARAMETER, 0);
    }

    public byte[] toBytes() {
        return file.toBytes();
    }

    public PackageWriter add(BlueprintClass blueprint) {
        return add(blueprint, List.of());
    }

    PackageWriter add(BlueprintClass blueprint, List<Function> others) {
        Export type = file.export(
                new ObjectPath(ENGINE, "BlueprintGeneratedClass"),
                0,
                blueprint.path().name());
        List<Function> functions = new ArrayList<>(others);
        for (ReplicatedEvent event : blueprint.events()) {
            int direction = switch (event.direction()) {
                case SERVER -> 0x200000;
                case CLIENT -> 0x1000000;
                case MULTICAST -> 0x4000;
            };
            List<Variable> properties = new ArrayList<>(event.parameters());
            properties.add(plain("Local", Scalar.INT32));
            functions.add(new Function(event.name(), 0, 0x40 | direction | (event.reliable() ? 0x80 : 0), properties));
        }
        owner(type, 0, file.imported(blueprint.parent()), blueprint.variables(), functions)
                .zeros(CLASS_TAIL);
        for (Component component : blueprint.components()) {
            emptyObject(file.export(component.type(), type.index(), component.name() + "_GEN_VARIABLE"));
        }
        object(file.export(type.index(), 0, "Default__" + type.name()), out -> movement(out, blueprint.movement()));
        return this;
    }

    public PackageWriter add(UserStruct struct) {
        List<Variable> members = new ArrayList<>();
        for (Variable member : struct.members()) {
            String stored = member.name() + "_" + members.size() + "_" + "4F".repeat(16);
            members.add(new Variable(stored, member.type(), member.arraySize(), member.flags(), member.condition()));
        }
        owner(
                        file.export(
                                new ObjectPath(ENGINE, "UserDefinedStruct"),
                                0,
                                struct.path().name()),
                        0,
                        0,
                        members,
                        List.of())
                .i32(0);
        return this;
    }

    public PackageWriter add(UserEnum enumeration) {
        String name = enumeration.path().name();
        Out labels = file.out().i32(0, enumeration.entries().size());
        Out values = file.out().i32(enumeration.entries().size() + 1);
        for (UserEnum.Entry entry : enumeration.entries()) {
            labels.name("NewEnumerator" + entry.value())
                    .i32(0)
                    .u8(0)
                    .string("space")
                    .string("key")
                    .string(entry.name());
            enumValue(values.name(name + "::NewEnumerator" + entry.value()), entry.value());
        }
        enumValue(values.name(name + "::" + name + "_MAX"), enumeration.max());
        object(
                        file.export(new ObjectPath(ENGINE, "UserDefinedEnum"), 0, name),
                        out -> tag(out, "DisplayNameMap", labels, "MapProperty", "NameProperty", "TextProperty"))
                .zerosIf(version.framework < 29, 4)
                .append(values)
                .u8(1);
        return this;
    }

    /** An actor of a map other than this package is saved as an external actor. */
    public PackageWriter add(PlacedActor actor) {
        Export export = file.export(actor.type(), levels.computeIfAbsent(actor.map(), this::level), actor.name());
        emptyObject(export);
        for (Component component : actor.components()) {
            emptyObject(file.export(component.type(), export.index(), component.name()));
        }
        return this;
    }

    public PackageWriter add(Redirector redirector) {
        emptyObject(file.export(
                        new ObjectPath(CORE, "ObjectRedirector"),
                        0,
                        redirector.from().name()))
                .i32(file.imported(redirector.to()));
        return this;
    }

    private Out enumValue(Out out, long value) {
        return version.core < 2 ? out.u8((int) value) : out.i64(value);
    }

    private int level(String map) {
        String world = map.substring(map.lastIndexOf('/') + 1);
        if (!map.equals(packageName)) {
            return file.imported(file.imported(new ObjectPath(map, world)), "PersistentLevel");
        }
        int outer = file.export(new ObjectPath(ENGINE, "World"), 0, world).index();
        int level = file.export(new ObjectPath(ENGINE, "Level"), outer, "PersistentLevel")
                .index();
        file.export(new ObjectPath(ENGINE, "Model"), level, "Model_0");
        return level;
    }

    Out emptyObject(Export export) {
        return object(export, out -> {});
    }

    Out object(Export export, Consumer<Out> tags) {
        Out out = export.data().zerosIf(version.ue5 >= 1011, 1);
        tags.accept(out);
        return out.name("None").i32(0);
    }

    /** {@code type} is the property's class, followed by its struct, enum or element types. */
    void tag(Out out, String name, Out value, String... type) {
        out.name(name).name(type[0]);
        if (version.ue5 >= 1012) {
            out.i32(type.length - 1);
            for (int i = 1; i < type.length; i++) {
                out.name(type[i]).i32(0);
            }
            out.i32(value.size()).u8(0);
        } else {
            out.i32(value.size(), 0);
            boolean bareMap = type[0].equals("MapProperty") && version.ue4 < 509;
            for (int i = 1; i < type.length && !bareMap; i++) {
                out.name(type[i]);
            }
            out.zerosIf(type[0].equals("StructProperty"), 16)
                    .zerosIf(type[0].equals("BoolProperty"), 1)
                    .u8(0)
                    .zerosIf(version.ue5 == 1011, 1);
        }
        out.append(value);
    }

    private void movement(Out out, MovementPrecision movement) {
        tag(out, "bReplicates", file.out(), "BoolProperty");
        if (!movement.equals(MovementPrecision.INHERITED)) {
            Out value = file.out();
            level(value, "LocationQuantizationLevel", "EVectorQuantization", movement.location());
            level(value, "VelocityQuantizationLevel", "EVectorQuantization", movement.velocity());
            level(value, "RotationQuantizationLevel", "ERotatorQuantization", movement.rotation());
            tag(out, "ReplicatedMovement", value.name("None"), "StructProperty", "RepMovement");
        }
    }

    private void level(Out out, String member, String enumeration, Enum<?> level) {
        if (level != null) {
            tag(out, member, file.out().name(enumeration + "::" + camelCase(level)), "EnumProperty", enumeration);
        }
    }

    private Out field(Export export, int next) {
        Out out = emptyObject(export);
        return version.framework < 29 ? out.i32(next) : out;
    }

    private Out owner(Export export, int next, int parent, List<Variable> properties, List<Function> functions) {
        // Children are made last to first, so that each can name the one after it.
        List<Integer> children = new ArrayList<>(List.of(0));
        for (int i = functions.size() - 1; i >= 0; i--) {
            children.add(0, function(export, children.get(0), functions.get(i)));
        }
        for (int i = properties.size() - 1; i >= 0 && version.core < 4; i--) {
            children.add(0, exportedProperty(export, children.get(0), properties.get(i)));
        }
        Out out = field(export, next).i32(parent);
        if (version.framework < 29) {
            out.i32(children.get(0));
        } else {
            out.i32(children.size() - 1);
            children.subList(0, children.size() - 1).forEach(out::i32);
        }
        if (version.core >= 4) {
            out.i32(properties.size());
            properties.forEach(property -> inlineProperty(out, property));
        }
        return out.i32(7, 3).zeros(3);
    }

    private int function(Export outer, int next, Function function) {
        Export export = file.export(new ObjectPath(CORE, "Function"), outer.index(), function.name());
        owner(export, next, function.parent(), function.properties(), List.of())
                .i32(function.flags())
                .zerosIf((function.flags() & 0x40) != 0, 2)
                .zeros(8);
        return export.index();
    }

    private int exportedProperty(Export outer, int next, Variable variable) {
        Export export =
                file.export(new ObjectPath(CORE, propertyClass(variable.type())), outer.index(), variable.name());
        Out out = field(export, next)
                .i32(variable.arraySize())
                .i64(variable.flags())
                .name("None");
        if (version.release >= 21) {
            out.u8(variable.condition());
        }
        ending(out, variable.type(), inner -> out.i32(exportedProperty(export, 0, plain(variable.name(), inner))));
        return export.index();
    }

    private void inlineProperty(Out out, Variable variable) {
        out.name(propertyClass(variable.type())).name(variable.name()).i32(1);
        out.i32(1, 1).name("Category").string("Default");
        out.i32(variable.arraySize(), 0)
                .i64(variable.flags())
                .zeros(2)
                .name("None")
                .u8(variable.condition());
        ending(out, variable.type(), inner -> inlineProperty(out, plain(variable.name(), inner)));
    }

    private void ending(Out out, PropertyType type, Consumer<PropertyType> inner) {
        if (type == Scalar.BOOL) {
            out.zeros(version.core < 4 ? 2 : 6);
        } else if (type == Scalar.UINT8) {
            out.i32(0);
        } else if (type instanceof Reference reference) {
            if (reference == Reference.CLASS || reference == Reference.SOFT_CLASS) {
                out.i32(file.imported(new ObjectPath(CORE, "Class")));
            }
            out.i32(file.imported(new ObjectPath(ENGINE, "Actor")));
        } else if (type instanceof PropertyType.ByteEnum byteEnum) {
            out.i32(file.imported(byteEnum.enumeration()));
        } else if (type instanceof PropertyType.EnumClass enumClass) {
            out.i32(file.imported(enumClass.enumeration()));
            inner.accept(enumClass.underlying());
        } else if (type instanceof PropertyType.Struct struct) {
            out.i32(file.imported(struct.struct()));
        } else if (type instanceof PropertyType.Array array) {
            inner.accept(array.element());
        } else if (type instanceof PropertyType.Other other) {
            switch (other.propertyClass()) {
                case "MapProperty" -> List.of(Scalar.NAME, Scalar.BOOL).forEach(inner);
                case "SetProperty" -> inner.accept(Scalar.NAME);
                default -> out.i32(0);
            }
        }
    }

    private static String propertyClass(PropertyType type) {
        if (type instanceof Scalar scalar) {
            return switch (scalar) {
                case INT32 -> "IntProperty";
                case UINT8 -> "ByteProperty";
                case STRING -> "StrProperty";
                default -> camelCase(scalar).replace("Uint", "UInt") + "Property";
            };
        } else if (type instanceof Reference reference) {
            return camelCase(reference) + "Property";
        } else if (type instanceof PropertyType.Other other) {
            return other.propertyClass();
        } else if (type instanceof PropertyType.ByteEnum) {
            return "ByteProperty";
        } else if (type instanceof PropertyType.EnumClass) {
            return "EnumProperty";
        }
        return type instanceof PropertyType.Struct ? "StructProperty" : "ArrayProperty";
    }

    private static String camelCase(Enum<?> constant) {
        StringBuilder name = new StringBuilder();
        for (String word : constant.name().split("_", -1)) {
            name.append(word.charAt(0)).append(word.substring(1).toLowerCase(Locale.ROOT));
        }
        return name.toString();
    }
}
