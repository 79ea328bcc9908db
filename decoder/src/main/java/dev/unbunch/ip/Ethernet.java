package dev.unbunch.ip;

/** Ethernet with its VLAN tags, and the EtherTypes by which other layers also name their payload. */
final class Ethernet {
    static final int HEADER = 14;
    static final int IPV4 = 0x0800;
    static final int IPV6 = 0x86DD;
    static final int VLAN = 0x8100;
    static final int OUTER_VLAN = 0x88A8;
    static final int MPLS = 0x8847;
    static final int MPLS_MULTICAST = 0x8848;

    /** A whole Ethernet frame, in a tunnel. */
    static final int BRIDGED = 0x6558;

    private static final int ARP = 0x0806;
    private static final int PPPOE_SESSION = 0x8864;
    private static final int MACSEC = 0x88E5;

    /** Up to here the field is IEEE 802.3's length, and an LLC header follows. */
    private static final int MAX_LENGTH = 1500;

    private static final int SNAP_HEADER = 8;

    private Ethernet() {}

    static Layer read(Cursor frame) {
        return frame.skip(HEADER) ? payload(frame, frame.u16(frame.at - 2)) : frame.malformed();
    }

    static Layer payload(Cursor frame, int etherType) {
        int type = etherType;
        while (isVlan(type) || (type <= MAX_LENGTH && isSnap(frame, frame.at))) {
            if (!frame.skip(isVlan(type) ? 4 : SNAP_HEADER)) {
                return frame.malformed();
            }
            if (isVlan(type) && frame.tap.isNamed()) {
                // A router sends a packet back out of the same port under another tag.
                frame.tap = frame.tap.on(frame.u16(frame.at - 4) & 0xFFF);
            }
            type = frame.u16(frame.at - 2);
        }
        return switch (type) {
            case IPV4, IPV6 -> Layer.IP;
            case PPPOE_SESSION -> Layer.PPPOE;
            case MPLS, MPLS_MULTICAST -> Layer.MPLS;
            default -> {
                if (type == MACSEC) {
                    frame.unread(UnreadLayer.Kind.MACSEC, 0);
                } else if (InnerPacket.find(frame) >= 0) {
                    frame.unread(UnreadLayer.Kind.ETHER_TYPE, type);
                }
                yield frame.notIp();
            }
        };
    }

    /** Reads an LLC header, as Wi-Fi has in place of an EtherType. */
    static Layer llc(Cursor frame) {
        return frame.isCut() && !frame.has(SNAP_HEADER) && !frame.skip(SNAP_HEADER)
                ? frame.malformed()
                : payload(frame, 0);
    }

    /** Whether an LLC header that ends in an EtherType starts there, by RFC 1042 or IEEE 802.1H. */
    static boolean isSnap(Cursor frame, int index) {
        return frame.capturedEnd - index >= SNAP_HEADER
                && frame.i32(index) == 0xAAAA0300
                && (frame.u16(index + 4) == 0 || frame.u16(index + 4) == 0xF8);
    }

    /** Whether a frame of a usual type starts there. */
    static boolean isLikelyAt(Cursor frame, int index) {
        if (frame.capturedEnd - index < HEADER) {
            return false;
        }
        int type = frame.u16(index + HEADER - 2);
        return type == IPV4 || type == IPV6 || type == ARP || type == PPPOE_SESSION || type == MPLS || isVlan(type);
    }

    /** Whether a frame starts there whose IP packet runs to the end, which leaves no doubt. */
    static boolean isCertainAt(Cursor frame, int index) {
        int payload = index + HEADER;
        while (payload <= frame.capturedEnd && isVlan(frame.u16(payload - 2))) {
            payload += 4;
        }
        return isLikelyAt(frame, payload - HEADER) && InnerPacket.startsAt(frame, payload);
    }

    private static boolean isVlan(int type) {
        return type == VLAN || type == OUTER_VLAN || type == 0x9100;
    }
}
