package dev.unbunch.actor;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import org.jspecify.annotations.Nullable;

/**
 * A reference to an object: a NetGUID, and in an export also the name that it stands for.
 *
 * @param guid 0 is null; odd GUIDs are static and have a path; even ones were spawned
 * @param flags the export flags, or 0 outside an export
 * @param outer the enclosing object, present together with {@code name}; {@link #NULL} for a package
 * @param checksum the asset's network checksum, meaningful only if {@link #hasChecksum()}
 */
public record ObjectRef(
        long guid,
        int flags,
        @Nullable ObjectRef outer,
        @Nullable String name,
        int checksum) {
    public static final ObjectRef NULL = of(0);

    /** What a client sends for an object that has no GUID yet. Its path follows. */
    public static final long UNASSIGNED = 1;

    public static final int HAS_PATH = 1;
    public static final int NO_LOAD = 2;
    public static final int HAS_CHECKSUM = 4;

    /** The engine's own bound on a chain of outers. */
    public static final int MAX_DEPTH = 16;

    /** A bare GUID. */
    public static ObjectRef of(long guid) {
        return new ObjectRef(guid, 0, null, null, 0);
    }

    /** A GUID with its name, for an export section. */
    public static ObjectRef named(long guid, ObjectRef outer, String name) {
        return new ObjectRef(guid, HAS_PATH, outer, name, 0);
    }

    public static boolean isDynamic(long guid) {
        return guid != 0 && guid % 2 == 0;
    }

    public boolean hasChecksum() {
        return name != null && (flags & HAS_CHECKSUM) != 0;
    }

    /** Reads a reference outside an export section. {@code known} only serves to explain it to a trace. */
    public static ObjectRef read(BitReader in, String field, GuidCache known) {
        ObjectRef ref = read(in, field, false, 0);
        if (in.isTraced() && ref.name == null) {
            in.note(known.path(ref.guid));
        }
        return ref;
    }

    /** Reads one entry of an export section. */
    public static ObjectRef readExport(BitReader in) {
        return read(in, "GUID", true, 0);
    }

    private static ObjectRef read(BitReader in, String field, boolean exporting, int depth) {
        long guid = in.packed64(field);
        if (guid == 0 || !(exporting || guid == UNASSIGNED)) {
            return of(guid);
        }
        int flags = in.uint("export flags", 8);
        if ((flags & HAS_PATH) == 0) {
            return new ObjectRef(guid, flags, null, null, 0);
        }
        if (depth >= MAX_DEPTH) {
            throw in.error("objects are nested more than " + MAX_DEPTH + " deep");
        }
        in.begin("outer");
        ObjectRef outer = read(in, "GUID", exporting, depth + 1);
        in.end();
        String name = in.string("name");
        int checksum = (flags & HAS_CHECKSUM) != 0 ? (int) in.unsigned("checksum", 32) : 0;
        return new ObjectRef(guid, flags, outer, name, checksum);
    }

    /** Writes a reference outside an export section. */
    public void write(BitWriter out) {
        write(out, false);
    }

    /** Writes one entry of an export section. */
    public void writeExport(BitWriter out) {
        write(out, true);
    }

    private void write(BitWriter out, boolean exporting) {
        out.packed(guid);
        if (guid == 0 || !(exporting || guid == UNASSIGNED)) {
            return;
        }
        out.uint(flags, 8);
        if (outer != null && name != null) {
            outer.write(out, exporting);
            out.string(name);
            if (hasChecksum()) {
                out.int32(checksum);
            }
        }
    }
}
