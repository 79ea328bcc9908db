package dev.unbunch.summary;

import static java.util.Map.entry;

import dev.unbunch.ip.FrameCounts;
import dev.unbunch.ip.UnreadLayer;
import dev.unbunch.source.CaptureAdvice;
import dev.unbunch.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Names the links and tunnels that stand between a capture and its datagrams, each with its remedy. */
final class LinkWarnings {
    private static final int MAX_OBSTACLES = 5;

    private static final String INSIDE = "; capture on the VPN's own interface";

    private static final Map<Integer, String> LINK_TYPES = Map.ofEntries(
            entry(6, "Token Ring"),
            entry(8, "SLIP"),
            entry(10, "FDDI"),
            entry(104, "Cisco HDLC"),
            entry(107, "Frame Relay"),
            entry(109, "OpenBSD IPsec"),
            entry(117, "pflog"),
            entry(119, "Wi-Fi with a Prism header"),
            entry(143, "DOCSIS"),
            entry(163, "Wi-Fi with an AVS header"),
            entry(178, "Juniper Ethernet"),
            entry(187, "Bluetooth HCI"),
            entry(189, "USB"),
            entry(192, "PPI"),
            entry(195, "IEEE 802.15.4"),
            entry(197, "Endace ERF"),
            entry(201, "Bluetooth HCI"),
            entry(204, "PPP with direction"),
            entry(220, "USB"),
            entry(227, "SocketCAN"),
            entry(242, "IP over InfiniBand"),
            entry(249, "USBPcap"),
            entry(251, "Bluetooth LE"),
            entry(252, "Wireshark's exported PDUs"),
            entry(253, "netlink"),
            entry(290, "Windows event tracing"));

    private static final int FIRST_USER_LINK = 147;
    private static final int LAST_USER_LINK = 162;

    private static final Map<Integer, String> GRE_PROTOCOLS = Map.of(0x880B, "PPTP", 0x883E, "WCCP");
    private static final Map<Integer, String> IP_PROTOCOLS = Map.of(97, "EtherIP", 115, "L2TP");
    private static final Map<Integer, String> UDP_PORTS = Map.of(
            1701, "L2TP",
            2152, "GTP-U",
            3544, "Teredo",
            4754, "GRE in UDP",
            4790, "VXLAN-GPE",
            5247, "CAPWAP",
            6635, "MPLS in UDP",
            37008, "TZSP");

    private LinkWarnings() {}

    /** Most captures hold some VPN or foreign Wi-Fi, so those are named only if no game was found. */
    static List<String> of(FrameCounts frames, CaptureAdvice advice, boolean foundUnreal) {
        List<String> warnings = new ArrayList<>();
        frames.obstacles().entrySet().stream()
                .filter(met -> !foundUnreal || matters(met.getKey(), met.getValue()))
                .sorted(Comparator.comparingLong(met -> -met.getValue().packets()))
                .limit(MAX_OBSTACLES)
                .forEach(met -> warnings.add(Units.count(met.getValue().packets(), "packet") + " skipped: "
                        + describe(met.getKey(), met.getValue(), advice)));
        if (frames.cutHeaders() > 0) {
            warnings.add(Units.count(frames.cutHeaders(), "packet")
                    + " skipped: the snap length cuts inside the link, tunnel, IP or UDP header; "
                    + advice.wholePackets());
        }
        if (frames.malformed() > frames.cutHeaders()) {
            warnings.add(Units.count(frames.malformed() - frames.cutHeaders(), "packet")
                    + " skipped: the link, IP or UDP header is cut off or damaged");
        }
        if (frames.incompleteDatagrams() > 0) {
            warnings.add("IP fragments are missing from " + Units.count(frames.incompleteDatagrams(), "datagram") + "; "
                    + advice.allFragments());
        }
        return warnings;
    }

    private static boolean matters(UnreadLayer obstacle, UnreadLayer.Tally tally) {
        return switch (obstacle.kind()) {
            case LINK_TYPE, TOO_DEEP -> true;
            case ETHER_TYPE, IP_PROTOCOL, GRE_PROTOCOL, UDP_TUNNEL, MACSEC, WIFI_FRAGMENT -> tally.showsDatagram();
            case ESP, WIREGUARD, OPENVPN, WIFI_ENCRYPTION, WIFI_BAD_CHECKSUM -> false;
        };
    }

    private static String describe(UnreadLayer obstacle, UnreadLayer.Tally tally, CaptureAdvice advice) {
        int number = obstacle.number();
        String unwrap = remedy(tally, "capture at the tunnel's end, on its inner interface");
        return switch (obstacle.kind()) {
            case LINK_TYPE ->
                "link type " + number
                        + (number >= FIRST_USER_LINK && number <= LAST_USER_LINK
                                ? " (USER" + (number - FIRST_USER_LINK) + ")"
                                : name(LINK_TYPES, number))
                        + " is not supported" + remedy(tally, advice.usualLink());
            case ETHER_TYPE -> "EtherType " + hex(number) + " is not supported" + unwrap;
            case IP_PROTOCOL ->
                "the tunnel in IP protocol " + number + name(IP_PROTOCOLS, number) + " is not supported" + unwrap;
            case GRE_PROTOCOL ->
                "the GRE tunnel with protocol " + hex(number) + name(GRE_PROTOCOLS, number) + " is not supported"
                        + unwrap;
            case UDP_TUNNEL ->
                "the tunnel on UDP port " + number + name(UDP_PORTS, number) + " is not supported" + unwrap;
            case TOO_DEEP -> "tunnels are nested more than " + number + " deep" + unwrap;
            case ESP ->
                "IPsec (ESP) encrypts the tunnel" + INSIDE + ", or at the game's host if the tunnel ends elsewhere";
            case WIREGUARD -> "WireGuard encrypts the tunnel" + INSIDE + ", such as wg0";
            case OPENVPN -> "OpenVPN probably encrypts the tunnel" + INSIDE + ", such as tun0";
            case MACSEC ->
                "MACsec protects the link" + remedy(tally, "capture on the MACsec interface, such as macsec0");
            case WIFI_ENCRYPTION ->
                "Wi-Fi encryption hides the content; capture on the device itself without monitor mode, or decrypt WPA2 with airdecap-ng -e SSID -p PASSPHRASE FILE";
            case WIFI_FRAGMENT ->
                "Wi-Fi fragments are not joined; turn off the access point's fragmentation threshold, or capture without monitor mode";
            case WIFI_BAD_CHECKSUM ->
                "the radio reports a wrong Wi-Fi checksum (FCS); capture nearer to the device, or on it";
        };
    }

    private static String remedy(UnreadLayer.Tally tally, String otherwise) {
        return tally.showsDatagram()
                ? "; UDP over IP shows behind " + tally.offset() + " bytes, so strip those with editcap -L -C "
                        + tally.offset() + " -T rawip FILE out.pcapng"
                : "; " + otherwise;
    }

    private static String name(Map<Integer, String> names, int number) {
        return names.containsKey(number) ? " (" + names.get(number) + ")" : "";
    }

    private static String hex(int number) {
        return String.format(Locale.ROOT, "0x%04X", number);
    }
}
