package dev.unbunch.ip;

/** A packet that Linux's netfilter logged: a list of attributes, of which one is the IP packet. */
final class Nflog {
    private static final int HEADER = 4;
    private static final int ATTRIBUTE_HEADER = 4;

    /** The bits of an attribute's type that are no flags. */
    private static final int TYPE = 0x3FFF;

    private static final int PACKET_HEADER = 1;
    private static final int IN_DEVICE = 4;
    private static final int OUT_DEVICE = 5;
    private static final int PAYLOAD = 9;

    private Nflog() {}

    static Layer read(Cursor frame) {
        if (!frame.skip(HEADER)) {
            return frame.malformed();
        }
        while (frame.at < frame.wireEnd) {
            int attribute = frame.at;
            if (!frame.skip(ATTRIBUTE_HEADER)) {
                return frame.malformed();
            }
            // The byte order is the host's. Every type is small, and so shows it.
            boolean bigEndian = (frame.u16(attribute + 2) & TYPE) < 0x100;
            int length = (bigEndian ? frame.u16(attribute) : frame.u16LittleEndian(attribute)) - ATTRIBUTE_HEADER;
            int type = (bigEndian ? frame.u16(attribute + 2) : frame.u16LittleEndian(attribute + 2)) & TYPE;
            if (length < 0) {
                return frame.malformed();
            }
            if (type == PAYLOAD) {
                frame.limit(length);
                return !frame.has(1) || Ip.hasVersion(frame) ? Layer.IP : frame.notIp();
            }
            if ((type == PACKET_HEADER || type == IN_DEVICE || type == OUT_DEVICE) && length >= 4 && frame.has(4)) {
                // Rules in several chains may log one packet. Its hook and devices tell them apart.
                frame.tap = frame.tap.through(frame.i32(frame.at) * 31L + type);
            }
            frame.at += (length + 3) & ~3;
        }
        return frame.notIp();
    }
}
