package dev.unbunch.actor;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import java.math.BigDecimal;

/** A vector in the engine's units, and its encodings. */
public record Vector(double x, double y, double z) {
    public static final Vector ZERO = new Vector(0, 0, 0);
    public static final Vector ONE = new Vector(1, 1, 1);

    /**
     * The precision of a quantized vector, which is not sent.
     *
     * @param scale what each component is multiplied by before rounding
     * @param maxBits the bound of the width field in the old encoding
     */
    public record Quantization(int scale, int maxBits) {
        public static final Quantization WHOLE = new Quantization(1, 20);
        public static final Quantization TENTHS = new Quantization(10, 24);
        public static final Quantization HUNDREDTHS = new Quantization(100, 30);
    }

    /** Beyond this a scaled component no longer fits the widest encoding. */
    private static final double MAX_SCALED = 0x1p62;

    public static Vector readPlain(BitReader in, Profile profile) {
        return readFloats(in, profile.has(Gate.DOUBLE_VECTORS));
    }

    public void writePlain(BitWriter out, Profile profile) {
        writeFloats(out, profile.has(Gate.DOUBLE_VECTORS));
    }

    static Vector readFloats(BitReader in, boolean doubles) {
        return doubles
                ? new Vector(in.float64("x"), in.float64("y"), in.float64("z"))
                : new Vector(in.float32("x"), in.float32("y"), in.float32("z"));
    }

    void writeFloats(BitWriter out, boolean doubles) {
        if (doubles) {
            out.float64(x).float64(y).float64(z);
        } else {
            out.float32((float) x).float32((float) y).float32((float) z);
        }
    }

    public static Vector readQuantized(BitReader in, Quantization precision, Profile profile) {
        if (!profile.has(Gate.SCALED_VECTORS)) {
            int width = in.bounded("width - 2", precision.maxBits) + 2;
            long bias = 1L << (width - 1);
            double scale = precision.scale;
            return new Vector(
                    (in.unsigned("x", width) - bias) / scale,
                    (in.unsigned("y", width) - bias) / scale,
                    (in.unsigned("z", width) - bias) / scale);
        }
        int width = in.uint("width", 6);
        if (width == 0) {
            return readFloats(in, in.bit("doubles"));
        }
        double scale = in.bit("scaled") ? precision.scale : 1;
        return new Vector(in.signed("x", width) / scale, in.signed("y", width) / scale, in.signed("z", width) / scale);
    }

    public void writeQuantized(BitWriter out, Quantization precision, Profile profile) {
        long[] scaled = {
            Math.round(x * precision.scale), Math.round(y * precision.scale), Math.round(z * precision.scale)
        };
        int width = 1;
        for (long component : scaled) {
            width = Math.max(width, Long.SIZE + 1 - Long.numberOfLeadingZeros(component < 0 ? ~component : component));
        }
        if (!profile.has(Gate.SCALED_VECTORS)) {
            width = Math.min(Math.max(width, 2), precision.maxBits + 1);
            long bias = 1L << (width - 1);
            out.bounded(width - 2, precision.maxBits);
            for (long component : scaled) {
                out.uint(Math.max(-bias, Math.min(bias - 1, component)) + bias, width);
            }
        } else if ((Math.abs(x) + Math.abs(y) + Math.abs(z)) * precision.scale < MAX_SCALED) {
            out.uint(width, 6).bit(true);
            for (long component : scaled) {
                out.uint(component, width);
            }
        } else {
            writeFloats(out.uint(0, 6).bit(true), true);
        }
    }

    public double distanceTo(Vector other) {
        return Math.sqrt(Math.pow(x - other.x, 2) + Math.pow(y - other.y, 2) + Math.pow(z - other.z, 2));
    }

    /** {@code (4700, -250, -368.1)}. */
    @Override
    public String toString() {
        return "(" + plain(x) + ", " + plain(y) + ", " + plain(z) + ")";
    }

    private static String plain(double value) {
        return Double.isFinite(value) && Math.abs(value) < 1e15
                ? BigDecimal.valueOf(Math.round(value * 1000), 3)
                        .stripTrailingZeros()
                        .toPlainString()
                : Double.toString(value);
    }
}
