package dev.unbunch.actor;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import org.jspecify.annotations.Nullable;

/**
 * The record that starts an opening bunch and says which actor the channel is for.
 *
 * @param archetype the GUID of the object that a dynamic actor is copied from, otherwise 0
 * @param transform where a dynamic actor starts; null for an actor placed in the level, and for a destruction notice
 */
public record Spawn(
        long actor, long archetype, long level, @Nullable Transform transform) {
    /** A dynamic actor's state at its spawn. */
    public record Transform(Vector location, Rotator rotation, Vector scale, Vector velocity) {
        public static Transform at(Vector location) {
            return new Transform(location, Rotator.ZERO, Vector.ONE, Vector.ZERO);
        }
    }

    /** An actor that the client already has from its level, or one whose destruction is announced. */
    public static Spawn existing(long actor) {
        return new Spawn(actor, 0, 0, null);
    }

    /** Reads only the actor and its archetype, which every version sends alike. */
    static Spawn readIdentity(BitReader in, boolean closes, GuidCache known) {
        long actor = ObjectRef.read(in, "actor", known).guid();
        if (actor == 0) {
            throw in.error("the channel opens for the null object");
        }
        if (!ObjectRef.isDynamic(actor) || (closes && !in.hasRemaining())) {
            return existing(actor);
        }
        long archetype = ObjectRef.read(in, "archetype", known).guid();
        if (archetype == 0) {
            throw in.error("a spawned actor has no archetype");
        }
        return new Spawn(actor, archetype, 0, null);
    }

    static Spawn read(BitReader in, boolean closes, Profile profile, GuidCache known) {
        in.begin("spawn");
        Spawn spawn = readIdentity(in, closes, known);
        if (spawn.archetype != 0) {
            long level = profile.has(Gate.SPAWN_LEVEL)
                    ? ObjectRef.read(in, "level", known).guid()
                    : 0;
            Transform transform = new Transform(
                    readVector(in, "location", Vector.ZERO, profile),
                    readRotation(in, profile),
                    readVector(in, "scale", Vector.ONE, profile),
                    readVector(in, "velocity", Vector.ZERO, profile));
            spawn = new Spawn(spawn.actor, spawn.archetype, level, transform);
        }
        in.end();
        return spawn;
    }

    private static Vector readVector(BitReader in, String field, Vector absent, Profile profile) {
        in.begin(field);
        Vector vector = absent;
        if (in.bit("present")) {
            boolean quantized = !profile.has(Gate.SPAWN_QUANTIZED_BIT) || in.bit("quantized");
            vector = quantized
                    ? Vector.readQuantized(in, Vector.Quantization.TENTHS, profile)
                    : Vector.readPlain(in, profile);
        }
        in.end();
        in.note(vector);
        return vector;
    }

    private static Rotator readRotation(BitReader in, Profile profile) {
        in.begin("rotation");
        Rotator rotation = Rotator.ZERO;
        if (in.bit("present")) {
            rotation = profile.has(Gate.DOUBLE_SPAWN_ROTATION)
                    ? new Rotator(in.float64("pitch"), in.float64("yaw"), in.float64("roll"))
                    : Rotator.read(in, Rotator.SHORT);
        }
        in.end();
        in.note(rotation);
        return rotation;
    }

    void write(BitWriter out, Profile profile) {
        out.packed(actor);
        if (transform == null) {
            return;
        }
        out.packed(archetype);
        if (profile.has(Gate.SPAWN_LEVEL)) {
            out.packed(level);
        }
        writeVector(out, transform.location, Vector.ZERO, profile);
        writeRotation(out, transform.rotation, profile);
        writeVector(out, transform.scale, Vector.ONE, profile);
        writeVector(out, transform.velocity, Vector.ZERO, profile);
    }

    private static void writeVector(BitWriter out, Vector vector, Vector absent, Profile profile) {
        out.bit(!vector.equals(absent));
        if (!vector.equals(absent)) {
            if (profile.has(Gate.SPAWN_QUANTIZED_BIT)) {
                out.bit(true);
            }
            vector.writeQuantized(out, Vector.Quantization.TENTHS, profile);
        }
    }

    private static void writeRotation(BitWriter out, Rotator rotation, Profile profile) {
        out.bit(!rotation.equals(Rotator.ZERO));
        if (rotation.equals(Rotator.ZERO)) {
            return;
        }
        if (profile.has(Gate.DOUBLE_SPAWN_ROTATION)) {
            out.float64(rotation.pitch()).float64(rotation.yaw()).float64(rotation.roll());
        } else {
            rotation.write(out, Rotator.SHORT);
        }
    }

    /** Whether it is probably a player controller, which adds bytes to this record. A connection's first actor is one. */
    public boolean isLikelyController(boolean first, GuidCache known) {
        NetObject object = known.get(archetype);
        String className = object == null ? null : object.className();
        return archetype != 0 && (first || (className != null && className.contains("PlayerController")));
    }
}
