package dev.unbunch.ip;

/** VXLAN (RFC 7348), as overlays and clouds' traffic mirrors use it. */
final class Vxlan {
    private static final int PORT = 4789;
    private static final int LINUX_PORT = 8472;
    private static final int HEADER = 8;
    private static final int HAS_NETWORK_ID = 0x08;

    private Vxlan() {}

    /** The port proves nothing, since a game or a tunnel can be on any. On the usual ones, less evidence will do. */
    static boolean matches(Cursor frame) {
        if (!frame.has(HEADER) || (frame.u8(frame.at) & HAS_NETWORK_ID) == 0) {
            return false;
        }
        int port = frame.destinationPort;
        boolean usual = (port == PORT || port == LINUX_PORT)
                && (frame.u8(frame.at) & 0x7F) == HAS_NETWORK_ID
                && frame.u8(frame.at + 7) == 0;
        return (usual && (Ethernet.isLikelyAt(frame, frame.at + HEADER) || isCutEarly(frame)))
                || Ethernet.isCertainAt(frame, frame.at + HEADER);
    }

    private static boolean isCutEarly(Cursor frame) {
        return frame.isCut() && !frame.has(HEADER + Ethernet.HEADER);
    }

    static Layer read(Cursor frame) {
        int network = frame.i32(frame.at + 4) >>> 8;
        frame.at += HEADER;
        frame.tap = frame.tap.inMirror();
        return frame.enterTunnel(network, Layer.ETHERNET);
    }
}
