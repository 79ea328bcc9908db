package dev.unbunch.ip;

/** Makes out an IP packet by its lengths, where no header that is understood announces one. */
final class InnerPacket {
    /** The most that Ethernet's padding and checksum add behind an IP packet. */
    private static final int MAX_TRAILER = 22;

    private static final int MAX_SEARCH = 192;
    private static final int IPV4_PROTOCOL = 9;
    private static final int IPV6_PROTOCOL = 6;

    private InnerPacket() {}

    /** Whether an IP packet starts there and runs to the end. */
    static boolean startsAt(Cursor frame, int index) {
        if (frame.capturedEnd - index < 6) {
            return false;
        }
        int first = frame.u8(index);
        boolean ipv4 = first >= 0x45 && first <= 0x4F;
        if (!ipv4 && first >> 4 != 6) {
            return false;
        }
        long trailer = frame.wireEnd - index - length(frame, index, ipv4);
        return trailer >= 0 && trailer <= MAX_TRAILER;
    }

    /** Where the IP header of a UDP datagram starts in the next bytes, or -1. */
    static int find(Cursor frame) {
        return find(frame, MAX_SEARCH);
    }

    static int find(Cursor frame, int within) {
        int last = Math.min(frame.at + within, frame.capturedEnd - Ip.IPV4_HEADER - Udp.HEADER);
        // Every datagram is searched, and most hold no byte that could name UDP as the protocol.
        int end = last + IPV4_PROTOCOL + 1;
        int found = -1;
        for (int protocol = frame.indexOf(Ip.UDP, frame.at + IPV6_PROTOCOL, end);
                protocol < end && (found < 0 || protocol - IPV4_PROTOCOL < found);
                protocol = frame.indexOf(Ip.UDP, protocol + 1, end)) {
            if (isDatagram(frame, protocol - IPV4_PROTOCOL, last)) {
                return protocol - IPV4_PROTOCOL;
            } else if (found < 0 && isDatagram(frame, protocol - IPV6_PROTOCOL, last)) {
                found = protocol - IPV6_PROTOCOL;
            }
        }
        return found;
    }

    private static boolean isDatagram(Cursor frame, int index, int last) {
        return index >= frame.at && index <= last && startsAt(frame, index) && holdsUdp(frame, index);
    }

    private static boolean holdsUdp(Cursor frame, int index) {
        boolean ipv4 = frame.u8(index) >> 4 == 4;
        int header = ipv4 ? (frame.u8(index) & 15) * 4 : Ip.IPV6_HEADER;
        return frame.u8(index + (ipv4 ? IPV4_PROTOCOL : IPV6_PROTOCOL)) == Ip.UDP
                && frame.capturedEnd - index >= header + Udp.HEADER
                && frame.u16(index + header + 4) == length(frame, index, ipv4) - header;
    }

    private static int length(Cursor frame, int index, boolean ipv4) {
        return ipv4 ? frame.u16(index + 2) : Ip.IPV6_HEADER + frame.u16(index + 4);
    }
}
