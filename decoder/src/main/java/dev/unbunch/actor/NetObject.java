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
}
