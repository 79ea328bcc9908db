package dev.unbunch.ip;

/** PPP (RFC 1661), alone or in a PPPoE session (RFC 2516). */
final class Ppp {
    private static final int PPPOE_HEADER = 6;
    private static final int ADDRESS_AND_CONTROL = 0xFF03;
    private static final int IPV4 = 0x21;
    private static final int IPV6 = 0x57;
    private static final int MPLS = 0x0281;

    private Ppp() {}

    static Layer readPppoe(Cursor frame) {
        if (!frame.skip(PPPOE_HEADER)) {
            return frame.malformed();
        }
        boolean sessionData = frame.u8(frame.at - PPPOE_HEADER + 1) == 0;
        return sessionData ? Layer.PPP : frame.notIp();
    }

    static Layer read(Cursor frame) {
        if (frame.has(2) && frame.u16(frame.at) == ADDRESS_AND_CONTROL) {
            frame.at += 2;
        }
        // A protocol's last byte is odd and its first is even, so that a leading zero can be left out.
        boolean compressed = frame.has(1) && (frame.u8(frame.at) & 1) != 0;
        if (!frame.skip(compressed ? 1 : 2)) {
            return frame.malformed();
        }
        return switch (compressed ? frame.u8(frame.at - 1) : frame.u16(frame.at - 2)) {
            case IPV4, IPV6 -> Layer.IP;
            case MPLS -> Layer.MPLS;
            default -> frame.notIp();
        };
    }
}
