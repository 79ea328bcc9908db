package dev.unbunch.ip;

/** What comes next in a frame. The reader of each layer moves the {@link Cursor} past its header and names the next. */
enum Layer {
    ETHERNET,
    LINUX_COOKED,
    LINUX_COOKED_2,
    LOOPBACK,
    RADIOTAP,
    WIFI,
    WIFI_SUBFRAME,
    PKTAP,
    NFLOG,
    PPPOE,
    PPP,
    MPLS,
    IP,
    GRE,
    UDP,

    /** The payload of a UDP datagram that is no tunnel. */
    DATAGRAM,

    /** Nothing more is to be had, and the cause has been counted. */
    END
}
