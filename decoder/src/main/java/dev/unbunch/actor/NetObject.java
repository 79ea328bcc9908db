package dev.unbunch.actor;

import dev.unbunch.api.Internal;
import org.jspecify.annotations.Nullable;

/** An object whose name has been exported. What is derived from its name is kept, since every update asks for it. */
public final class NetObject {
    public static final long NO_CHECKSUM = -1;

    private static final String DEFAULT_OBJECT = "Default__";

    private final long guid;
    private final long outerGuid;
    private final String name;
    private final long checksum;
    private final boolean noLoad;
    private @Nullable String className;
    private @Nullable String stem;

    public NetObject(long guid, long outerGuid, String name, long checksum, boolean noLoad) {
        this.guid = guid;
        this.outerGuid = outerGuid;
        this.name = name;
        this.checksum = checksum;
        this.noLoad = noLoad;
    }

    public long guid() {
        return guid;
    }

    /** The enclosing object, or 0 for a package. */
    public long outerGuid() {
        return outerGuid;
    }

    public String name() {
        return name;
    }

    /** The asset's network checksum as an unsigned number, or {@link #NO_CHECKSUM}. */
    public long checksum() {
        return checksum;
    }

    public boolean noLoad() {
        return noLoad;
    }

    /** The class of the actors that are spawned from this archetype. */
    public String className() {
        if (className == null) {
            className = name.startsWith(DEFAULT_OBJECT) ? name.substring(DEFAULT_OBJECT.length()) : name;
        }
        return className;
    }

    /** Its name without what the editor adds to make it unique: up to three numbers, and an id before them. */
    public String stem() {
        if (stem == null) {
            stem = stemOf(name);
        }
        return stem;
    }

    /** The {@link #stem} of any object's name. */
    @Internal
    public static String stemOf(String name) {
        int end = name.length();
        for (int numbers = 0; numbers < 3; numbers++) {
            int at = end;
            while (at > 0 && name.charAt(at - 1) >= '0' && name.charAt(at - 1) <= '9') {
                at--;
            }
            end = at < end && at > 1 && name.charAt(at - 1) == '_' ? at - 1 : end;
        }
        int id = name.lastIndexOf("_UAID", end);
        return name.substring(0, id > 0 ? id : end);
    }

    /** The export that names this object. {@code outer} may be a bare GUID if the receiver has that one's name. */
    public ObjectRef toExport(ObjectRef outer) {
        int flags = ObjectRef.HAS_PATH
                | (noLoad ? ObjectRef.NO_LOAD : 0)
                | (checksum == NO_CHECKSUM ? 0 : ObjectRef.HAS_CHECKSUM);
        return new ObjectRef(guid, flags, outer, name, (int) checksum);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NetObject that
                && guid == that.guid
                && outerGuid == that.outerGuid
                && checksum == that.checksum
                && noLoad == that.noLoad
                && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return Long.hashCode((guid * 31 + outerGuid) * 31 + checksum) * 31 + name.hashCode();
    }

    @Override
    public String toString() {
        return name + "#" + Long.toUnsignedString(guid);
    }
}
