package dev.unbunch.schema;

import dev.unbunch.actor.GuidCache;
import dev.unbunch.actor.ObjectRef;
import dev.unbunch.actor.Rotator;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.Name;
import dev.unbunch.control.UniqueId;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How one value is encoded. Values are held as {@code Boolean}, {@code Long} (integers, enums and NetGUIDs),
 * {@code Double}, {@code String}, {@link Name}, {@link Vector}, {@link Rotator}, {@link Movement},
 * {@link FastArrayDelta}, or a {@code List} of elements or members.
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

    /** A type whose encoding is not known. */
    record Unknown(String name) implements ValueType {
        static final String NAME = "unknown";

        @Override
        public Object read(BitReader in, String field, Profile profile) {
            throw in.error("the type of " + field + " is not known");
        }

        @Override
        public void write(BitWriter out, Object value, Profile profile) {
            out.bits((Bits) value);
        }

        @Override
        public Object zero() {
            return Bits.EMPTY;
        }
    }

    /** An enum. {@code labels} name its values from 0, as far as they are known. */
    record EnumType(String name, int width, List<String> labels) implements ValueType {
        @Override
        public Object read(BitReader in, String field, Profile profile) {
            return in.unsigned(field, width);
        }

        @Override
        public void write(BitWriter out, Object value, Profile profile) {
            out.uint((Long) value, width);
        }

        @Override
        public Object zero() {
            return 0L;
        }
    }

    /** A vector whose components lie between -1 and 1. */
    record NormalType() implements ValueType {
        @Override
        public Object read(BitReader in, String field, Profile profile) {
            return new Vector(
                    (in.uint("x", 16) - 32_768) / 32_767.0,
                    (in.uint("y", 16) - 32_768) / 32_767.0,
                    (in.uint("z", 16) - 32_768) / 32_767.0);
        }

        @Override
        public void write(BitWriter out, Object value, Profile profile) {
            Vector vector = (Vector) value;
            for (double component : new double[] {vector.x(), vector.y(), vector.z()}) {
                out.uint(Math.round(component * 32_767) + 32_768, 16);
            }
        }

        @Override
        public Object zero() {
            return Vector.ZERO;
        }
    }

    record UniqueIdType() implements ValueType {
        @Override
        public Object read(BitReader in, String field, Profile profile) {
            return UniqueId.read(in, field);
        }

        @Override
        public void write(BitWriter out, Object value, Profile profile) {
            ((UniqueId) value).write(out);
        }

        @Override
        public Object zero() {
            return UniqueId.EMPTY;
        }
    }

    /** A soft object pointer: a path, or from network version 29 on either that or a NetGUID. */
    record SoftReference() implements ValueType {
        @Override
        public Object read(BitReader in, String field, Profile profile) {
            return !profile.has(Gate.SOFT_REFERENCE_GUIDS) || in.bit("is a path")
                    ? in.string(field)
                    : OBJECT.read(in, field, profile);
        }

        @Override
        public void write(BitWriter out, Object value, Profile profile) {
            if (profile.has(Gate.SOFT_REFERENCE_GUIDS)) {
                out.bit(value instanceof String);
            }
            (value instanceof String ? STRING : OBJECT).write(out, value, profile);
        }

        @Override
        public Object zero() {
            return "";
        }
    }

    record Bool() implements ValueType {
        @Override
        public Object read(BitReader in, String field, Profile profile) {
            return in.bit(field);
        }

        @Override
        public void write(BitWriter out, Object value, Profile profile) {
            out.bit((Boolean) value);
        }

        @Override
        public Object zero() {
            return false;
        }
    }

    record Int(int width, boolean signed) implements ValueType {
        @Override
        public Object read(BitReader in, String field, Profile profile) {
            return signed ? in.signed(field, width) : in.unsigned(field, width);
        }

        @Override
        public void write(BitWriter out, Object value, Profile profile) {
            out.uint((Long) value, width);
        }

        @Override
        public Object zero() {
            return 0L;
        }
    }

    record Real(boolean isDouble) implements ValueType {
        @Override
        public Object read(BitReader in, String field, Profile profile) {
            return isDouble ? in.float64(field) : (double) in.float32(field);
        }

        @Override
        public void write(BitWriter out, Object value, Profile profile) {
            if (isDouble) {
                out.float64((Double) value);
            } else {
                out.float32(((Double) value).floatValue());
            }
        }

        @Override
        public Object zero() {
            return 0.0;
        }
    }

    record Text() implements ValueType {
        @Override
        public Object read(BitReader in, String field, Profile profile) {
            return in.string(field);
        }

        @Override
        public void write(BitWriter out, Object value, Profile profile) {
            out.string((String) value);
        }

        @Override
        public Object zero() {
            return "";
        }
    }

    record NameType() implements ValueType {
        @Override
        public Object read(BitReader in, String field, Profile profile) {
            return Name.read(in, field, profile.has(Gate.CHANNEL_NAMES));
        }

        @Override
        public void write(BitWriter out, Object value, Profile profile) {
            ((Name) value).write(out, profile.has(Gate.CHANNEL_NAMES));
        }

        @Override
        public Object zero() {
            return new Name.Hardcoded(0);
        }
    }

    /** An object, as its NetGUID. {@code name} is that of the pointer type. */
    record Reference(String name) implements ValueType {
        private static final GuidCache NO_NAMES = new GuidCache();

        @Override
        public Object read(BitReader in, String field, Profile profile) {
            return ObjectRef.read(in, field, NO_NAMES).guid();
        }

        @Override
        public void write(BitWriter out, Object value, Profile profile) {
            ObjectRef.of((Long) value).write(out);
        }

        @Override
        public Object zero() {
            return 0L;
        }
    }

    /** A vector; a plain one if {@code precision} is null. */
    record VectorType(Vector.@Nullable Quantization precision) implements ValueType {
        @Override
        public Object read(BitReader in, String field, Profile profile) {
            return precision == null ? Vector.readPlain(in, profile) : Vector.readQuantized(in, precision, profile);
        }

        @Override
        public void write(BitWriter out, Object value, Profile profile) {
            if (precision == null) {
                ((Vector) value).writePlain(out, profile);
            } else {
                ((Vector) value).writeQuantized(out, precision, profile);
            }
        }

        @Override
        public Object zero() {
            return Vector.ZERO;
        }
    }

    record RotatorType() implements ValueType {
        @Override
        public Object read(BitReader in, String field, Profile profile) {
            return Rotator.read(in, Rotator.SHORT);
        }

        @Override
        public void write(BitWriter out, Object value, Profile profile) {
            ((Rotator) value).write(out, Rotator.SHORT);
        }

        @Override
        public Object zero() {
            return Rotator.ZERO;
        }
    }

    record MovementType(Movement.Precision precision) implements ValueType {
        @Override
        public Object read(BitReader in, String field, Profile profile) {
            return Movement.read(in, precision, profile);
        }

        @Override
        public void write(BitWriter out, Object value, Profile profile) {
            ((Movement) value).write(out, precision, profile);
        }

        @Override
        public Object zero() {
            return Movement.of(Vector.ZERO, Rotator.ZERO, Vector.ZERO);
        }
    }

    /** A struct with no serializer of its own. This is its form as a parameter; as a property it is flattened. */
    record Struct(String name, List<Member> members) implements ValueType {
        /** An array of a fixed size is sent as a struct of its elements would be. It has no name. */
        static Struct fixedArray(ValueType element, int count) {
            return new Struct(
                    "",
                    IntStream.range(0, count)
                            .mapToObj(i -> new Member("[" + i + "]", element))
                            .toList());
        }

        boolean isFixedArray() {
            return name.isEmpty();
        }

        @Override
        public Object read(BitReader in, String field, Profile profile) {
            List<Object> values = new ArrayList<>();
            members.forEach(member -> values.add(member.type().read(in, member.name(), profile)));
            return values;
        }

        @Override
        public void write(BitWriter out, Object value, Profile profile) {
            for (int i = 0; i < members.size(); i++) {
                members.get(i).type().write(out, ((List<?>) value).get(i), profile);
            }
        }

        @Override
        public Object zero() {
            return members.stream().map(member -> member.type().zero()).toList();
        }
    }

    /** A dynamic array. This is its form as a parameter; as a property it is an {@link ArrayUpdate}. */
    record ArrayType(ValueType element) implements ValueType {

        @Override
        public Object read(BitReader in, String field, Profile profile) {
            int count = in.checkCount(field, in.uint(field, 16), 1);
            List<Object> values = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                values.add(element.read(in, field, profile));
            }
            return values;
        }

        @Override
        public void write(BitWriter out, Object value, Profile profile) {
            out.uint(((List<?>) value).size(), 16);
            ((List<?>) value).forEach(item -> element.write(out, item, profile));
        }

        @Override
        public Object zero() {
            return List.of();
        }
    }

    /** An array whose items have ids, and of which only changes are sent. */
    record FastArray(Struct item) implements ValueType {

        @Override
        public Object read(BitReader in, String field, Profile profile) {
            return FastArrayDelta.read(in, item, profile);
        }

        @Override
        public void write(BitWriter out, Object value, Profile profile) {
            ((FastArrayDelta) value).write(out, item, profile);
        }

        @Override
        public Object zero() {
            return new FastArrayDelta(0, 0, List.of(), Map.of());
        }
    }
}
