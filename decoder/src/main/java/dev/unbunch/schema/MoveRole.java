package dev.unbunch.schema;

import dev.unbunch.api.Internal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What one of a game's own RPCs is to character movement.
 *
 * @param time the parameter that holds the client's time; null if that is a float at the very start
 * @param location the parameter that holds a location in the world, if any
 */
@Internal
public record MoveRole(
        Kind kind, @Nullable String time, @Nullable String location) {
    /** How far a role has been borne out, from worst to best. */
    public enum Fit {
        NEVER_CALLED,
        NO_TIME,
        NO_LOCATION,
        QUOTES_NO_MOVE,
        READ
    }

    /** The client's move, or one of the server's two answers. */
    public enum Kind {
        MOVE,
        ACK,
        CORRECTION;

        /** As in a schema file and the tables. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
