package dev.unbunch.dissect;

import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Arrival;

/**
 * What one event adds to a packet's tree. A queued bunch or a class's first update comes seconds after its packet, so
 * trees are handed on in pieces, and nothing has to wait in memory.
 */
record Piece(int connectionId, Arrival arrival, Part part) {
    sealed interface Part {}

    /** The packet itself, and the start of its summary. */
    record Start(boolean decrypted, String title, String summary, Bits bits, Node root) implements Part {}

    /** The inside of the bunch payload that starts at {@code offset} of the packet. */
    record Inside(int id, int offset, Node root) implements Part {}

    /** The inside of bits that the packet does not hold in one run. */
    record Apart(int id, PacketTree.Source source, String title, Bits bits, Node root) implements Part {}

    /** Lines and tags for the payload at {@code offset} of the part with that id. With no such place, the tags are the packet's. */
    record Under(int id, int offset, Node root) implements Part {
        static final int NOWHERE = -1;
    }

    /** Words for the summary. Those that name an object whose properties were {@code updated} are counted, and come last. */
    record Note(boolean updated, String text) implements Part {}
}
