package dev.unbunch.source;

import dev.unbunch.capture.CaptureTool;
import dev.unbunch.ip.FrameCounts;

/** How to capture better, in the switches of the program that took the capture. Each is a clause in lower case. */
public record CaptureAdvice(CaptureTool tool) {
    /** pktmon does not sign its files, but its habits show once the frames have been read. */
    public static CaptureAdvice of(CaptureTool named, FrameCounts frames) {
        boolean pktmon = frames.wifiAsEthernet() || (named == CaptureTool.UNNAMED && frames.cutAsByPktmon());
        return new CaptureAdvice(pktmon ? CaptureTool.PKTMON : named);
    }

    public String wholePackets() {
        return "capture them whole with "
                + switch (tool) {
                    case TCPDUMP -> "tcpdump -s 0";
                    case DUMPCAP -> "dumpcap -s 0, or the default snaplen in Wireshark's Capture Options";
                    case PKTMON -> "pktmon start --capture --pkt-size 0";
                    case NETSH -> "netsh trace start capture=yes, without PacketTruncateBytes";
                    case UNBUNCH, UNNAMED, OTHER -> "tcpdump -s 0, dumpcap -s 0 or pktmon start --capture --pkt-size 0";
                };
    }

    public String fewerDrops() {
        return switch (tool) {
            case TCPDUMP -> "capture with a narrower filter or a larger buffer (tcpdump -B 65536)";
            case DUMPCAP ->
                "capture with a narrower filter or a larger buffer (dumpcap -B 64, or Buffer in Wireshark's Capture Options)";
            case PKTMON -> "capture less: pktmon filter add -t UDP -p PORT, then pktmon start --capture --comp nics";
            case NETSH -> "capture less: netsh trace start capture=yes Protocol=17";
            case UNBUNCH -> "capture with a narrower filter, or on a less busy machine";
            case UNNAMED, OTHER -> "capture with a narrower filter or a larger buffer";
        };
    }

    public String oneTap() {
        return switch (tool) {
            case PKTMON -> "capture at the network cards only, with pktmon start --capture --comp nics";
            case UNNAMED -> "capture on one interface (with pktmon, --comp nics), or name only one of the files";
            case TCPDUMP, DUMPCAP, NETSH, UNBUNCH, OTHER -> "capture on one interface, or name only one of the files";
        };
    }

    public String allFragments() {
        return "a filter on the port drops all but the first, so filter on the host"
                + switch (tool) {
                    case PKTMON -> " (pktmon filter add -i ADDRESS)";
                    case NETSH -> " (IPv4.Address=ADDRESS)";
                    case TCPDUMP, DUMPCAP, UNBUNCH, UNNAMED, OTHER -> "";
                };
    }

    public String bothDirections() {
        return switch (tool) {
            case PKTMON -> "capture at every network card, with pktmon start --capture --comp nics";
            case NETSH -> "filter with IPv4.Address, not with the source or the destination alone";
            case TCPDUMP, DUMPCAP, UNBUNCH, UNNAMED, OTHER -> "filter on the port without src or dst";
        };
    }

    public String usualLink() {
        return "capture on an Ethernet interface" + (tool == CaptureTool.TCPDUMP ? " or with tcpdump -i any" : "");
    }
}
