package dev.unbunch.project.asset;

/** The type of a {@link Variable}. */
public sealed interface PropertyType {
    /** A type that needs no further description. */
    enum Scalar implements PropertyType {
        BOOL,
        INT8,
        INT16,
        INT32,
        INT64,
        UINT8,
        UINT16,
        UINT32,
        UINT64,
        FLOAT,
        DOUBLE,
        NAME,
        STRING,
        TEXT
    }

    /** A pointer to an object. Its class makes no difference on the wire. */
    enum Reference implements PropertyType {
        OBJECT,
        CLASS,
        WEAK_OBJECT,
        SOFT_OBJECT,
        SOFT_CLASS,
        INTERFACE
    }

    /** A ByteProperty with an enum: a Blueprint enum, or a {@code TEnumAsByte}. */
    record ByteEnum(ObjectPath enumeration) implements PropertyType {}

    /** An EnumProperty: a C++ {@code enum class}. */
    record EnumClass(ObjectPath enumeration, Scalar underlying) implements PropertyType {}

    /** A C++ or Blueprint struct. */
    record Struct(ObjectPath struct) implements PropertyType {}

    /** A dynamic array. */
    record Array(PropertyType element) implements PropertyType {}

    /**
     * A type with no known wire format: a map, a set, a delegate, or a struct or enum that was
     * missing when the package was saved.
     *
     * @param propertyClass such as {@code MapProperty}
     */
    record Other(String propertyClass) implements PropertyType {}
}
