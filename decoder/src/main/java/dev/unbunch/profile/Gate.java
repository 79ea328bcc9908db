package dev.unbunch.profile;

import java.util.List;
import java.util.Locale;

/** A change to the wire format, and the engine network version that introduced it. */
public enum Gate {
    PACKED_CHANNEL_INDEX(3),
    SPAWN_LEVEL(5),
    CHANNEL_NAMES(6),
    CLOSE_REASON(7),
    ACK_HISTORY(8),
    FAST_ARRAY_DELTA_BIT(11),
    SPAWN_QUANTIZED_BIT(13),
    JITTER_INFO(14),
    NET_CACHE_PATHS(15),
    SUBOBJECT_OUTER(18),
    DOUBLE_VECTORS(22),
    SCALED_VECTORS(23),
    MOVEMENT_SERVER_FRAME(25),
    HELLO_FEATURES(28),
    SOFT_REFERENCE_GUIDS(29),
    SUBOBJECT_DESTROY_BIT(30),
    MOVEMENT_ACCELERATION(35),
    CUSTOM_EXPORTS(36),
    BEACON_ID_VARIANT(39),
    CLIENT_HANDSHAKE_ID(41),
    HISTORY_ANCHOR(44),
    /** A setting of 5.5 that no version turns on: the spawn rotation as three doubles. */
    DOUBLE_SPAWN_ROTATION(Integer.MAX_VALUE),
    /** The mode of a recording: no packet header and no channel sequence, since every packet is delivered in order. */
    INTERNAL_ACK(Integer.MAX_VALUE),
    /** A game's own bit after the partial flag of every bunch. */
    EXTRA_BUNCH_BIT(Integer.MAX_VALUE),
    /** The game scrambles the payload of its content blocks. */
    SCRAMBLED_BLOCKS(Integer.MAX_VALUE);

    /** A side branch, which equals 21 plus a change that does not touch the framing. */
    private static final int SIDE_BRANCH = 26;

    private static final List<Gate> ALL = List.of(values());

    private final int since;

    Gate(int since) {
        this.since = since;
    }

    /** Whether a stock engine of that network version has this change. */
    public boolean isIn(int networkVersion) {
        return (networkVersion == SIDE_BRANCH ? 21 : networkVersion) >= since;
    }

    /** Its name in a profile file. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    @SuppressWarnings("EnumOrdinal") // The mask never leaves the process.
    long mask() {
        return 1L << ordinal();
    }

    /** The masks of all that a stock engine of that network version has. */
    static long maskOf(int networkVersion) {
        long mask = 0;
        for (int i = 0; i < ALL.size(); i++) {
            mask |= ALL.get(i).isIn(networkVersion) ? ALL.get(i).mask() : 0;
        }
        return mask;
    }
}
