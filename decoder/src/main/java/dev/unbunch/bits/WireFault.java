package dev.unbunch.bits;

/** The ways of breaking the format that are told apart: by an endpoint when it closes a connection, and by a decoder when it reads on. */
public enum WireFault {
    NO_TERMINATOR,
    /** A bunch is for a channel beyond the limit. */
    CHANNEL_INDEX,
    /** A bunch claims more bits than its packet has left. */
    PAYLOAD_OVERRUN,
    /** The bits may be sound, but they hold a type that is not described, such as one of the game's own. */
    UNDESCRIBED,
    /** They hold a gameplay tag, and the width of the game's tags is not known. */
    TAG_WIDTH,
    /** Any other. */
    MALFORMED;

    /** Whether the reader lacked knowledge, so that the bits contradict nothing. */
    public boolean isIgnorance() {
        return this == UNDESCRIBED || this == TAG_WIDTH;
    }
}
