package dev.unbunch.actor;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.net.Direction;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;

/**
 * The properties and calls of one object of an actor channel: the actor itself, or one of its subobjects.
 *
 * @param subobject {@link ObjectRef#NULL} for the actor itself
 * @param classGuid the class of a {@link Target#SPAWNED_SUBOBJECT}, otherwise 0
 * @param outerGuid the outer of a spawned subobject when that is not the actor, otherwise 0
 * @param deleteFlag for a deleted subobject: 0 destroyed, 1 torn off, 2 forced
 * @param payload the property stream if {@code hasProperties}, then fields; its inside needs the class's layout
 */
public record ContentBlock(
        Target target,
        boolean hasProperties,
        ObjectRef subobject,
        long classGuid,
        long outerGuid,
        int deleteFlag,
        Bits payload) {

    /** What a block is about. */
    public enum Target {
        ACTOR,
        /** A subobject that the receiver already has. Its class is never sent. */
        NAMED_SUBOBJECT,
        /** A subobject that the client creates from the class given. */
        SPAWNED_SUBOBJECT,
        DELETED_SUBOBJECT
    }

    public static ContentBlock ofActor(boolean hasProperties, Bits payload) {
        return new ContentBlock(Target.ACTOR, hasProperties, ObjectRef.NULL, 0, 0, 0, payload);
    }

    public static ContentBlock ofNamed(long subobject, boolean hasProperties, Bits payload) {
        return new ContentBlock(Target.NAMED_SUBOBJECT, hasProperties, ObjectRef.of(subobject), 0, 0, 0, payload);
    }

    public static ContentBlock ofSpawned(long subobject, long classGuid, boolean hasProperties, Bits payload) {
        return new ContentBlock(
                Target.SPAWNED_SUBOBJECT, hasProperties, ObjectRef.of(subobject), classGuid, 0, 0, payload);
    }

    public static ContentBlock ofDeleted(long subobject, int deleteFlag) {
        return new ContentBlock(Target.DELETED_SUBOBJECT, false, ObjectRef.of(subobject), 0, 0, deleteFlag, Bits.EMPTY);
    }

    public ContentBlock withPayload(Bits bits) {
        return new ContentBlock(target, hasProperties, subobject, classGuid, outerGuid, deleteFlag, bits);
    }

    /** A block for the same object, whose payload starts with properties. */
    public ContentBlock withState(Bits bits) {
        return new ContentBlock(target, true, subobject, classGuid, outerGuid, deleteFlag, bits);
    }

    static ContentBlock read(BitReader in, Direction direction, Profile profile, GuidCache known) {
        in.begin("content block");
        boolean hasProperties = in.bit("has properties");
        ContentBlock block = in.bit("is the actor")
                ? ofActor(hasProperties, readPayload(in))
                : readSubobject(in, hasProperties, direction, profile, known);
        in.end();
        return block;
    }

    private static ContentBlock readSubobject(
            BitReader in, boolean hasProperties, Direction direction, Profile profile, GuidCache known) {
        ObjectRef subobject = ObjectRef.read(in, "subobject", known);
        if (subobject.guid() == 0) {
            throw in.error("a content block is for the null object");
        }
        if (!direction.fromServer() || in.bit("stably named")) {
            return new ContentBlock(Target.NAMED_SUBOBJECT, hasProperties, subobject, 0, 0, 0, readPayload(in));
        }
        boolean destroyed = profile.has(Gate.SUBOBJECT_DESTROY_BIT) && in.bit("destroy");
        int deleteFlag = destroyed ? in.uint("delete flag", 8) : 0;
        long classGuid = destroyed ? 0 : ObjectRef.read(in, "class", known).guid();
        if (classGuid == 0) {
            return new ContentBlock(Target.DELETED_SUBOBJECT, hasProperties, subobject, 0, 0, deleteFlag, Bits.EMPTY);
        }
        boolean outerIsActor = !profile.has(Gate.SUBOBJECT_OUTER) || in.bit("outer is the actor");
        long outer = outerIsActor ? 0 : ObjectRef.read(in, "outer", known).guid();
        return new ContentBlock(
                Target.SPAWNED_SUBOBJECT, hasProperties, subobject, classGuid, outer, 0, readPayload(in));
    }

    private static Bits readPayload(BitReader in) {
        return in.bits("block payload", in.packed("block length"));
    }

    /** Its size with its header. */
    public int bits(Direction direction, Profile profile) {
        if (target == Target.ACTOR) {
            return 2 + BitWriter.packedWidth(payload.length()) + payload.length();
        }
        BitWriter out = new BitWriter(8);
        withPayload(Bits.EMPTY).write(out, direction, profile);
        return out.length() - Byte.SIZE + BitWriter.packedWidth(payload.length()) + payload.length();
    }

    void write(BitWriter out, Direction direction, Profile profile) {
        out.bit(hasProperties).bit(target == Target.ACTOR);
        if (target != Target.ACTOR) {
            subobject.write(out);
            if (direction.fromServer()) {
                writeSubobjectKind(out, profile);
            }
        }
        if (target != Target.DELETED_SUBOBJECT) {
            out.packed(payload.length()).bits(payload);
        }
    }

    private void writeSubobjectKind(BitWriter out, Profile profile) {
        out.bit(target == Target.NAMED_SUBOBJECT);
        if (target == Target.NAMED_SUBOBJECT) {
            return;
        }
        boolean deleted = target == Target.DELETED_SUBOBJECT;
        if (profile.has(Gate.SUBOBJECT_DESTROY_BIT)) {
            out.bit(deleted);
            if (deleted) {
                out.uint(deleteFlag, 8);
                return;
            }
        }
        out.packed(classGuid);
        if (!deleted && profile.has(Gate.SUBOBJECT_OUTER)) {
            out.bit(outerGuid == 0);
            if (outerGuid != 0) {
                out.packed(outerGuid);
            }
        }
    }

    /** The number at the start of its properties, which needs no types to read; 0 if there is none to rely on. */
    public int firstHandle() {
        BitReader in = new BitReader(payload);
        return in.bit("debug checksums") ? 0 : in.packed("handle");
    }
}
