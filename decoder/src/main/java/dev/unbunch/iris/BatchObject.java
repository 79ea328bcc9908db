package dev.unbunch.iris;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a batch says of its root or of one subobject.
 *
 * @param endFlags a sum of {@link #TORN_OFF}, {@link #REPLICATION_ENDS} and {@link #DESTROYED}
 * @param state null if it has none. State has no length, so this runs to the end of the batch, over the object's own
 *     calls and any later objects; with object sizes, to the end of the object.
 * @param attachments those of an object with no state
 * @param bits how many it took, where it was read
 * @param creationBits the part of those that its creation header took
 */
public record BatchObject(
        long handle,
        int endFlags,
        @Nullable Creation creation,
        @Nullable Bits state,
        List<Attachment> attachments,
        int bits,
        int creationBits) {
    public static final int TORN_OFF = 1;
    public static final int REPLICATION_ENDS = 2;
    public static final int DESTROYED = 4;

    public static BatchObject withState(long handle, @Nullable Creation creation, Bits state) {
        return new BatchObject(handle, 0, creation, state, List.of(), 0, 0);
    }

    public static BatchObject withAttachments(long handle, List<Attachment> attachments) {
        return new BatchObject(handle, 0, null, null, attachments, 0, 0);
    }

    /** {@code root} is its handle if it is the batch's root, and otherwise -1. */
    static BatchObject read(BitReader in, long root, Dialect dialect, int batchEnd) {
        in.begin(root < 0 ? "subobject" : "root");
        int start = in.position();
        long end = dialect.hasObjectSizes() ? in.unsigned("object size", Integer.SIZE) + in.position() : batchEnd;
        if (end > batchEnd) {
            throw in.error("an object is larger than its batch");
        }
        long handle = root < 0 ? Primitives.readHandle(in, "handle") : root;
        if (root < 0 && handle == 0) {
            throw in.error("a subobject has no handle");
        }
        int endFlags = handle == 0 ? 0 : in.uint("end flags", 3);
        BatchObject object;
        if (in.bit("has state")) {
            dialect.readSentinel(in);
            boolean created = in.bit("is a creation");
            int header = in.position();
            if (created && in.bit("uses baselines")) {
                in.uint("baseline", 2);
            }
            Creation creation = created ? Creation.read(in, handle, dialect.layout()) : null;
            int creationBits = in.position() - header;
            object = new BatchObject(
                    handle,
                    endFlags,
                    creation,
                    Batch.readUpTo(in, "state", (int) end),
                    List.of(),
                    (int) end - start,
                    creationBits);
        } else {
            List<Attachment> attachments = List.of();
            if (in.bit("has attachments")) {
                if (handle == 0) {
                    in.bit("huge");
                }
                attachments = Attachment.readAll(in, handle == 0, dialect, (int) end);
            }
            object = new BatchObject(handle, endFlags, null, null, attachments, in.position() - start, 0);
        }
        if (in.position() > end || (dialect.hasObjectSizes() && in.position() != end)) {
            throw in.error("an object does not end where its size says");
        }
        in.end();
        return object;
    }

    /** {@code huge} marks the parts of a huge object. */
    void write(BitWriter batch, boolean isRoot, boolean huge, Dialect dialect) {
        BitWriter out = new BitWriter();
        if (!isRoot) {
            Primitives.writeHandle(out, handle);
        }
        out.uint(endFlags, handle == 0 ? 0 : 3).bit(state != null);
        if (state != null) {
            dialect.writeSentinel(out);
            out.bit(creation != null);
            if (creation != null) {
                creation.write(out.bit(false), dialect.layout());
            }
            out.bits(state);
        } else {
            out.bit(!attachments.isEmpty());
            if (!attachments.isEmpty()) {
                Attachment.writeAll(attachments, out.uint(huge ? 1 : 0, handle == 0 ? 1 : 0), dialect.layout());
            }
        }
        batch.uint(out.length(), dialect.hasObjectSizes() ? Integer.SIZE : 0).bits(out.toBits());
    }
}
