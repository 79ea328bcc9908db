package dev.unbunch.session;

import org.jspecify.annotations.Nullable;

/**
 * The actor or subobject that an event of replication is about.
 *
 * @param actor null if it is not known whose it is
 * @param subobject the subobject's NetGUID, or 0 for the actor itself
 * @param className that of the object itself; null if it is neither sent nor in the schema
 * @param objectName the name of a placed actor or a stably named subobject, without its instance number
 * @param ancestor the nearest of the engine's own classes that the bytes or the schema show it to be
 * @param declaration its class's key in the schema; null if the schema lacks the class
 */
public record ReplicatedObject(
        @Nullable Actor actor,
        long subobject,
        @Nullable String className,
        @Nullable String objectName,
        @Nullable String ancestor,
        @Nullable String declaration) {
    /** An object whose class the schema does not declare. */
    public ReplicatedObject(
            @Nullable Actor actor,
            long subobject,
            @Nullable String className,
            @Nullable String objectName,
            @Nullable String ancestor) {
        this(actor, subobject, className, objectName, ancestor, null);
    }

    public ReplicatedObject descendingFrom(@Nullable String stockClass) {
        return new ReplicatedObject(actor, subobject, className, objectName, stockClass, declaration);
    }
    /** The class, or else the object's own name. */
    public @Nullable String label() {
        return className != null ? className : objectName;
    }
}
