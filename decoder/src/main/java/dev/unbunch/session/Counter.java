package dev.unbunch.session;

import dev.unbunch.api.Internal;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;

/** What is counted for each direction of a connection. */
public enum Counter {
    BYTES("UDP payload, in bytes."),
    HANDSHAKE_PACKETS("Packets of the handshake, and of SteamAuth."),
    DATA_PACKETS("All other packets."),
    DECODED_PACKETS("Data packets that split into bunches exactly, up to the packet's closing bit."),
    DECRYPTED_PACKETS("Data packets that a given key opened."),
    ENCRYPTED_PACKETS("Data packets that are compressed, or encrypted and not opened."),
    CUT_PACKETS("Packets that the snap length cut."),
    DAMAGED_PACKETS("Packets that break the format."),
    DUPLICATE_PACKETS("Packets that the network delivered again."),
    REORDERED_PACKETS("Packets that came after a newer one."),
    ACKNOWLEDGED_PACKETS("Captured, and acknowledged by the receiver."),
    REFUSED_PACKETS(
            "Captured, but reported as not received: lost after the capturing host, or discarded by the receiver."),
    LOST_PACKETS("Not captured, and reported as not received: lost before reaching the capturing host."),
    MISSED_PACKETS("Not captured, yet acknowledged by the receiver: the capture dropped them, not the network."),
    UNEXPLAINED_PACKETS("Not captured, and neither is the ack that would tell whether they arrived."),
    BUNCHES("Bunch headers in decoded packets; each fragment and each resend counts."),
    RESENT_BUNCHES("Reliable bunches that an earlier packet in the capture held too."),
    SKIPPED_BUNCHES("Reliable bunches that the capture lacks, and that decoding went on without."),
    DAMAGED_BUNCHES("Bunches whose content does not parse, or that break the rules for fragments."),
    PARTIALS_MERGED("Bunches completed from fragments."),
    PARTIALS_DROPPED("Fragments and unfinished bunches dropped because another fragment is missing."),
    EXPORTED_PATHS("Distinct NetGUIDs exported with a path."),
    ACTOR_OPENS("Whole bunches that open an actor channel."),
    UNKNOWN_ACTORS("Actor channels in use whose opening is not in the capture."),
    CONTENT_BLOCKS("Content block headers, deletions and empty blocks included."),
    EXACT_BLOCKS(
            "Content blocks, as sent on the network, that a schema or the engine's own classes decode to their last bit."),
    UNFIT_BLOCKS("Content blocks that contradict the schema of their class."),
    PROPERTY_UPDATES("Property updates, in the blocks where the start and end of every property is known."),
    VOICE_BUNCHES("Whole bunches on the voice channel."),
    IRIS_BUNCHES("Whole bunches on the channel that carries Iris."),
    IRIS_EXACT_BUNCHES("Those of them that end exactly in a known layout of Iris."),
    IRIS_BATCHES("Iris batches, each one root object in one packet; those under handle 0 included."),
    STOCK_BLOCKS("Content blocks, as sent on the network, that are not empty, and whose class no schema declares."),
    PAYLOAD_BITS("The payloads of the content blocks, in bits."),
    READ_BITS("Those of the payload bits that were decoded to names and values, with their handles and lengths."),
    UNCAPTURED_PACKETS(
            "All that the capture dropped: the missed packets, and those in a break of the capture that is too long for an ack to cover."),
    MISSED_OUTSIDE_GAPS("Those of them that lie in no row of the gaps table, so that rates are too low by them."),
    MOVES("The client's calls of character movement."),
    MOVE_ACKS("The server's answers that a move was good."),
    CORRECTIONS("The server's answers that put the character elsewhere."),
    GUESSED_MOVES("Those of the moves and answers that were recognised by their bit pattern, not by name.");

    /** Loss is the share of these among the {@link #JUDGED}. */
    public static final List<Counter> LOST = List.of(LOST_PACKETS, REFUSED_PACKETS);

    /** The packets on which the peer gave a verdict. */
    public static final List<Counter> JUDGED =
            List.of(LOST_PACKETS, REFUSED_PACKETS, ACKNOWLEDGED_PACKETS, MISSED_PACKETS);

    /** What is counted of character movement. */
    @Internal
    public static final List<Counter> MOVEMENT = List.of(MOVES, MOVE_ACKS, CORRECTIONS, GUESSED_MOVES);

    /** A smaller {@link #shortfall} is lost in the noise of any rate. */
    @Internal
    public static final double NOTABLE_SHORTFALL = 0.02;

    private final String description;

    Counter(String description) {
        this.description = description;
    }

    /** Its name in JSON and in the tables. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String description() {
        return description;
    }

    /** The share of one direction's packets that the capture missed outside its gaps. */
    @Internal
    public static double shortfall(ToLongFunction<Counter> value) {
        long missed = value.applyAsLong(MISSED_OUTSIDE_GAPS);
        return missed == 0 ? 0 : (double) missed / (missed + value.applyAsLong(DATA_PACKETS));
    }

    /** Adds up several counters, wherever their values are kept. */
    public static long sum(List<Counter> counters, ToLongFunction<Counter> value) {
        long sum = 0;
        for (int i = 0; i < counters.size(); i++) {
            sum += value.applyAsLong(counters.get(i));
        }
        return sum;
    }
}
