package dev.unbunch.capture;

import java.util.Locale;

/** The program that took a capture, as far as its file tells. */
public enum CaptureTool {
    /** Also assumed for every file in the classic pcap format, which names no program. */
    TCPDUMP,

    /** It captures for Wireshark and tshark too. */
    DUMPCAP,

    PKTMON,

    /** Windows' {@code netsh trace}, by way of etl2pcapng. */
    NETSH,

    UNBUNCH,

    /** A pcapng file that names no program. */
    UNNAMED,

    /** A program that only converts, one that is not known, or several. */
    OTHER;

    /** From the application that a pcapng section names. */
    static CaptureTool named(String application) {
        String name = application.toLowerCase(Locale.ROOT);
        if (name.contains("pktmon") || name.contains("packet monitor")) {
            return PKTMON;
        } else if (name.contains("etl2pcapng")) {
            return NETSH;
        } else if (name.contains("tcpdump")) {
            return TCPDUMP;
        } else if (name.startsWith("dumpcap") || name.startsWith("tshark") || name.startsWith("wireshark")) {
            return DUMPCAP;
        }
        return name.startsWith("unbunch") ? UNBUNCH : OTHER;
    }
}
