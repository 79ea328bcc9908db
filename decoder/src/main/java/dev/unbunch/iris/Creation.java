package dev.unbunch.iris;

import dev.unbunch.actor.ObjectRef;
import dev.unbunch.actor.Spawn;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import org.jspecify.annotations.Nullable;

/** The header that says what a new object is. Its protocol id is a hash of its class's replicated layout and defaults. */
public sealed interface Creation {
    long protocolId();

    /**
     * An actor.
     *
     * @param source a spawned actor's archetype, or a placed actor itself
     * @param level {@link Reference#NONE} for the persistent level
     * @param transform null for a placed actor
     * @param classData what its class adds, as a player controller does
     */
    record OfActor(
            long protocolId,
            Reference source,
            Reference level,
            Spawn.@Nullable Transform transform,
            boolean preRegistered,
            Bits classData)
            implements Creation {
        private static OfActor read(BitReader in, long protocolId, long handle, IrisLayout layout) {
            boolean dynamic = in.bit("dynamic");
            if (dynamic != ObjectRef.isDynamic(handle)) {
                throw in.error("an actor is " + (dynamic ? "dynamic" : "static") + ", and its handle is not");
            }
            Reference source = Reference.read(in, dynamic ? "archetype" : "actor", layout);
            Reference level =
                    !dynamic || in.bit("persistent level") ? Reference.NONE : Reference.read(in, "level", layout);
            Spawn.Transform transform = dynamic ? readTransform(in) : null;
            boolean preRegistered = dynamic && layout == IrisLayout.V5_6 && in.bit("pre-registered");
            return new OfActor(
                    protocolId,
                    source,
                    level,
                    transform,
                    preRegistered,
                    in.bit("has class data") ? in.bits("class data", in.uint("bits - 1", 16) + 1) : Bits.EMPTY);
        }

        private static Spawn.Transform readTransform(BitReader in) {
            Vector location = Primitives.readVector(in, "location", Vector.ZERO);
            Vector scale = Primitives.readVector(in, "scale", Vector.ONE);
            Vector velocity = Primitives.readVector(in, "velocity", Vector.ZERO);
            return new Spawn.Transform(location, Primitives.readRotator(in), scale, velocity);
        }

        private void writeRest(BitWriter out, IrisLayout layout) {
            source.write(out.bit(transform != null), layout);
            if (transform != null) {
                out.bit(level.equals(Reference.NONE));
                if (!level.equals(Reference.NONE)) {
                    level.write(out, layout);
                }
                Primitives.writeVector(out, transform.location(), Vector.ZERO);
                Primitives.writeVector(out, transform.scale(), Vector.ONE);
                Primitives.writeVector(out, transform.velocity(), Vector.ZERO);
                Primitives.writeRotator(out, transform.rotation());
                if (layout == IrisLayout.V5_6) {
                    out.bit(preRegistered);
                }
            }
            out.bit(!classData.isEmpty());
            if (!classData.isEmpty()) {
                out.uint(classData.length() - 1, 16).bits(classData);
            }
        }
    }

    /**
     * A subobject.
     *
     * @param source a spawned subobject's class, or a stably named one itself
     * @param outer of a spawned one: null for the transient package, and {@link Reference#NONE} for the root object
     */
    record OfSubobject(
            long protocolId,
            boolean spawned,
            Reference source,
            @Nullable Reference outer) implements Creation {
        private static OfSubobject read(BitReader in, long protocolId, IrisLayout layout) {
            boolean spawned = in.bit("dynamic") && !(layout == IrisLayout.V5_4 && in.bit("stably named"));
            Reference source = Reference.read(in, spawned ? "class" : "subobject", layout);
            Reference outer = !spawned || in.bit("outer is the transient package")
                    ? null
                    : in.bit("outer is the root") ? Reference.NONE : Reference.read(in, "outer", layout);
            return new OfSubobject(protocolId, spawned, source, outer);
        }

        private void writeRest(BitWriter out, IrisLayout layout) {
            out.bit(spawned);
            if (spawned && layout == IrisLayout.V5_4) {
                out.bit(false);
            }
            source.write(out, layout);
            if (spawned) {
                out.bit(outer == null);
            }
            if (spawned && outer != null) {
                out.bit(outer.equals(Reference.NONE));
                if (!outer.equals(Reference.NONE)) {
                    outer.write(out, layout);
                }
            }
        }
    }

    /** Made by a factory of the game's own. The rest of its header cannot be told from its state. */
    record OfGame(long protocolId, int factory) implements Creation {}

    static Creation read(BitReader in, long handle, IrisLayout layout) {
        in.begin("creation");
        boolean old = layout == IrisLayout.V5_4;
        int stated = old ? 0 : in.uint("factory", 3);
        long protocolId = in.unsigned("protocol id", old ? Long.SIZE : Integer.SIZE);
        int factory = old && !in.bit("is an actor") ? 1 : stated;
        Creation creation = switch (factory) {
            case 0 -> OfActor.read(in, protocolId, handle, layout);
            case 1 -> OfSubobject.read(in, protocolId, layout);
            default -> new OfGame(protocolId, factory);
        };
        in.end();
        return creation;
    }

    default void write(BitWriter out, IrisLayout layout) {
        if (layout == IrisLayout.V5_4) {
            out.uint(protocolId(), Long.SIZE).bit(this instanceof OfActor);
        } else {
            out.uint(this instanceof OfGame own ? own.factory : this instanceof OfActor ? 0 : 1, 3)
                    .uint(protocolId(), Integer.SIZE);
        }
        if (this instanceof OfActor actor) {
            actor.writeRest(out, layout);
        } else if (this instanceof OfSubobject subobject) {
            subobject.writeRest(out, layout);
        }
    }
}
