package dev.unbunch.rerun;

import org.jspecify.annotations.Nullable;

/** What an object is, in terms that hold from one session to the next. */
sealed interface Identity {
    /** An object with a name. {@code outer} is null for a package. */
    record Named(@Nullable Identity outer, String name) implements Identity {}

    /** The n-th actor spawned from an archetype, among those that the client owns, or among the others. */
    record Spawned(String archetype, boolean owned, int ordinal) implements Identity {}

    /** The n-th subobject of a class that an actor spawned. */
    record Subobject(Identity actor, String classPath, int ordinal) implements Identity {}
}
