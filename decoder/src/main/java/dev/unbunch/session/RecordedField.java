package dev.unbunch.session;

import dev.unbunch.bits.Bits;
import org.jspecify.annotations.Nullable;

/**
 * A property update or a call in a recording, where each has a length and, for a recorded class, a name.
 *
 * @param subobject the NetGUID of the subobject, or 0 for the actor itself
 * @param className null for a placed actor or a stably named subobject, whose class is not recorded
 */
public record RecordedField(
        @Nullable Actor actor,
        long subobject,
        @Nullable String className,
        int handle,
        @Nullable String name,
        boolean reliable,
        Bits payload) {}
