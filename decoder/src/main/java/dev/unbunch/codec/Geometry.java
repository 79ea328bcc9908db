package dev.unbunch.codec;

import dev.unbunch.actor.Rotator;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.profile.Gate;
import dev.unbunch.schema.Movement;
import dev.unbunch.value.Value;
import java.util.List;

/** The codecs of vectors, rotators and movement. */
final class Geometry {
    private static final Value.Point ORIGIN = new Value.Point(Vector.ZERO);
    private static final Value.Rotation ROTATOR_ZERO = new Value.Rotation(Rotator.ZERO);

    static final Codec VECTOR = new Leaf<>(
            Value.Point.class,
            ORIGIN,
            (in, field, encoding) -> new Value.Point(Vector.readPlain(in, encoding.profile())),
            (out, point, encoding) -> point.vector().writePlain(out, encoding.profile()));
    static final Codec WHOLE = quantized(Vector.Quantization.WHOLE);
    static final Codec TENTHS = quantized(Vector.Quantization.TENTHS);
    static final Codec HUNDREDTHS = quantized(Vector.Quantization.HUNDREDTHS);

    /** A vector whose components lie between -1 and 1. */
    static final Codec NORMAL = new Leaf<>(
            Value.Point.class,
            ORIGIN,
            (in, field, encoding) ->
                    new Value.Point(new Vector(readUnit(in, "x"), readUnit(in, "y"), readUnit(in, "z"))),
            (out, point, encoding) -> {
                for (double component : new double[] {
                    point.vector().x(), point.vector().y(), point.vector().z()
                }) {
                    out.uint(Math.round(component * 32_767) + 32_768, 16);
                }
            });

    static final Codec ROTATOR = new Leaf<>(
            Value.Rotation.class,
            ROTATOR_ZERO,
            (in, field, encoding) -> new Value.Rotation(Rotator.read(in, Rotator.SHORT)),
            (out, rotation, encoding) -> rotation.rotator().write(out, Rotator.SHORT));
    static final Codec MOVEMENT = new Leaf<>(
            Value.Move.class,
            new Value.Move(Movement.of(Vector.ZERO, Rotator.ZERO, Vector.ZERO)),
            (in, field, encoding) -> new Value.Move(Movement.read(in, encoding.movement(), encoding.profile())),
            (out, move, encoding) -> move.movement().write(out, encoding.movement(), encoding.profile()));

    /** Inside a native serializer: three floats, or from 5.0 three doubles, whatever the network version says of vectors. */
    static final Codec RAW_VECTOR = new Leaf<>(
            Value.Point.class,
            ORIGIN,
            (in, field, encoding) ->
                    new Value.Point(new Vector(readRaw(in, encoding), readRaw(in, encoding), readRaw(in, encoding))),
            (out, point, encoding) -> writeRaw(
                    out,
                    encoding,
                    point.vector().x(),
                    point.vector().y(),
                    point.vector().z()));

    static final Codec RAW_ROTATOR = new Leaf<>(
            Value.Rotation.class,
            ROTATOR_ZERO,
            (in, field, encoding) -> new Value.Rotation(
                    new Rotator(readRaw(in, encoding), readRaw(in, encoding), readRaw(in, encoding))),
            (out, rotation, encoding) -> writeRaw(
                    out,
                    encoding,
                    rotation.rotator().pitch(),
                    rotation.rotator().yaw(),
                    rotation.rotator().roll()));

    private static final Codec RAW_QUATERNION =
            Archive.codec(ar -> ar.parts(ar.since(5, 0) ? Scalars.DOUBLE : Scalars.FLOAT, "x", "y", "z", "w"));

    static final Codec RAW_TRANSFORM = Archive.codec(ar -> {
        ar.part("rotation", RAW_QUATERNION);
        ar.parts(RAW_VECTOR, "translation", "scale");
    });

    /** A quaternion has length 1, so its w is not sent. */
    static final Codec QUATERNION = Archive.codec(ar -> {
        double squares = 0;
        for (String axis : List.of("x", "y", "z")) {
            Value part = ar.part(axis, real(ar));
            squares +=
                    Math.pow(part instanceof Value.Float32 single ? single.value() : ((Value.Float64) part).value(), 2);
        }
        ar.part("w", Scalars.constant(new Value.Float64(Math.sqrt(Math.max(0, 1 - squares)))));
    });

    static final Codec VECTOR_2D = Archive.codec(ar -> ar.parts(real(ar), "x", "y"));
    static final Codec PLANE = Archive.codec(ar -> ar.parts(Scalars.INT16, "x", "y", "z", "w"));

    private Geometry() {}

    /** One component of a plain vector. */
    private static Codec real(Archive ar) {
        return ar.encoding.profile().has(Gate.DOUBLE_VECTORS) ? Scalars.DOUBLE : Scalars.FLOAT;
    }

    private static double readRaw(BitReader in, Encoding encoding) {
        return encoding.release().isSince(5, 0) ? in.float64("component") : in.float32("component");
    }

    private static void writeRaw(BitWriter out, Encoding encoding, double... components) {
        for (double component : components) {
            if (encoding.release().isSince(5, 0)) {
                out.float64(component);
            } else {
                out.float32((float) component);
            }
        }
    }

    static Codec quantized(Vector.Quantization precision) {
        return new Leaf<>(
                Value.Point.class,
                ORIGIN,
                (in, field, encoding) -> new Value.Point(Vector.readQuantized(in, precision, encoding.profile())),
                (out, point, encoding) -> point.vector().writeQuantized(out, precision, encoding.profile()));
    }

    private static double readUnit(BitReader in, String axis) {
        return (in.uint(axis, 16) - 32_768) / 32_767.0;
    }
}
