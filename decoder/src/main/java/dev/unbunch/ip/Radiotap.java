package dev.unbunch.ip;

/** What a radio in monitor mode says about a Wi-Fi frame. Its numbers are little-endian. */
final class Radiotap {
    private static final int HEADER = 8;

    private static final int HAS_TIMER = 1;
    private static final int HAS_FLAGS = 2;

    private static final int ENDS_IN_CHECKSUM = 0x10;
    private static final int PADDED = 0x20;
    private static final int BAD_CHECKSUM = 0x40;

    private Radiotap() {}

    static Layer read(Cursor frame) {
        int header = frame.at;
        if (!frame.skip(HEADER)) {
            return frame.malformed();
        }
        int length = frame.u16LittleEndian(header + 2);
        if (frame.u8(header) != 0 || length < HEADER || !frame.skip(length - HEADER)) {
            return frame.malformed();
        }
        int flags = flags(frame, header, length);
        if ((flags & BAD_CHECKSUM) != 0) {
            frame.unread(UnreadLayer.Kind.WIFI_BAD_CHECKSUM, 0);
            return frame.notIp();
        }
        if (frame.at == frame.wireEnd) {
            // The radio reports a transmission that carried no frame.
            return frame.notIp();
        }
        if ((flags & ENDS_IN_CHECKSUM) != 0 && !frame.limit((int) (frame.wireEnd - frame.at - 4))) {
            return frame.malformed();
        }
        return Wifi.readFromAir(frame, (flags & PADDED) != 0);
    }

    /** The fields follow the last word of presence bits, each aligned to its size. Only a timer precedes the flags. */
    private static int flags(Cursor frame, int header, int length) {
        int present = frame.i32LittleEndian(header + 4);
        int field = HEADER;
        while (field <= length && frame.i32LittleEndian(header + field - 4) < 0) {
            field += 4;
        }
        if ((present & HAS_TIMER) != 0) {
            field = ((field + 7) & ~7) + 8;
        }
        return (present & HAS_FLAGS) != 0 && field < length ? frame.u8(header + field) : 0;
    }
}
