package dev.unbunch.arena;

import java.util.Locale;

/** The builds of the practice game. Unless it says otherwise, each causes the fault of its name, once a player has played a while. */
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
    SLOW_JOIN,

    /** A healthy match of {@link MeadowGame}. On a link that loses packets, it has the corrections that loss causes. */
    STOCK_MOVEMENT,

    /** The same match, but in one area the server disagrees with what its clients predict. */
    RUBBER_BANDING,

    /** The same match, but the server stops answering moves. */
    UNANSWERED_MOVES;

    /** A fault starts this many ticks after the first player has joined. */
    static final int ONSET = 2 * ArenaGame.TICK_RATE;

    /** Whether its game is {@link MeadowGame}, and not {@link ArenaGame}. */
    boolean isOnMeadow() {
        return this == STOCK_MOVEMENT || this == RUBBER_BANDING || this == UNANSWERED_MOVES;
    }

    /** Whether a tap on this server sees the datagram of that number. */
    public boolean taps(long number) {
        return this != CAPTURE_DROP || number < 100 || number % 23 != 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
