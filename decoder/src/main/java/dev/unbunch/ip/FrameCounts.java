package dev.unbunch.ip;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What the frames of a capture turned out to be. */
public final class FrameCounts {
    final Set<Integer> unknownLinkTypes = new TreeSet<>();
    long frames;
    long packets;
    long udp;
    long tapDuplicates;
    long tcp;
    long otherIp;
    long notIp;
    long unknownLink;
    long malformed;
    long incompleteDatagrams;

    /** Records that Wireshark gives a frame number. */
    public long frames() {
        return frames;
    }

    /** Records that hold a packet. */
    public long packets() {
        return packets;
    }

    /** UDP datagrams after reassembly, cut ones and tap duplicates included. */
    public long udp() {
        return udp;
    }

    /** Datagrams left out because the tap had seen them before. */
    public long tapDuplicates() {
        return tapDuplicates;
    }

    public long tcp() {
        return tcp;
    }

    public long otherIp() {
        return otherIp;
    }

    public long notIp() {
        return notIp;
    }

    /** Frames whose link type is not understood. */
    public long unknownLink() {
        return unknownLink;
    }

    public List<Integer> unknownLinkTypes() {
        return List.copyOf(unknownLinkTypes);
    }

    /** Frames whose link, IP or UDP header is cut off or contradicts itself. */
    public long malformed() {
        return malformed;
    }

    /** Fragmented datagrams of which the first fragment was seen, but not all others. */
    public long incompleteDatagrams() {
        return incompleteDatagrams;
    }
}
