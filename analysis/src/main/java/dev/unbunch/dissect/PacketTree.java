package dev.unbunch.dissect;

import dev.unbunch.api.Internal;
import dev.unbunch.bits.Bits;
import java.util.List;

/**
 * One packet, as {@code unbunch show} prints it.
 *
 * @param number Wireshark's frame number. The packets of one Wi-Fi frame share it.
 * @param summary a line on what it holds
 * @param sections the packet itself, and then each bunch or Iris blob that was put together or had to wait
 * @param tags those that no field stands for, such as the class of an actor whose bunch is empty
 */
public record PacketTree(
        long number, int connectionId, String summary, List<Section> sections, List<FieldTree.Tag> tags) {
    @Internal
    public PacketTree {}

    /** Where the bits of a section come from. */
    public enum Source {
        /** The UDP payload, or a packet of a recording. */
        PACKET,
        /** The UDP payload after decryption. */
        DECRYPTED_PACKET,
        /** A bunch that was merged from partial bunches, or that waited for an earlier reliable one. */
        WHOLE_BUNCH,
        /** The parts of a large Iris blob. */
        JOINED_PARTS
    }

    /** A run of bits, safe to keep, and the fields that were read from it. */
    public record Section(Source source, String title, Bits bits, List<FieldTree> fields) {
        @Internal
        public Section {}
    }
}
