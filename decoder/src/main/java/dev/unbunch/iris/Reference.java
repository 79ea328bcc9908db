package dev.unbunch.iris;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.ObjectRef;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import org.jspecify.annotations.Nullable;

/**
 * A reference to an object, or in an export its description.
 *
 * @param handle 0 for none; an odd one is static and has a path
 * @param name null unless the path is given here
 * @param outer present together with the name. An object that has a name and no handle yet is known by these two alone.
 */
public record Reference(
        long handle,
        boolean noLoad,
        @Nullable Token name,
        @Nullable Reference outer) {
    public static final Reference NONE = to(0);

    public static Reference to(long handle) {
        return new Reference(handle, false, null, null);
    }

    static Reference read(BitReader in, String field, IrisLayout layout) {
        in.begin(field);
        Reference reference = readExport(in, layout, false);
        in.end();
        in.note(reference.handle == 0 ? null : reference.handle);
        return reference;
    }

    void write(BitWriter out, IrisLayout layout) {
        if (!writeUnassigned(out, layout)) {
            Primitives.writeOptionalHandle(out.bit(false), handle);
        }
    }

    static Reference readExport(BitReader in, IrisLayout layout) {
        in.begin("export");
        Reference reference = readExport(in, layout, true);
        in.end();
        return reference;
    }

    void writeExport(BitWriter out, IrisLayout layout) {
        if (!writeUnassigned(out, layout)) {
            writeLink(out, layout);
        }
    }

    private static Reference readExport(BitReader in, IrisLayout layout, boolean described) {
        if (in.bit("has no handle yet")) {
            Reference outer = to(Primitives.readOptionalHandle(in, "outer"));
            return new Reference(0, false, Token.readPath(in, layout), outer);
        } else if (!described && in.bit("is an export")) {
            throw in.error("a plain reference is marked as an export");
        }
        return described ? readLink(in, layout, 0) : to(Primitives.readOptionalHandle(in, "handle"));
    }

    private boolean writeUnassigned(BitWriter out, IrisLayout layout) {
        out.bit(handle == 0 && name != null);
        if (handle != 0 || name == null) {
            return false;
        }
        Primitives.writeOptionalHandle(out, requireNonNull(outer).handle);
        name.writePath(out, layout);
        return true;
    }

    private static Reference readLink(BitReader in, IrisLayout layout, int depth) {
        long handle = Primitives.readOptionalHandle(in, "handle");
        if (handle == 0 || !in.bit("described here")) {
            return to(handle);
        }
        boolean noLoad = in.bit("do not load");
        if (!in.bit("has a path")) {
            return new Reference(handle, noLoad, null, null);
        }
        if (depth >= ObjectRef.MAX_DEPTH) {
            throw in.error("objects are nested more than " + ObjectRef.MAX_DEPTH + " deep");
        }
        Token name = Token.readPath(in, layout);
        in.begin("outer");
        Reference outer = readLink(in, layout, depth + 1);
        in.end();
        return new Reference(handle, noLoad, name, outer);
    }

    private void writeLink(BitWriter out, IrisLayout layout) {
        Primitives.writeOptionalHandle(out, handle);
        if (handle != 0) {
            out.bit(name != null || noLoad);
        }
        if (name != null || noLoad) {
            out.bit(noLoad).bit(name != null);
        }
        if (name != null) {
            name.writePath(out, layout);
            requireNonNull(outer).writeLink(out, layout);
        }
    }
}
