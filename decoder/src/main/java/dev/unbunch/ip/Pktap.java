package dev.unbunch.ip;

/** Apple's header for a capture on several interfaces, or on a phone through {@code rvictl}. */
final class Pktap {
    /** Up to the end of the flags, which is as far as it is read. */
    private static final int HEADER = 40;

    private static final int NAME = 12;
    private static final int FLAGS = 36;
    private static final int DIRECTIONS = 3;
    private static final int PACKET = 1;

    private Pktap() {}

    /** Apple also uses a link type that is free for anyone's use, so that number alone proves nothing. */
    static boolean isLikely(Cursor frame) {
        return frame.has(8)
                && number(frame, frame.at, 0) >= HEADER
                && number(frame, frame.at, 0) <= frame.wireEnd - frame.at
                && (number(frame, frame.at, 4) & ~PACKET) == 0;
    }

    static Layer read(Cursor frame) {
        int header = frame.at;
        if (!isLikely(frame) || !frame.skip(number(frame, header, 0))) {
            return frame.malformed();
        }
        if (number(frame, header, 4) != PACKET) {
            return frame.notIp();
        }
        int device = number(frame, header, FLAGS) & DIRECTIONS;
        for (int i = header + NAME; i < header + FLAGS && frame.u8(i) != 0; i++) {
            device = device * 131 + frame.u8(i);
        }
        frame.tap = frame.tap.on(device);
        return LinkType.firstLayer(number(frame, header, 8), frame);
    }

    /** The byte order is the host's. The header's own length is small, and so shows it. */
    private static int number(Cursor frame, int header, int offset) {
        return frame.u16(header) == 0 ? frame.i32(header + offset) : frame.i32LittleEndian(header + offset);
    }
}
