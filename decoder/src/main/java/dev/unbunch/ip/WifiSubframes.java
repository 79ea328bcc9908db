package dev.unbunch.ip;

import dev.unbunch.capture.Frame;

/** An A-MSDU: several packets in one Wi-Fi frame. This keeps the place of the next while one is decoded. */
final class WifiSubframes {
    /** Two addresses and a length. */
    static final int HEADER = 14;

    private static final int NONE = -1;

    private int next = NONE;
    private TapPoint tap = TapPoint.UNNAMED;

    Layer read(Cursor frame) {
        int header = frame.at;
        if (!frame.skip(HEADER)) {
            return frame.malformed();
        }
        int length = frame.u16(header + HEADER - 2);
        if (length > frame.wireEnd - frame.at) {
            return frame.malformed();
        }
        int following = header + ((HEADER + length + 3) & ~3);
        // What is too short for a header is padding or the frame's checksum.
        if (frame.wireEnd - following > HEADER) {
            next = following;
            tap = frame.tap;
        }
        frame.limit(length);
        return Ethernet.llc(frame);
    }

    /** Moves to the next subframe of the record, if there is one. */
    boolean resume(Cursor frame, Frame record) {
        if (next == NONE) {
            return false;
        }
        frame.begin(record, tap);
        frame.at = next;
        clear();
        return true;
    }

    void clear() {
        next = NONE;
    }
}
