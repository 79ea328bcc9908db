package dev.unbunch.iris;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import java.util.ArrayList;
import java.util.List;

/** One item of the replication stream. */
public sealed interface Entry permits Entry.Destroy, Entry.Removal, Batch {
    /** How many bits it took, where it was read. */
    int bits();

    /**
     * The end of an object's replication.
     *
     * @param root 0 unless it is a subobject, which only 5.4 and 5.5 destroy in this way
     * @param instance false if the object only stops replicating
     */
    record Destroy(long handle, long root, boolean instance, int bits) implements Entry {
        static Destroy read(BitReader in, IrisLayout layout) {
            in.begin("destroy");
            int start = in.position();
            long handle = Primitives.readHandle(in, "handle");
            if (handle == 0) {
                throw in.error("the null object is destroyed");
            }
            long root = layout != IrisLayout.V5_6 && in.bit("is a subobject") ? Primitives.readHandle(in, "root") : 0;
            Destroy destroy = new Destroy(handle, root, in.bit("destroy the instance"), in.position() - start);
            in.end();
            return destroy;
        }

        private void write(BitWriter out, IrisLayout layout) {
            Primitives.writeHandle(out, handle);
            if (layout != IrisLayout.V5_6) {
                Primitives.writeOptionalHandle(out, root);
            }
            out.bit(instance);
        }
    }

    /** An actor that was placed in the level is gone. */
    record Removal(Reference actor, int bits) implements Entry {}

    /** Reads entries that are no destroys. */
    static List<Entry> readAll(BitReader in, int count, Dialect dialect) {
        List<Entry> entries = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int start = in.position();
            boolean removal = in.hasRemaining() && in.rest().get(0);
            in.begin(removal ? "removal" : "batch");
            entries.add(in.bit("is a removal") ? readRemoval(in, dialect, start) : Batch.read(in, dialect, start));
            in.end();
        }
        return entries;
    }

    private static Removal readRemoval(BitReader in, Dialect dialect, int start) {
        Reference actor = Reference.readExport(in, dialect.layout());
        if (dialect.layout() == IrisLayout.V5_6) {
            in.uint("factory", 3);
        }
        dialect.readSentinel(in);
        return new Removal(actor, in.position() - start);
    }

    static void write(Entry entry, BitWriter out, Dialect dialect) {
        if (entry instanceof Destroy destroy) {
            destroy.write(out, dialect.layout());
        } else if (entry instanceof Batch batch) {
            batch.write(out.bit(false), dialect);
        } else if (entry instanceof Removal removal) {
            removal.actor.writeExport(out.bit(true), dialect.layout());
            dialect.writeSentinel(out.uint(0, dialect.layout() == IrisLayout.V5_6 ? 3 : 0));
        }
    }
}
