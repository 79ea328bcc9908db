package dev.unbunch.arena;

import java.util.Locale;

/** The builds of the practice game. */
public enum Scenario {
    /** A healthy match. */
    ARENA,
    /** The same match, but {@code ArenaPickup} never goes dormant and replicates its spin on every tick. */
    REGRESSED;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
