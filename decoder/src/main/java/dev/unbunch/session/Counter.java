package dev.unbunch.session;

import java.util.Locale;

/** What is counted for each direction of a connection. */
public enum Counter {
    /** UDP payload. */
    BYTES,
    HANDSHAKE_PACKETS,
    DATA_PACKETS,
    /** Data packets whose bunches end exactly on the terminator. */
    DECODED_PACKETS,
    /** Data packets that are encrypted or compressed. */
    ENCRYPTED_PACKETS,
    /** Packets that the snap length cut. */
    CUT_PACKETS,
    DAMAGED_PACKETS,
    DUPLICATE_PACKETS,
    REORDERED_PACKETS,
    /** Seen, and acknowledged by the peer. */
    ACKNOWLEDGED_PACKETS,
    /** Seen, but refused by the peer: lost or discarded after the tap. */
    REFUSED_PACKETS,
    /** Absent, and refused by the peer: lost on the network before the tap. */
    LOST_PACKETS,
    /** Absent, yet acknowledged by the peer: missed by the capture. */
    MISSED_PACKETS,
    /** Absent, with no word from the peer. */
    UNEXPLAINED_PACKETS,
    BUNCHES,
    RESENT_BUNCHES,
    /** Reliable bunches that the capture lacks, and that the observer went on without. */
    SKIPPED_BUNCHES,
    /** Whole bunches whose content does not parse, and breaches of the rules for fragments. */
    DAMAGED_BUNCHES,
    PARTIALS_MERGED,
    /** Fragments and unfinished bunches that were dropped because another fragment is missing. */
    PARTIALS_DROPPED,
    EXPORTED_PATHS,
    ACTOR_OPENS,
    /** Actor channels in use whose opening is not in the capture. */
    UNKNOWN_ACTORS,
    CONTENT_BLOCKS,
    VOICE_BUNCHES,
    IRIS_BUNCHES;

    /** Its name in JSON. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
