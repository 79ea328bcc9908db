package dev.unbunch.layout;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.Rotator;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.Name;
import dev.unbunch.codec.Codec;
import dev.unbunch.codec.Codecs;
import dev.unbunch.codec.Encoding;
import dev.unbunch.control.UniqueId;
import dev.unbunch.profile.Profile;
import dev.unbunch.schema.Movement;
import dev.unbunch.schema.ValueType;
import dev.unbunch.value.FastArrayUpdate;
import dev.unbunch.value.PlainValues;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Serves the released methods of {@link ValueType}, which hold values as plain objects. unbunch itself uses {@link Value}. */
public final class UntypedValues {
    private UntypedValues() {}

    public static Object read(ValueType type, BitReader in, String field, Profile profile) {
        Codec codec = codec(type, profile);
        if (codec == null) {
            throw in.error("the type of " + field + " is not known");
        }
        return untyped(codec.read(in, field, encoding(type, profile)));
    }

    public static void write(ValueType type, BitWriter out, Object value, Profile profile) {
        if (type instanceof ValueType.Struct struct) {
            for (int i = 0; i < struct.members().size(); i++) {
                write(struct.members().get(i).type(), out, ((List<?>) value).get(i), profile);
            }
        } else if (type instanceof ValueType.ArrayType array) {
            out.uint(((List<?>) value).size(), 16);
            ((List<?>) value).forEach(element -> write(array.element(), out, element, profile));
        } else if (value instanceof Bits bits) {
            out.bits(bits);
        } else {
            Codec codec = requireNonNull(codec(type, profile));
            codec.write(out, typed(value, codec.zero()), encoding(type, profile));
        }
    }

    public static Object zero(ValueType type) {
        Codec codec = codec(type, Profile.stock(Profile.NEWEST_NETWORK_VERSION));
        return codec == null ? Bits.EMPTY : untyped(codec.zero());
    }

    private static @Nullable Codec codec(ValueType type, Profile profile) {
        return Codecs.of(new TypeResolver(profile, profile.release()).resolve(type), profile);
    }

    private static Encoding encoding(ValueType type, Profile profile) {
        return type instanceof ValueType.MovementType movement
                ? Encoding.of(profile).moving(movement.precision())
                : Encoding.of(profile);
    }

    private static Object untyped(Value value) {
        if (value instanceof Value.Unsigned64 number) {
            return number.bits();
        } else if (value instanceof Value.Float32 number) {
            return (double) number.value();
        } else if (value instanceof Value.Enumerated entry) {
            return entry.number();
        } else if (value instanceof Value.Reference reference) {
            return reference.guid();
        } else if (value instanceof Value.Named name) {
            return name.name();
        } else if (value instanceof Value.Id id) {
            return id.id();
        } else if (value instanceof Value.Point point) {
            return point.vector();
        } else if (value instanceof Value.Rotation rotation) {
            return rotation.rotator();
        } else if (value instanceof Value.Move move) {
            return move.movement();
        } else if (value instanceof Value.Array array) {
            return array.elements().stream().map(UntypedValues::untyped).toList();
        } else if (value instanceof Struct struct) {
            return struct.parts().stream().map(part -> untyped(part.value())).toList();
        }
        return value instanceof FastArrayUpdate ? value : new PlainValues(Long::toString).of(value);
    }

    /** {@code like} is a value of the same type, which says what a number stands for. */
    private static Value typed(Object value, Value like) {
        if (value instanceof Long number) {
            return like instanceof Value.Int
                    ? new Value.Int(number)
                    : like instanceof Value.Unsigned64
                            ? new Value.Unsigned64(number)
                            : like instanceof Value.Enumerated
                                    ? new Value.Enumerated(number, null)
                                    : Value.Reference.to(number);
        } else if (value instanceof Double number) {
            return like instanceof Value.Float32 ? new Value.Float32(number.floatValue()) : new Value.Float64(number);
        } else if (value instanceof Boolean flag) {
            return new Value.Bool(flag);
        } else if (value instanceof String text) {
            return new Value.Text(text);
        } else if (value instanceof Name name) {
            return new Value.Named(name);
        } else if (value instanceof UniqueId id) {
            return new Value.Id(id);
        } else if (value instanceof Vector vector) {
            return new Value.Point(vector);
        } else if (value instanceof Rotator rotator) {
            return new Value.Rotation(rotator);
        }
        return value instanceof Movement movement ? new Value.Move(movement) : (Value) value;
    }
}
