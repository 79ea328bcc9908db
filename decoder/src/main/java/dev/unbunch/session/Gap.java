package dev.unbunch.session;

import dev.unbunch.api.Internal;

/**
 * A stretch between two packets of a connection that says nothing of the game's rates. Times are in nanoseconds.
 *
 * @param fromPacket the last packet before it
 * @param toPacket the first packet after it
 * @param certain false for a silence that may as well be a step of the capture's clock
 */
@Internal
public record Gap(Kind kind, long fromPacket, long from, long toPacket, long to, boolean certain) {
    /** An engine with nothing to say still sends every 0.2 s, so a longer wait than this is a pause. */
    public static final long PAUSE = 450_000_000;

    /** Why the capture holds nothing. */
    public enum Kind {
        /** The ends went on sending. */
        CAPTURE_DROP("capture-drop"),
        /** Neither end sent, or else the capture's clock stepped forward. */
        SILENCE("silence");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    public long duration() {
        return to - from;
    }
}
