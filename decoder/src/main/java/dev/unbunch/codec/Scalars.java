package dev.unbunch.codec;

import dev.unbunch.actor.GuidCache;
import dev.unbunch.actor.ObjectRef;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Name;
import dev.unbunch.control.UniqueId;
import dev.unbunch.profile.Gate;
import dev.unbunch.schema.ValueType;
import dev.unbunch.value.Value;

/** The codecs of numbers, text and objects. */
final class Scalars {
    private static final GuidCache NO_NAMES = new GuidCache();

    static final Codec BOOL = new Leaf<>(
            Value.Bool.class,
            new Value.Bool(false),
            (in, field, encoding) -> new Value.Bool(in.bit(field)),
            (out, flag, encoding) -> out.bit(flag.value()));
    /** A bool inside a native serializer, which writes it as a file would. */
    static final Codec BOOL32 = new Leaf<>(
            Value.Bool.class,
            new Value.Bool(false),
            (in, field, encoding) -> new Value.Bool(readFlag(in, field, Integer.SIZE)),
            (out, flag, encoding) -> out.int32(flag.value() ? 1 : 0));

    static final Codec PACKED = new Leaf<>(
            Value.Int.class,
            new Value.Int(0),
            (in, field, encoding) -> new Value.Int(in.packed(field)),
            (out, number, encoding) -> out.packed(number.value()));
    static final Codec UINT64 = new Leaf<>(
            Value.Unsigned64.class,
            new Value.Unsigned64(0),
            (in, field, encoding) -> new Value.Unsigned64(in.unsigned(field, Long.SIZE)),
            (out, number, encoding) -> out.uint(number.bits(), Long.SIZE));
    static final Codec FLOAT = new Leaf<>(
            Value.Float32.class,
            new Value.Float32(0),
            (in, field, encoding) -> new Value.Float32(in.float32(field)),
            (out, number, encoding) -> out.float32(number.value()));
    static final Codec DOUBLE = new Leaf<>(
            Value.Float64.class,
            new Value.Float64(0),
            (in, field, encoding) -> new Value.Float64(in.float64(field)),
            (out, number, encoding) -> out.float64(number.value()));
    static final Codec STRING = new Leaf<>(
            Value.Text.class,
            new Value.Text(""),
            (in, field, encoding) -> new Value.Text(in.string(field)),
            (out, text, encoding) -> out.string(text.value()));
    static final Codec NAME = new Leaf<>(
            Value.Named.class,
            new Value.Named(new Name.Hardcoded(0)),
            (in, field, encoding) ->
                    new Value.Named(Name.read(in, field, encoding.profile().has(Gate.CHANNEL_NAMES))),
            (out, name, encoding) -> name.name().write(out, encoding.profile().has(Gate.CHANNEL_NAMES)));
    static final Codec UNIQUE_ID = new Leaf<>(
            Value.Id.class,
            new Value.Id(UniqueId.EMPTY),
            (in, field, encoding) -> new Value.Id(
                    UniqueId.read(in, field).namedAsIn(encoding.profile().release())),
            (out, id, encoding) -> id.id().write(out));
    static final Codec OBJECT = new Leaf<>(
            Value.Reference.class,
            Value.Reference.NONE,
            (in, field, encoding) -> new Value.Reference(ObjectRef.read(in, field, NO_NAMES)),
            (out, reference, encoding) -> reference.target().write(out));

    /** A soft object pointer: a path, or from network version 29 on either that or a NetGUID. */
    static final Codec SOFT_OBJECT = new Leaf<>(
            Value.class,
            STRING.zero(),
            (in, field, encoding) -> (!encoding.profile().has(Gate.SOFT_REFERENCE_GUIDS) || in.bit("is a path")
                            ? STRING
                            : OBJECT)
                    .read(in, field, encoding),
            (out, value, encoding) -> {
                if (encoding.profile().has(Gate.SOFT_REFERENCE_GUIDS)) {
                    out.bit(value instanceof Value.Text);
                }
                (value instanceof Value.Text ? STRING : OBJECT).write(out, value, encoding);
            });

    static final Codec UINT8 = integer(Byte.SIZE, false);
    static final Codec INT8 = integer(Byte.SIZE, true);
    static final Codec INT16 = integer(Short.SIZE, true);
    static final Codec INT32 = integer(Integer.SIZE, true);
    static final Codec INT64 = integer(Long.SIZE, true);

    /** The engine's short list of objects. */
    static final Codec OBJECTS = ArrayCodec.counted(6, OBJECT);

    private Scalars() {}

    static boolean readFlag(BitReader in, String field, int width) {
        long flag = in.unsigned(field, width);
        if (flag > 1) {
            throw in.error(field + " is " + flag + ", and no bool");
        }
        return flag == 1;
    }

    /** A value that takes no bits. */
    static Codec constant(Value value) {
        return new Leaf<>(Value.class, value, (in, field, encoding) -> value, (out, same, encoding) -> {});
    }

    static Codec integer(int width, boolean signed) {
        return width == Long.SIZE && !signed
                ? UINT64
                : new Leaf<>(
                        Value.Int.class,
                        new Value.Int(0),
                        (in, field, encoding) ->
                                new Value.Int(signed ? in.signed(field, width) : in.unsigned(field, width)),
                        (out, number, encoding) -> out.uint(number.value(), width));
    }

    static Codec enumeration(ValueType.EnumType type) {
        return new Leaf<>(
                Value.Enumerated.class,
                entry(0, type),
                (in, field, encoding) -> entry(in.unsigned(field, type.width()), type),
                (out, entry, encoding) -> out.uint(entry.number(), type.width()));
    }

    private static Value.Enumerated entry(long number, ValueType.EnumType type) {
        return new Value.Enumerated(number, type.label(number));
    }
}
