package dev.unbunch.schema;

import dev.unbunch.actor.Rotator;
import dev.unbunch.actor.Vector;
import dev.unbunch.api.Internal;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import org.jspecify.annotations.Nullable;

/**
 * The engine's {@code FRepMovement}.
 *
 * @param angularVelocity present if the actor is simulated by physics
 * @param serverFrame 0 if absent
 * @param physicsHandle -1 if absent
 */
public record Movement(
        Vector location,
        Rotator rotation,
        Vector velocity,
        boolean asleep,
        @Nullable Vector angularVelocity,
        int serverFrame,
        int physicsHandle,
        @Nullable Vector acceleration) {

    /** A class's settings, which are not sent. The scales are 1, 10 or 100. */
    public record Precision(int locationScale, int velocityScale, int rotationWidth) {
        public static final Precision DEFAULT = new Precision(1, 1, Rotator.BYTE);
        public static final Precision CHARACTER = new Precision(100, 1, Rotator.BYTE);
    }

    public static Movement of(Vector location, Rotator rotation, Vector velocity) {
        return new Movement(location, rotation, velocity, false, null, 0, -1, null);
    }

    private static Vector.Quantization quantization(int scale) {
        return new Vector.Quantization(scale, scale == 1 ? 24 : scale == 10 ? 27 : 30);
    }

    @Internal
    public static Movement read(BitReader in, Precision precision, Profile profile) {
        boolean asleep = in.bit("physics asleep");
        boolean physics = in.bit("physics");
        boolean hasFrame = profile.has(Gate.MOVEMENT_SERVER_FRAME) && in.bit("has server frame");
        boolean hasHandle = profile.has(Gate.MOVEMENT_SERVER_FRAME) && in.bit("has physics handle");
        Vector.Quantization speed = quantization(precision.velocityScale);
        return new Movement(
                Vector.readQuantized(in, quantization(precision.locationScale), profile),
                Rotator.read(in, precision.rotationWidth),
                Vector.readQuantized(in, speed, profile),
                asleep,
                physics ? Vector.readQuantized(in, speed, profile) : null,
                hasFrame ? in.packed("server frame") : 0,
                hasHandle ? in.packed("physics handle") : -1,
                profile.has(Gate.MOVEMENT_ACCELERATION) && in.bit("has acceleration")
                        ? Vector.readQuantized(in, speed, profile)
                        : null);
    }

    @Internal
    public void write(BitWriter out, Precision precision, Profile profile) {
        boolean frames = profile.has(Gate.MOVEMENT_SERVER_FRAME);
        out.bit(asleep).bit(angularVelocity != null);
        if (frames) {
            out.bit(serverFrame > 0).bit(physicsHandle >= 0);
        }
        Vector.Quantization speed = quantization(precision.velocityScale);
        location.writeQuantized(out, quantization(precision.locationScale), profile);
        rotation.write(out, precision.rotationWidth);
        velocity.writeQuantized(out, speed, profile);
        if (angularVelocity != null) {
            angularVelocity.writeQuantized(out, speed, profile);
        }
        if (frames && serverFrame > 0) {
            out.packed(serverFrame);
        }
        if (frames && physicsHandle >= 0) {
            out.packed(physicsHandle);
        }
        if (profile.has(Gate.MOVEMENT_ACCELERATION)) {
            out.bit(acceleration != null);
            if (acceleration != null) {
                acceleration.writeQuantized(out, speed, profile);
            }
        }
    }
}
