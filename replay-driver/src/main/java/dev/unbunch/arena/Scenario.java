package dev.unbunch.arena;

import java.util.Locale;

/** The builds of the practice game. All but the first two cause the fault of their name, once a player has played a while. */
public enum Scenario {
    /** A healthy match. */
    ARENA,

    /** The same match, but {@code ArenaPickup} never goes dormant and replicates its spin on every tick. */
    REGRESSED,

    JOIN_FAILED,
    VERSION_MISMATCH,
    LOGIN_REFUSED,
    PACKAGE_MISMATCH,
    DISCONNECT,
    TIMEOUT,
    RELIABLE_BACKLOG,
    LARGE_BUNCH,
    BROKEN_PARTIAL,
    SATURATION,
    STARVED_ACTOR,
    PACKET_LOSS,
    CAPTURE_DROP,
    REORDERING,
    SERVER_HITCH,
    CLIENT_STALL,
    LATENCY,
    CHANNEL_CHURN,
    RESENT_ARRAY,

    /** A zone server sends its players on to the next. */
    HANDOFF,

    /** A zone server dies, and its players turn to a standby. */
    FAILOVER,

    /** The server takes several seconds to give a player a controller. */
    SLOW_JOIN;

    /** A fault starts this many ticks after the first player has joined. */
    static final int ONSET = 2 * ArenaGame.TICK_RATE;

    /** Whether a tap on this server sees the datagram of that number. */
    public boolean taps(long number) {
        return this != CAPTURE_DROP || number < 100 || number % 23 != 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
