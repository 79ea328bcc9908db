package dev.unbunch.codec;

import dev.unbunch.actor.Rotator;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.BitReader;
import dev.unbunch.schema.Movement;
import dev.unbunch.value.Value;

/** The codecs of vectors, rotators and movement. */
final class Geometry {
    private static final Value.Point ORIGIN = new Value.Point(Vector.ZERO);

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
            new Value.Rotation(Rotator.ZERO),
            (in, field, encoding) -> new Value.Rotation(Rotator.read(in, Rotator.SHORT)),
            (out, rotation, encoding) -> rotation.rotator().write(out, Rotator.SHORT));
    static final Codec MOVEMENT = new Leaf<>(
            Value.Move.class,
            new Value.Move(Movement.of(Vector.ZERO, Rotator.ZERO, Vector.ZERO)),
            (in, field, encoding) -> new Value.Move(Movement.read(in, encoding.movement(), encoding.profile())),
            (out, move, encoding) -> move.movement().write(out, encoding.movement(), encoding.profile()));

    private Geometry() {}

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
