package dev.unbunch.ip;

/** GRE with its optional fields (RFC 1701, 2784 and 2890), which covers NVGRE. */
final class Gre {
    private static final int HEADER = 4;
    private static final int FIELD = 4;

    private static final int CHECKSUM = 0x8000;
    private static final int ROUTING = 0x4000;
    private static final int KEY = 0x2000;
    private static final int SEQUENCE = 0x1000;
    private static final int VERSION = 0x0007;

    private static final int KEEP_ALIVE = 0;
    private static final int ERSPAN_1_OR_2 = 0x88BE;
    private static final int ERSPAN_3 = 0x22EB;

    private Gre() {}

    static Layer read(Cursor frame) {
        if (!frame.skip(HEADER)) {
            return frame.malformed();
        }
        int flags = frame.u16(frame.at - HEADER);
        int protocol = frame.u16(frame.at - 2);
        if ((flags & VERSION) != 0) {
            return unknown(frame, protocol);
        }
        int fields = ((flags & (CHECKSUM | ROUTING)) != 0 ? 1 : 0) + Integer.bitCount(flags & (KEY | SEQUENCE));
        if (!frame.skip(fields * FIELD) || ((flags & ROUTING) != 0 && !skipRoute(frame))) {
            return frame.malformed();
        }
        return switch (protocol) {
            case Ethernet.IPV4, Ethernet.IPV6 -> frame.enterTunnel(0, Layer.IP);
            case Ethernet.BRIDGED -> frame.enterTunnel(0, Layer.ETHERNET);
            case Ethernet.MPLS, Ethernet.MPLS_MULTICAST -> frame.enterTunnel(0, Layer.MPLS);
            // Only the sequence number tells type II from type I.
            case ERSPAN_1_OR_2 -> (flags & SEQUENCE) == 0 ? Erspan.readType1(frame) : Erspan.read(frame);
            case ERSPAN_3 -> Erspan.read(frame);
            case Ethernet.VLAN, Ethernet.OUTER_VLAN -> frame.enterTunnel(0, Ethernet.payload(frame, protocol));
            case KEEP_ALIVE -> frame.notIp();
            default -> unknown(frame, protocol);
        };
    }

    /** A list of entries that ends in an empty one. */
    private static boolean skipRoute(Cursor frame) {
        while (frame.skip(FIELD)) {
            int length = frame.u8(frame.at - 1);
            if (length == 0) {
                return true;
            }
            frame.at += length;
        }
        return false;
    }

    private static Layer unknown(Cursor frame, int protocol) {
        frame.counts.otherIp++;
        return frame.unread(UnreadLayer.Kind.GRE_PROTOCOL, protocol);
    }
}
