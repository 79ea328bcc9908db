package dev.unbunch.iris;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One root object and its subobjects in one packet. It is the only thing in Iris that has a length.
 *
 * @param handle the root's; 0 for the calls that name their own object, and for the parts of huge objects
 * @param objects those that can be found: up to the first with state, unless each has a size
 * @param huge whether it carries a huge object. It is only written.
 * @param bits how many it took, where it was read
 * @param exportBits the part of those that its exports took
 */
public record Batch(
        long handle, List<BatchObject> objects, @Nullable Exports exports, boolean huge, int bits, int exportBits)
        implements Entry {
    public static Batch of(long handle, @Nullable Exports exports, BatchObject... objects) {
        return new Batch(handle, List.of(objects), exports, false, 0, 0);
    }

    /** {@code start} is where its entry began. */
    static Batch read(BitReader in, Dialect dialect, int start) {
        dialect.readSentinel(in);
        long handle = Primitives.readHandle(in, "handle");
        long size = in.unsigned("size", dialect.layout().batchSizeBits(dialect.huge()));
        if (size < 2 || size > in.remaining()) {
            throw in.error("a batch needs " + size + " bits, and " + in.remaining() + " are left");
        }
        int end = in.position() + (int) size;
        boolean rootPresent = in.bit("root is present");
        boolean hasExports = in.bit("has exports");
        List<BatchObject> objects = new ArrayList<>(1);
        if (rootPresent) {
            objects.add(BatchObject.read(in, handle, dialect, end));
        }
        while (in.position() < end) {
            objects.add(BatchObject.read(in, -1, dialect, end));
        }
        Exports exports = hasExports ? Exports.read(in, dialect.layout()) : null;
        return new Batch(handle, objects, exports, false, in.position() - start, in.position() - end);
    }

    static Bits readUpTo(BitReader in, String field, int end) {
        if (in.position() > end) {
            throw in.error("a header runs past the end of its batch");
        }
        return in.bits(field, end - in.position());
    }

    void write(BitWriter out, Dialect dialect) {
        BitWriter body = new BitWriter()
                .bit(!objects.isEmpty() && objects.get(0).handle() == handle)
                .bit(exports != null);
        objects.forEach(object -> object.write(body, object.handle() == handle, huge, dialect));
        dialect.writeSentinel(out);
        Primitives.writeHandle(out, handle);
        out.uint(body.length(), dialect.layout().batchSizeBits(dialect.huge())).bits(body.toBits());
        if (exports != null) {
            exports.write(out, dialect.layout());
        }
    }
}
