package dev.unbunch.ip;

/** Geneve (RFC 8926), as OVN, Cilium and AWS's gateway load balancer use it. */
final class Geneve {
    private static final int PORT = 6081;
    private static final int HEADER = 8;

    private Geneve() {}

    /** The port proves nothing, since a game or a tunnel can be on any. On the usual one, less evidence will do. */
    static boolean matches(Cursor frame) {
        if (!frame.has(HEADER) || frame.u8(frame.at) >> 6 != 0) {
            return false;
        }
        int inner = frame.at + length(frame);
        boolean usual = frame.destinationPort == PORT;
        boolean cutEarly = frame.isCut() && inner < frame.wireEnd && frame.capturedEnd - inner < Ethernet.HEADER;
        return switch (frame.u16(frame.at + 2)) {
            case Ethernet.IPV4, Ethernet.IPV6 -> InnerPacket.startsAt(frame, inner) || (usual && cutEarly);
            case Ethernet.BRIDGED ->
                Ethernet.isCertainAt(frame, inner) || (usual && (cutEarly || Ethernet.isLikelyAt(frame, inner)));
            default -> false;
        };
    }

    static Layer read(Cursor frame) {
        int header = frame.at;
        Layer inner = frame.u16(header + 2) == Ethernet.BRIDGED ? Layer.ETHERNET : Layer.IP;
        return frame.skip(length(frame)) ? frame.enterTunnel(frame.i32(header + 4) >>> 8, inner) : frame.malformed();
    }

    /** The options are counted in words. */
    private static int length(Cursor frame) {
        return HEADER + (frame.u8(frame.at) & 0x3F) * 4;
    }
}
