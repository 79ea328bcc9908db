package dev.unbunch.bits;

/** The ways of breaking the format that an endpoint tells apart when it closes a connection. */
public enum WireFault {
    NO_TERMINATOR,
    /** A bunch is for a channel beyond the limit. */
    CHANNEL_INDEX,
    /** A bunch claims more bits than its packet has left. */
    PAYLOAD_OVERRUN,
    /** Any other. */
    MALFORMED
}
