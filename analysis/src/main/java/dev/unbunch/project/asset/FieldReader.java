package dev.unbunch.project.asset;

import dev.unbunch.project.asset.ObjectTable.Export;
import dev.unbunch.project.asset.PropertyType.Reference;
import dev.unbunch.project.asset.PropertyType.Scalar;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads what classes, functions and structs have in common: a parent, properties and functions. */
final class FieldReader {
    /**
     * A class, function or struct.
     *
     * @param rest what follows the part that all three share
     */
    record Owner(int parent, List<Variable> properties, List<Field> functions, Cursor rest) {}

    /**
     * An export that has been read as far as its own data.
     *
     * @param next the following child of its owner, where children are linked; otherwise 0
     * @param dataOffset where in the file its own data starts
     */
    record Field(Export export, int next, long dataOffset) {}

    private final Versions versions;
    private final Names names;
    private final ObjectTable objects;
    private final Tags tags;
    private int declarations;

    FieldReader(OpenPackage asset) {
        versions = asset.versions();
        names = asset.names();
        objects = asset.objects();
        tags = asset.tags();
    }

    Field open(Export export) throws IOException {
        countDeclaration();
        Cursor in = objects.open(export);
        tags.skipObject(in);
        int next = versions.linkedChildren() ? objects.readIndex(in) : 0;
        return new Field(export, next, in.position());
    }

    Owner readOwner(Field field) throws IOException {
        Cursor in = objects.resume(field.export(), field.dataOffset());
        int parent = objects.readIndex(in);
        List<Variable> properties = new ArrayList<>();
        List<Field> functions = new ArrayList<>();
        if (versions.linkedChildren()) {
            for (int child = objects.readIndex(in); child != 0; ) {
                child = addChild(objects.export(child, in), properties, functions);
            }
        } else {
            for (int left = in.count(4); left > 0; left--) {
                int child = objects.readIndex(in);
                if (child != 0) {
                    addChild(objects.export(child, in), properties, functions);
                }
            }
        }
        if (versions.inlineProperties()) {
            for (int left = in.count(Names.SIZE); left > 0; left--) {
                properties.add(readInline(in, names.read(in), 0));
            }
        }
        in.skip(4); // size of the script in memory
        in.skip(in.count(1));
        return new Owner(parent, properties, functions, in);
    }

    /** Counts towards the limit on what a package may declare. */
    void countDeclaration() {
        if (++declarations > Limits.DECLARATIONS) {
            throw SkipException.overLimit("declarations", Limits.DECLARATIONS);
        }
    }

    /** Returns the index of the next child. */
    private int addChild(Export export, List<Variable> properties, List<Field> functions) throws IOException {
        Field child = open(export);
        if (objects.nativeClassOf(export).endsWith("Function")) {
            functions.add(child);
        } else {
            properties.add(readExported(child, 0));
        }
        return child.next();
    }

    private Variable readExported(Field field, int depth) throws IOException {
        Cursor in = objects.resume(field.export(), field.dataOffset());
        int arraySize = readArraySize(in);
        long flags = in.i64();
        in.skip(Names.SIZE); // notify function
        int condition = versions.propertyConditions() ? in.u8() : 0;
        PropertyType type = readType(in, objects.nativeClassOf(field.export()), depth);
        if (in.remaining() != 0) {
            throw in.damaged("a property is followed by " + in.remaining() + " more bytes");
        }
        return new Variable(field.export().name(), type, arraySize, flags, condition);
    }

    private Variable readInline(Cursor in, String propertyClass, int depth) throws IOException {
        countDeclaration();
        String name = names.read(in);
        in.skip(4); // object flags
        if (in.bool32()) {
            for (int metadata = in.count(Names.SIZE + 4); metadata > 0; metadata--) {
                in.skip(Names.SIZE);
                in.skipString();
            }
        }
        int arraySize = readArraySize(in);
        in.skip(4); // element size
        long flags = in.i64();
        in.skip(2 + Names.SIZE); // replication index, notify function
        int condition = in.u8();
        return new Variable(name, readType(in, propertyClass, depth), arraySize, flags, condition);
    }

    private static int readArraySize(Cursor in) throws IOException {
        int size = in.i32();
        if (size < 1 || size > 0xFFFF) {
            throw SkipException.damaged(in.position() - 4, "a property has " + size + " elements");
        }
        return size;
    }

    /** Reads the ending that a property has because of its class. */
    private PropertyType readType(Cursor in, String propertyClass, int depth) throws IOException {
        PropertyType other = new PropertyType.Other(propertyClass);
        return switch (propertyClass) {
            case "Int8Property" -> Scalar.INT8;
            case "Int16Property" -> Scalar.INT16;
            case "IntProperty" -> Scalar.INT32;
            case "Int64Property" -> Scalar.INT64;
            case "UInt16Property" -> Scalar.UINT16;
            case "UInt32Property" -> Scalar.UINT32;
            case "UInt64Property" -> Scalar.UINT64;
            case "FloatProperty" -> Scalar.FLOAT;
            case "DoubleProperty" -> Scalar.DOUBLE;
            case "NameProperty" -> Scalar.NAME;
            case "StrProperty" -> Scalar.STRING;
            case "TextProperty" -> Scalar.TEXT;
            case "Utf8StrProperty", "AnsiStrProperty" -> other;
            case "BoolProperty" -> after(in, versions.inlineProperties() ? 6 : 2, Scalar.BOOL);
            case "ObjectProperty", "ObjectPtrProperty" -> after(in, 4, Reference.OBJECT);
            case "WeakObjectProperty" -> after(in, 4, Reference.WEAK_OBJECT);
            case "SoftObjectProperty", "AssetObjectProperty" -> after(in, 4, Reference.SOFT_OBJECT);
            case "InterfaceProperty" -> after(in, 4, Reference.INTERFACE);
            case "ClassProperty", "ClassPtrProperty" -> after(in, 8, Reference.CLASS);
            case "SoftClassProperty", "AssetClassProperty" -> after(in, 8, Reference.SOFT_CLASS);
            case "LazyObjectProperty",
                    "DelegateProperty",
                    "MulticastDelegateProperty",
                    "MulticastInlineDelegateProperty",
                    "MulticastSparseDelegateProperty" -> after(in, 4, other);
            case "FieldPathProperty" -> after(in, Names.SIZE, other);
            case "ByteProperty" -> {
                ObjectPath enumeration = objects.path(objects.readIndex(in));
                yield enumeration == null ? Scalar.UINT8 : new PropertyType.ByteEnum(enumeration);
            }
            case "EnumProperty" -> {
                ObjectPath enumeration = objects.path(objects.readIndex(in));
                yield readInner(in, depth) instanceof Scalar underlying && enumeration != null
                        ? new PropertyType.EnumClass(enumeration, underlying)
                        : other;
            }
            case "StructProperty" -> {
                ObjectPath struct = objects.path(objects.readIndex(in));
                yield struct == null ? other : new PropertyType.Struct(struct);
            }
            case "ArrayProperty" -> new PropertyType.Array(readInner(in, depth));
            case "SetProperty", "OptionalProperty" -> {
                readInner(in, depth);
                yield other;
            }
            case "MapProperty" -> {
                readInner(in, depth);
                readInner(in, depth);
                yield other;
            }
            default -> throw new SkipException(new SkippedPackage.UnknownPropertyType(in.position(), propertyClass));
        };
    }

    private static PropertyType after(Cursor in, int size, PropertyType type) {
        in.skip(size);
        return type;
    }

    /** The type of a container's element, which the editor leaves out if it could not be found. */
    private PropertyType readInner(Cursor in, int depth) throws IOException {
        if (depth == Limits.NESTING) {
            throw SkipException.overLimit("types inside one another", Limits.NESTING);
        }
        PropertyType missing = new PropertyType.Other("None");
        if (versions.inlineProperties()) {
            String propertyClass = names.read(in);
            return propertyClass.equals("None")
                    ? missing
                    : readInline(in, propertyClass, depth + 1).type();
        }
        int inner = objects.readIndex(in);
        return inner == 0
                ? missing
                : readExported(open(objects.export(inner, in)), depth + 1).type();
    }
}
