package dev.unbunch.ip;

/** The data frames of IEEE 802.11. */
final class Wifi {
    private static final int HEADER = 24;

    // The first byte of the frame control field.
    private static final int VERSION_AND_TYPE = 0x0F;
    private static final int DATA = 0x08;
    private static final int NO_BODY = 0x40;
    private static final int QOS = 0x80;

    // Its second byte.
    private static final int FOUR_ADDRESSES = 0x03;
    private static final int MORE_FRAGMENTS = 0x04;
    private static final int RETRY = 0x08;
    private static final int PROTECTED = 0x40;
    private static final int HT_CONTROL = 0x80;

    /** In the QoS control field: the body is an A-MSDU. */
    private static final int AGGREGATE = 0x80;

    /** What CCMP, GCMP and TKIP put before the body. Some drivers decrypt a frame and leave this in. */
    private static final int CIPHER_HEADER = 8;

    /** A mesh control field has six bytes, and as many for each of the addresses that its first two bits count. */
    private static final int MESH_UNIT = 6;

    private static final int MESH_ADDRESSES = 0x03;

    private Wifi() {}

    /** Whether a frame that is labelled as Ethernet is Wi-Fi, as pktmon writes it. */
    static boolean isMislabelled(Cursor frame) {
        return frame.has(HEADER)
                && (frame.u8(frame.at) & (VERSION_AND_TYPE | NO_BODY)) == DATA
                && frame.has(headerLength(frame))
                && (isClear(frame, frame.at + headerLength(frame), isAggregate(frame))
                        || ((frame.u8(frame.at + 1) & PROTECTED) != 0
                                && isClear(frame, frame.at + headerLength(frame) + CIPHER_HEADER, isAggregate(frame))));
    }

    static Layer read(Cursor frame) {
        return read(frame, false);
    }

    static Layer readFromAir(Cursor frame, boolean padded) {
        if (frame.has(HEADER)) {
            // Between two stations a packet is on the air twice: to the access point, and from it.
            frame.tap = frame.tap.through(frame.u8(frame.at + 1) & FOUR_ADDRESSES);
        }
        return read(frame, padded);
    }

    private static Layer read(Cursor frame, boolean padded) {
        int header = frame.at;
        if (!frame.has(2)) {
            return frame.malformed();
        }
        if ((frame.u8(header) & (VERSION_AND_TYPE | NO_BODY)) != DATA) {
            return frame.notIp();
        }
        int length = headerLength(frame);
        boolean aggregate = frame.has(length) && isAggregate(frame);
        if (!frame.skip(padded ? (length + 3) & ~3 : length)) {
            return frame.malformed();
        }
        int flags = frame.u8(header + 1);
        int sequence = frame.u16LittleEndian(header + 22);
        frame.tap = frame.tap.onAir(sequence, (flags & RETRY) != 0);
        if ((flags & PROTECTED) != 0 && !isClear(frame, frame.at, aggregate)) {
            if (!isClear(frame, frame.at + CIPHER_HEADER, aggregate)) {
                frame.unread(UnreadLayer.Kind.WIFI_ENCRYPTION, 0);
                return frame.notIp();
            }
            frame.at += CIPHER_HEADER;
        }
        if ((flags & MORE_FRAGMENTS) != 0 || (sequence & 15) != 0) {
            frame.unread(UnreadLayer.Kind.WIFI_FRAGMENT, 0);
            return frame.notIp();
        }
        if (!aggregate && !Ethernet.isSnap(frame, frame.at)) {
            skipToLlc(frame, header);
        }
        // A driver that has split an aggregate may leave its flag on each part.
        return aggregate && !Ethernet.isSnap(frame, frame.at) ? Layer.WIFI_SUBFRAME : Ethernet.llc(frame);
    }

    /** Only radiotap announces a driver's padding, and only a mesh's own stations know that it has a control field. */
    private static void skipToLlc(Cursor frame, int header) {
        int padded = header + ((frame.at - header + 3) & ~3);
        int meshed = frame.has(1) ? frame.at + MESH_UNIT * (1 + (frame.u8(frame.at) & MESH_ADDRESSES)) : frame.at;
        frame.at = Ethernet.isSnap(frame, padded) ? padded : Ethernet.isSnap(frame, meshed) ? meshed : frame.at;
    }

    private static int addressesEnd(Cursor frame) {
        return HEADER + ((frame.u8(frame.at + 1) & FOUR_ADDRESSES) == FOUR_ADDRESSES ? 6 : 0);
    }

    private static int headerLength(Cursor frame) {
        if ((frame.u8(frame.at) & QOS) == 0) {
            return addressesEnd(frame);
        }
        return addressesEnd(frame) + 2 + ((frame.u8(frame.at + 1) & HT_CONTROL) != 0 ? 4 : 0);
    }

    private static boolean isAggregate(Cursor frame) {
        return (frame.u8(frame.at) & QOS) != 0 && (frame.u8(frame.at + addressesEnd(frame)) & AGGREGATE) != 0;
    }

    private static boolean isClear(Cursor frame, int body, boolean aggregate) {
        return Ethernet.isSnap(frame, body) || (aggregate && Ethernet.isSnap(frame, body + WifiSubframes.HEADER));
    }
}
