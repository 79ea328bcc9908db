package dev.unbunch.ip;

/** The two headers that Linux writes for {@code tcpdump -i any}. */
final class LinuxCooked {
    private static final int OUTGOING = 4;
    private static final int RADIOTAP_DEVICE = 803;

    private LinuxCooked() {}

    static Layer readVersion1(Cursor frame) {
        int header = frame.at;
        // This header stands for any interface, and does not say which.
        frame.tap = TapPoint.UNNAMED;
        return frame.skip(16) ? payload(frame, frame.u16(header + 2), frame.u16(header + 14)) : frame.malformed();
    }

    static Layer readVersion2(Cursor frame) {
        int header = frame.at;
        if (!frame.skip(20)) {
            return frame.malformed();
        }
        frame.tap = frame.tap.on(frame.i32(header + 4) * 2 + (frame.u8(header + 10) == OUTGOING ? 1 : 0));
        return payload(frame, frame.u16(header + 8), frame.u16(header));
    }

    private static Layer payload(Cursor frame, int deviceType, int etherType) {
        return deviceType == RADIOTAP_DEVICE ? Layer.RADIOTAP : Ethernet.payload(frame, etherType);
    }
}
