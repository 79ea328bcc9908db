package dev.unbunch.iris;

import dev.unbunch.actor.Rotator;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.profile.Profile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;

/** The encodings that all parts of Iris share. */
final class Primitives {
    /** The width of the field that gives the byte count of a {@code v16}, a {@code v32} and a {@code v64}. */
    static final int V16 = 1;

    static final int V32 = 2;
    static final int V64 = 3;

    private static final int HANDLE_BITS = 60;
    private static final Vector.Quantization EIGHTHS = new Vector.Quantization(8, 0);

    /** Iris quantizes vectors as every release since 5.0 does. */
    private static final Profile VECTORS = Profile.engine("5.5");

    private Primitives() {}

    static long readVariable(BitReader in, String field, int countBits) {
        return in.unsigned(field, Byte.SIZE * (in.uint("bytes - 1", countBits) + 1));
    }

    static void writeVariable(BitWriter out, long value, int countBits) {
        int bytes = Math.max(1, (Long.SIZE - Long.numberOfLeadingZeros(value) + 7) / Byte.SIZE);
        out.uint(bytes - 1, countBits).uint(value, Byte.SIZE * bytes);
    }

    static long readHandle(BitReader in, String field) {
        long handle = readVariable(in, field, V64);
        if (handle >>> HANDLE_BITS != 0) {
            throw in.error("a handle has more than " + HANDLE_BITS + " bits");
        }
        return handle;
    }

    static void writeHandle(BitWriter out, long handle) {
        writeVariable(out, handle, V64);
    }

    /** 0 if there is none. */
    static long readOptionalHandle(BitReader in, String field) {
        return in.bit("has handle") ? readHandle(in, field) : 0;
    }

    static void writeOptionalHandle(BitWriter out, long handle) {
        out.bit(handle != 0);
        if (handle != 0) {
            writeHandle(out, handle);
        }
    }

    static <T> List<T> readList(BitReader in, String more, Supplier<T> item) {
        List<T> items = new ArrayList<>(0);
        while (in.bit(more)) {
            items.add(item.get());
        }
        return items;
    }

    static <T> void writeList(BitWriter out, List<T> items, Consumer<T> writer) {
        for (T item : items) {
            out.bit(true);
            writer.accept(item);
        }
        out.bit(false);
    }

    static Vector readVector(BitReader in, String field, Vector absent) {
        in.begin(field);
        Vector vector = !in.bit("present")
                ? absent
                : in.bit("quantized")
                        ? Vector.readQuantized(in, EIGHTHS, VECTORS)
                        : new Vector(readAxis(in, "x"), readAxis(in, "y"), readAxis(in, "z"));
        in.end();
        in.note(vector);
        return vector;
    }

    private static double readAxis(BitReader in, String axis) {
        return in.bit("not zero") ? in.float64(axis) : 0;
    }

    /** It is quantized if that loses nothing. */
    static void writeVector(BitWriter out, Vector vector, Vector absent) {
        out.bit(!vector.equals(absent));
        if (vector.equals(absent)) {
            return;
        }
        double[] axes = {vector.x(), vector.y(), vector.z()};
        boolean quantized =
                Arrays.stream(axes).allMatch(axis -> axis * EIGHTHS.scale() == (int) (axis * EIGHTHS.scale()));
        out.bit(quantized);
        if (quantized) {
            vector.writeQuantized(out, EIGHTHS, VECTORS);
            return;
        }
        for (double axis : axes) {
            out.bit(axis != 0);
            if (axis != 0) {
                out.float64(axis);
            }
        }
    }

    static Rotator readRotator(BitReader in) {
        in.begin("rotation");
        int axes = in.bit("present") ? in.uint("axes", 3) : 0;
        Rotator rotation = new Rotator(
                readAngle(in, "pitch", axes & 1), readAngle(in, "yaw", axes & 2), readAngle(in, "roll", axes & 4));
        in.end();
        in.note(rotation);
        return rotation;
    }

    private static double readAngle(BitReader in, String axis, int sent) {
        return sent == 0 ? 0 : in.uint(axis, Rotator.SHORT) * 360.0 / (1 << Rotator.SHORT);
    }

    static void writeRotator(BitWriter out, Rotator rotation) {
        long[] steps = DoubleStream.of(rotation.pitch(), rotation.yaw(), rotation.roll())
                .mapToLong(degrees -> Math.round(degrees * (1 << Rotator.SHORT) / 360) & 0xFFFF)
                .toArray();
        out.bit(!rotation.equals(Rotator.ZERO));
        if (!rotation.equals(Rotator.ZERO)) {
            Arrays.stream(steps).forEach(step -> out.bit(step != 0));
            Arrays.stream(steps).filter(step -> step != 0).forEach(step -> out.uint(step, Rotator.SHORT));
        }
    }
}
