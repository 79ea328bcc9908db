package dev.unbunch.ip;

/** Encrypted tunnels over UDP. Their few clear bytes could be a game's, so such a datagram is noted and passed on. */
final class Vpn {
    private static final int IPSEC_PORT = 4500;
    private static final int OPENVPN_PORT = 1194;

    /** WireGuard's type of a data message, and three reserved bytes. */
    private static final int WIREGUARD_DATA = 0x04000000;

    private static final int WIREGUARD_OVERHEAD = 32;
    private static final int OPENVPN_DATA_1 = 6;
    private static final int OPENVPN_DATA_2 = 9;

    private Vpn() {}

    static void note(Cursor frame) {
        if (!frame.has(16)) {
            return;
        }
        int first = frame.i32(frame.at);
        // The upper half of WireGuard's counter stays zero.
        if (first == WIREGUARD_DATA
                && frame.i32(frame.at + 12) == 0
                && frame.wireEnd - frame.at >= WIREGUARD_OVERHEAD) {
            frame.unread(UnreadLayer.Kind.WIREGUARD, 0);
        } else if (uses(frame, IPSEC_PORT) && first != 0) {
            frame.unread(UnreadLayer.Kind.ESP, 0);
        } else if (uses(frame, OPENVPN_PORT) && (first >>> 27 == OPENVPN_DATA_1 || first >>> 27 == OPENVPN_DATA_2)) {
            frame.unread(UnreadLayer.Kind.OPENVPN, 0);
        }
    }

    private static boolean uses(Cursor frame, int port) {
        return frame.sourcePort == port || frame.destinationPort == port;
    }
}
