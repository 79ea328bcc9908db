package dev.unbunch.ip;

/** A switch's mirror over GRE, in its three types (draft-foschiano-erspan). */
final class Erspan {
    private static final int TYPE_2_HEADER = 8;
    private static final int TYPE_3_VERSION = 2;
    private static final int SESSION = 0x3FF;

    // The last two bytes of type III's header.
    private static final int SUBHEADER = 0x01;
    private static final int EGRESS = 0x08;
    private static final int FRAME_TYPE = 0x7C00;
    private static final int IP_PACKET = 0x0800;

    private Erspan() {}

    /** Type I has no header. */
    static Layer readType1(Cursor frame) {
        return enter(frame, 0, Layer.ETHERNET);
    }

    static Layer read(Cursor frame) {
        int header = frame.at;
        if (!frame.skip(TYPE_2_HEADER)) {
            return frame.malformed();
        }
        int session = frame.u16(header + 2) & SESSION;
        if (frame.u8(header) >> 4 != TYPE_3_VERSION) {
            return enter(frame, session, Layer.ETHERNET);
        }
        if (!frame.skip(4)) {
            return frame.malformed();
        }
        int flags = frame.u16(frame.at - 2);
        if ((flags & SUBHEADER) != 0 && !frame.skip(8)) {
            return frame.malformed();
        }
        return enter(
                frame, session << 4 | (flags & EGRESS), (flags & FRAME_TYPE) == IP_PACKET ? Layer.IP : Layer.ETHERNET);
    }

    private static Layer enter(Cursor frame, int id, Layer inner) {
        frame.tap = frame.tap.inMirror();
        return frame.enterTunnel(id, inner);
    }
}
