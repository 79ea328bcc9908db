package dev.unbunch.ip;

/** UDP, and the tunnels that run over it. */
final class Udp {
    static final int HEADER = 8;

    /** Every datagram is searched for an unknown tunnel's packet, so the search is short. */
    private static final int MAX_TUNNEL_HEADER = 64;

    private Udp() {}

    static Layer read(Cursor frame) {
        int header = frame.at;
        if (!frame.skip(HEADER)
                || (frame.u16(header + 4) != 0 && !frame.limit(frame.u16(header + 4) - HEADER))
                || frame.wireEnd - frame.at > 0xFFFF) {
            return frame.malformed();
        }
        frame.sourcePort = frame.u16(header);
        frame.destinationPort = frame.u16(header + 2);
        if (Geneve.matches(frame)) {
            return Geneve.read(frame);
        }
        if (Vxlan.matches(frame)) {
            return Vxlan.read(frame);
        }
        frame.counts.udp++;
        frame.counts.cutDatagrams += frame.isCut() ? 1 : 0;
        if (InnerPacket.find(frame, MAX_TUNNEL_HEADER) >= 0) {
            // Passed on, the tunnel would look like one connection between its two ends. Its own port is the lower.
            return frame.unread(UnreadLayer.Kind.UDP_TUNNEL, Math.min(frame.sourcePort, frame.destinationPort));
        }
        Vpn.note(frame);
        return Layer.DATAGRAM;
    }
}
