package dev.unbunch.actor;

/**
 * An object whose name has been exported.
 *
 * @param outerGuid the enclosing object, or 0 for a package
 * @param checksum the asset's network checksum as an unsigned number, or {@link #NO_CHECKSUM}
 */
public record NetObject(long guid, long outerGuid, String name, long checksum, boolean noLoad) {
    public static final long NO_CHECKSUM = -1;

    private static final String DEFAULT_OBJECT = "Default__";

    /** The class of the actors that are spawned from this archetype. */
    public String className() {
        return name.startsWith(DEFAULT_OBJECT) ? name.substring(DEFAULT_OBJECT.length()) : name;
    }

    /** Its name without what the editor adds to make it unique: up to three numbers, and an id before them. */
    public String stem() {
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
}
