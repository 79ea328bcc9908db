package dev.unbunch.actor;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;

/** A rotation in degrees, and its encodings. */
public record Rotator(double pitch, double yaw, double roll) {
    public static final Rotator ZERO = new Rotator(0, 0, 0);

    /** The widths of an axis in the short and the byte rotator. */
    public static final int SHORT = 16;

    public static final int BYTE = 8;

    public static Rotator read(BitReader in, int width) {
        return new Rotator(
                readAxis(in, "has pitch", "pitch", width),
                readAxis(in, "has yaw", "yaw", width),
                readAxis(in, "has roll", "roll", width));
    }

    private static double readAxis(BitReader in, String flag, String field, int width) {
        return in.bit(flag) ? in.uint(field, width) * 360.0 / (1 << width) : 0;
    }

    public void write(BitWriter out, int width) {
        for (double degrees : new double[] {pitch, yaw, roll}) {
            long steps = Math.round(degrees * (1 << width) / 360) & ((1 << width) - 1);
            out.bit(steps != 0);
            if (steps != 0) {
                out.uint(steps, width);
            }
        }
    }

    @Override
    public String toString() {
        return new Vector(pitch, yaw, roll).toString();
    }
}
