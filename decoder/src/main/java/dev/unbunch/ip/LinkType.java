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

    private LinkType() {}
}
