package dev.unbunch.schema;

import dev.unbunch.actor.Rotator;
import dev.unbunch.actor.Vector;
import dev.unbunch.api.Internal;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Name;
import dev.unbunch.layout.UntypedValues;
import dev.unbunch.profile.Profile;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The declared type of a property, a member or a parameter. It says nothing that depends on the engine's release: the
 * linker adds that.
 *
 * <p>{@link #read}, {@link #write} and {@link #zero} hold values as {@code Boolean}, {@code Long} (integers, enums and
 * NetGUIDs), {@code Double}, {@code String}, {@link Name}, {@link Vector}, {@link Rotator}, {@link Movement}, or a
 * {@code List} of elements or members.
 */
public sealed interface ValueType {
    ValueType BOOL = new Bool();
    ValueType UINT8 = new Int(8, false);
    ValueType INT32 = new Int(32, true);
    ValueType FLOAT = new Real(false);
    ValueType STRING = new Text();
    ValueType NAME = new NameType();
    ValueType OBJECT = new Reference("UObject*");

    Object read(BitReader in, String field, Profile profile);

    void write(BitWriter out, Object value, Profile profile);

    /** What a property holds before it is set, and what an RPC parameter is when it is left out. */
    Object zero();

    /**
     * Gives every type those three methods. With default methods of its own, {@code ValueType} would be initialised
     * together with the records that its constants make, and two threads could deadlock on that.
     */
    @Internal
    sealed interface Declared extends ValueType {
        @Override
        default Object read(BitReader in, String field, Profile profile) {
            return UntypedValues.read(this, in, field, profile);
        }

        @Override
        default void write(BitWriter out, Object value, Profile profile) {
            UntypedValues.write(this, out, value, profile);
        }

        @Override
        default Object zero() {
            return UntypedValues.zero(this);
        }
    }

    /** A type whose encoding is not known. */
    record Unknown(String name) implements Declared {
        @Internal
        public static final String NAME = "unknown";
    }

    /** A type of which not even the number of handles is known, so that every later handle is uncertain. */
    @Internal
    record Undefined(String name) implements Declared {}

    /** A struct with a serializer of its own, which takes one handle and sends these values one after another. */
    @Internal
    record Serialized(String name, List<Member> members) implements Declared {}

    /**
     * The entries of an enum whose values need not run from 0.
     *
     * @param max the largest value, counting the last entry that the engine adds
     */
    @Internal
    record Entries(Map<Long, String> labels, long max) {}

    /** One of the engine's own structs or enums, which each release defines in its own way. */
    @Internal
    record Stock(String name) implements Declared {}

    /**
     * An enum.
     *
     * @param width 0 if it follows from the labels and the release
     * @param labels name its values from 0, as far as they are known
     * @param asByte whether it is declared through {@code TEnumAsByte}, whose width changed in a later release
     * @param entries stands in place of {@code labels}, unless it is null
     */
    record EnumType(
            String name,
            int width,
            List<String> labels,
            boolean asByte,
            @Internal @Nullable Entries entries) implements Declared {
        @Internal
        public EnumType {}

        public EnumType(String name, int width, List<String> labels) {
            this(name, width, labels, false, null);
        }

        /** Null if no entry has that value. */
        @Internal
        public @Nullable String label(long value) {
            if (entries != null) {
                return entries.labels().get(value);
            }
            return value >= 0 && value < labels.size() ? labels.get((int) value) : null;
        }
    }

    /** A vector whose components lie between -1 and 1. */
    record NormalType() implements Declared {}

    record UniqueIdType() implements Declared {}

    /** A soft object pointer. */
    record SoftReference() implements Declared {}

    record Bool() implements Declared {}

    record Int(int width, boolean signed) implements Declared {}

    record Real(boolean isDouble) implements Declared {}

    record Text() implements Declared {}

    record NameType() implements Declared {}

    /** An object. {@code name} is that of the pointer type. */
    record Reference(String name) implements Declared {}

    /** A vector; a plain one if {@code precision} is null. */
    record VectorType(Vector.@Nullable Quantization precision) implements Declared {}

    record RotatorType() implements Declared {}

    /** In a class, the class's own precision counts instead of this one. */
    record MovementType(Movement.Precision precision) implements Declared {}

    /** A struct with no serializer of its own. As a property it is flattened. */
    record Struct(String name, List<Member> members) implements Declared {
        /** An array of a fixed size is sent as a struct of its elements would be. It has no name. */
        @Internal
        public static Struct fixedArray(ValueType element, int count) {
            return new Struct(
                    "",
                    IntStream.range(0, count)
                            .mapToObj(i -> new Member("[" + i + "]", element))
                            .toList());
        }

        @Internal
        public boolean isFixedArray() {
            return name.isEmpty();
        }
    }

    /** A dynamic array. */
    record ArrayType(ValueType element) implements Declared {}

    /**
     * An array whose items have ids, and of which only changes are sent.
     *
     * @param otherHandles how many handles its struct uses up besides the array's, for members that are never sent
     */
    record FastArray(Struct item, int otherHandles) implements Declared {
        public FastArray(Struct item) {
            this(item, 0);
        }
    }

    /** A struct that travels as a field in a form of its own, and uses up that many handles. */
    @Internal
    record CustomDelta(String name, int handles) implements Declared {}
}
