package dev.unbunch.ip;

/** The {@code LINKTYPE_} numbers that are understood. */
public final class LinkType {
    public static final int BSD_LOOPBACK = 0;
    public static final int ETHERNET = 1;

    /** Raw IP under the numbers that some systems wrote before 101 was assigned. */
    static final int RAW_LEGACY = 12;

    static final int RAW_OPENBSD = 14;

    public static final int RAW = 101;
    static final int OPENBSD_LOOPBACK = 108;
    public static final int LINUX_COOKED = 113;
    static final int IPV4 = 228;
    static final int IPV6 = 229;
    public static final int LINUX_COOKED_2 = 276;

    private static final int PPP = 9;
    private static final int PPP_SERIAL = 50;
    private static final int PPPOE = 51;
    private static final int WIFI = 105;
    private static final int RADIOTAP = 127;
    private static final int NFLOG = 239;
    private static final int PKTAP = 258;

    /** A number for private use, under which Apple's own tools write PKTAP. */
    private static final int APPLE_PKTAP = 149;

    private LinkType() {}

    static Layer firstLayer(int linkType, Cursor frame) {
        return switch (linkType) {
            case ETHERNET -> {
                if (Wifi.isMislabelled(frame)) {
                    frame.counts.wifiAsEthernet = true;
                    // The components above the Wi-Fi driver log the same packet as Ethernet.
                    frame.tap = frame.tap.through(WIFI);
                    yield Layer.WIFI;
                }
                yield Layer.ETHERNET;
            }
            case LINUX_COOKED -> Layer.LINUX_COOKED;
            case LINUX_COOKED_2 -> Layer.LINUX_COOKED_2;
            case BSD_LOOPBACK, OPENBSD_LOOPBACK -> Layer.LOOPBACK;
            case RAW, RAW_LEGACY, RAW_OPENBSD, IPV4, IPV6 -> Layer.IP;
            case PPP, PPP_SERIAL -> Layer.PPP;
            case PPPOE -> Layer.PPPOE;
            case WIFI -> Layer.WIFI;
            case RADIOTAP -> Layer.RADIOTAP;
            case NFLOG -> Layer.NFLOG;
            case PKTAP -> Layer.PKTAP;
            case APPLE_PKTAP -> Pktap.isLikely(frame) ? Layer.PKTAP : unknown(linkType, frame);
            default -> unknown(linkType, frame);
        };
    }

    private static Layer unknown(int linkType, Cursor frame) {
        frame.counts.unknownLink++;
        return frame.unread(UnreadLayer.Kind.LINK_TYPE, linkType);
    }
}
