package dev.unbunch.project.asset;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads the tagged property values with which every export starts. */
final class Tags {
    private static final int HAS_ELEMENT = 1;
    private static final int HAS_GUID = 2;
    private static final int HAS_EXTENSION = 4;
    private static final int OVERRIDE_EXTENSION = 2;
    private static final int GUID_SIZE = 16;

    /** One value. {@code struct} is the struct's name if it is one, and is otherwise empty. */
    record Tag(String name, String struct, Cursor value) {}

    private final Versions versions;
    private final Names names;

    Tags(Versions versions, Names names) {
        this.versions = versions;
        this.names = names;
    }

    /** Steps over the start that all exports share. */
    void skipObject(Cursor in) throws IOException {
        findInObject(in, "None");
        skipGuid(in);
    }

    /** Steps over an export's tags, and returns the one of the given name. */
    @Nullable
    Tag findInObject(Cursor in, String name) throws IOException {
        if (versions.tagExtensions()) {
            in.skipIf((in.u8() & OVERRIDE_EXTENSION) != 0, 1);
        }
        Tag found = null;
        for (Tag tag = next(in); tag != null; tag = next(in)) {
            if (tag.name().equalsIgnoreCase(name)) {
                found = tag;
            }
        }
        return found;
    }

    /** Steps over the optional GUID that follows an export's tags. */
    void skipGuid(Cursor in) throws IOException {
        in.skipIf(in.bool32(), GUID_SIZE);
    }

    /** Steps over one tag and returns it, or returns null after the last. */
    @Nullable
    Tag next(Cursor in) throws IOException {
        String name = names.read(in);
        if (name.equals("None")) {
            return null;
        }
        return versions.tagTypeTrees() ? readWithTypeTree(in, name) : readWithTypeName(in, name);
    }

    private Tag readWithTypeTree(Cursor in, String name) throws IOException {
        String struct = "";
        boolean isStruct = names.read(in).equals("StructProperty");
        // The nodes come parent first, so a struct's name is the second.
        for (long pending = in.count(12); pending > 0; pending--) {
            String node = names.read(in);
            if (isStruct && struct.isEmpty()) {
                struct = node;
            }
            pending += in.count(12);
        }
        int size = in.i32();
        int flags = in.u8();
        in.skipIf((flags & HAS_ELEMENT) != 0, 4);
        in.skipIf((flags & HAS_GUID) != 0, GUID_SIZE);
        if ((flags & HAS_EXTENSION) != 0) {
            skipExtension(in);
        }
        return new Tag(name, struct, in.take(size));
    }

    private Tag readWithTypeName(Cursor in, String name) throws IOException {
        String type = names.read(in);
        int size = in.i32();
        in.skip(4); // element of a fixed array
        String struct = "";
        switch (type) {
            case "StructProperty" -> {
                struct = names.read(in);
                in.skipIf(versions.ue4() >= 441, GUID_SIZE);
            }
            case "BoolProperty" -> in.skip(1);
            case "ByteProperty", "EnumProperty", "ArrayProperty", "OptionalProperty" -> in.skip(Names.SIZE);
            case "SetProperty" -> in.skipIf(versions.ue4() >= 509, Names.SIZE);
            case "MapProperty" -> in.skipIf(versions.ue4() >= 509, 2 * Names.SIZE);
            default -> {}
        }
        if (versions.ue4() >= 503) {
            in.skipIf(in.u8() != 0, GUID_SIZE);
        }
        if (versions.tagExtensions()) {
            skipExtension(in);
        }
        return new Tag(name, struct, in.take(size));
    }

    private static void skipExtension(Cursor in) throws IOException {
        in.skipIf((in.u8() & OVERRIDE_EXTENSION) != 0, 5);
    }
}
