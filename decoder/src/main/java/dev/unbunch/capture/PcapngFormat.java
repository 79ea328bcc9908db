package dev.unbunch.capture;

/** The block types and option codes of pcapng. */
final class PcapngFormat {
    static final int SECTION_HEADER = 0x0A0D0D0A;
    static final int INTERFACE_DESCRIPTION = 1;
    static final int OBSOLETE_PACKET = 2;
    static final int SIMPLE_PACKET = 3;
    static final int NAME_RESOLUTION = 4;
    static final int INTERFACE_STATISTICS = 5;
    static final int ENHANCED_PACKET = 6;
    static final int JOURNAL_ENTRY = 9;
    static final int DECRYPTION_SECRETS = 10;
    static final int CUSTOM = 0x00000BAD;
    static final int CUSTOM_NOT_TO_COPY = 0x40000BAD;

    /** A type for local use, which other readers skip. The block starts with the mark below and a time in nanoseconds. */
    static final int CARRIED_STATE = 0x80554E42;

    /** "unbunch1", since any program may use the same local type. */
    static final long CARRIED_STATE_MARK = 0x756E62756E636831L;

    static final int BYTE_ORDER_MAGIC = 0x1A2B3C4D;

    /** A block's type and length in front, and its length again behind. */
    static final int BLOCK_OVERHEAD = 12;

    static final int COMMENT = 1;
    static final int SECTION_APPLICATION = 4;
    static final int INTERFACE_NAME = 2;
    static final int INTERFACE_DETAILS = 3;
    static final int TIME_RESOLUTION = 9;
    static final int TIME_OFFSET = 14;
    static final int DROPPED_BY_INTERFACE = 5;
    static final int DROPPED_BY_KERNEL = 7;

    /** The details of an interface that was made up for the packets of a pcap file. Several real ones may hide behind it. */
    static final String FROM_PCAP = "Not named by the pcap file";

    private PcapngFormat() {}

    static int padded(int length) {
        return (length + 3) & ~3;
    }
}
