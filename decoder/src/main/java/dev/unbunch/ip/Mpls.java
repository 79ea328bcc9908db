package dev.unbunch.ip;

/** A stack of MPLS labels (RFC 3032). It does not name its payload, so that is told by its look. */
final class Mpls {
    private static final int LABEL = 4;
    private static final int CONTROL_WORD = 4;

    private Mpls() {}

    static Layer read(Cursor frame) {
        do {
            if (!frame.skip(LABEL)) {
                return frame.malformed();
            }
        } while ((frame.u8(frame.at - 2) & 1) == 0);
        if (InnerPacket.startsAt(frame, frame.at)) {
            return Layer.IP;
        }
        if (Ethernet.isCertainAt(frame, frame.at + CONTROL_WORD)) {
            frame.at += CONTROL_WORD;
            return Layer.ETHERNET;
        }
        if (Ethernet.isCertainAt(frame, frame.at)) {
            return Layer.ETHERNET;
        }
        return !frame.has(1) || Ip.hasVersion(frame) ? Layer.IP : frame.notIp();
    }
}
