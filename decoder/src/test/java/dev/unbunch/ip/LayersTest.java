package dev.unbunch.ip;

import static dev.unbunch.ip.Frames.ETHERNET;
import static dev.unbunch.ip.Frames.IP;
import static dev.unbunch.ip.Frames.IP6;
import static dev.unbunch.ip.Frames.LLC;
import static dev.unbunch.ip.Frames.MAC;
import static dev.unbunch.ip.Frames.SENT;
import static dev.unbunch.ip.Frames.bytes;
import static dev.unbunch.ip.Frames.ethernet;
import static dev.unbunch.ip.Frames.gre;
import static dev.unbunch.ip.Frames.ipv4;
import static dev.unbunch.ip.Frames.ipv6;
import static dev.unbunch.ip.Frames.subframe;
import static dev.unbunch.ip.Frames.udp;
import static dev.unbunch.ip.Frames.wifi;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.ip.Frames.Sample;
import dev.unbunch.net.Datagram;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One datagram behind each form of each link and tunnel. */
class LayersTest {
    private static final String FCS = "deadbeef";

    static Stream<Sample> wifiFrames() {
        return Stream.of(
                new Sample("802.11", 105, wifi("0801", 1, LLC)),
                new Sample("802.11 with an unannounced FCS", 105, wifi("0802", 1, LLC + FCS)),
                new Sample("802.11 QoS", 105, wifi("8801", 1, "0000" + LLC)),
                new Sample("802.11 in strict order", 105, wifi("0881", 1, LLC)),
                new Sample(
                        "802.11 with four addresses and HT control", 105, wifi("8883", 1, MAC + "000000000000" + LLC)),
                new Sample("802.11 A-MSDU", 105, wifi("8801", 1, "8000" + subframe(LLC, true))),
                new Sample("802.11 decrypted by the driver", 105, wifi("0841", 1, LLC)),
                new Sample("802.11 decrypted, with its CCMP header", 105, wifi("0841", 1, "0100002000000000" + LLC)),
                new Sample("802.11 labelled as Ethernet", 1, wifi("8802", 1, "0000" + LLC)),
                new Sample(
                        "802.11 labelled as Ethernet, with its CCMP header",
                        1,
                        wifi("0841", 1, "0100002000000000" + LLC)),
                new Sample("802.11 with unannounced padding", 105, wifi("8801", 1, "00000000" + LLC)),
                new Sample("802.11 mesh", 105, wifi("8803", 1, MAC + "0001" + "021f01000000" + MAC + MAC + LLC)),
                new Sample("Ethernet to an address that looks like 802.11", 1, "080027000001" + MAC + "0800" + IP),
                new Sample("radiotap", 127, "0000080000000000" + wifi("0801", 1, LLC)),
                new Sample(
                        "radiotap with FCS and padding",
                        127,
                        "000009000200000030" + wifi("8801", 1, "00000000" + LLC + FCS)),
                new Sample(
                        "radiotap with two present words and a timer",
                        127,
                        "00001a00030000a000000000" + "40".repeat(12) + "2000" + wifi("8801", 1, "00000000" + LLC)));
    }

    static Stream<Sample> links() {
        String pktap = "656e30" + "00".repeat(93);
        return Stream.of(
                new Sample("802.3 with SNAP", 1, ethernet("%04x".formatted(bytes(LLC)), LLC)),
                new Sample("PKTAP", 258, "6c0000000100000001000000" + pktap + ETHERNET),
                new Sample("PKTAP from a phone", 149, "6c000000010000000c000000" + pktap + IP),
                new Sample(
                        "PKTAP with a longer header",
                        258,
                        "9c0000000100000000000000" + pktap + "00".repeat(48) + "02000000" + IP),
                new Sample(
                        "NFLOG little-endian",
                        239,
                        "02000000" + "0800010008000100" + "07000a0061620000" + "48000900" + IP),
                new Sample(
                        "NFLOG big-endian",
                        239,
                        "0a000000" + "0008000186dd0100" + "005c0009" + IP6 + "0008000b00000001"),
                new Sample("PPPoE", 1, ethernet("8864", "110000010046" + "0021" + IP)),
                new Sample(
                        "PPPoE with VLANs and IPv6",
                        1,
                        ethernet("88a80001810000028864", "11000001005a" + "0057" + IP6)),
                new Sample("PPPoE with a compressed protocol", 1, ethernet("8864", "110000010045" + "21" + IP)),
                new Sample("PPP", 9, "ff030021" + IP),
                new Sample("MPLS", 1, ethernet("8847", "0001004000011140" + IP)),
                new Sample("MPLS pseudowire", 1, ethernet("8847", "00011140" + "00000000" + ETHERNET)));
    }

    static Stream<Sample> tunnels() {
        return Stream.of(
                tunnel("4 in 4", ipv4(4, IP)),
                tunnel("6 in 4", ipv4(41, IP6)),
                tunnel("6 in 6", ipv6(41, IP6)),
                tunnel("4 in 6 behind extension headers", ipv6(0, "3c00010400000000" + "0400040104010100" + IP)),
                tunnel("4 in 4 behind authentication", ipv4(51, "04040000" + "01".repeat(20) + IP)),
                tunnel("GRE", gre("00000800" + IP)),
                tunnel(
                        "GRE with checksum, key and sequence",
                        gre("b00086dd" + "00000000" + "00000001" + "00000002" + IP6)),
                tunnel("GRE with a route", gre("40000800" + "00000000" + "080000040a000001" + "00000000" + IP)),
                tunnel("NVGRE", gre("20006558" + "00000100" + ETHERNET)),
                tunnel("VLAN in GRE", gre("00008100" + "00050800" + IP)),
                tunnel("MPLS in GRE", gre("00008847" + "00011140" + IP)),
                tunnel("ERSPAN I", gre("000088be" + ETHERNET)),
                tunnel("ERSPAN II", gre("100088be00000001" + "1000000100000000" + ETHERNET + FCS)),
                tunnel("ERSPAN III", gre("100022eb00000001" + "200000010000000000000000" + ETHERNET)),
                tunnel(
                        "ERSPAN III with a subheader",
                        gre("000022eb" + "200000010000000000000001" + "0c00000000000000" + ETHERNET)),
                tunnel("ERSPAN III of an IP packet", gre("000022eb" + "200000010000000000000800" + IP)),
                tunnel("Geneve", udp(6081, "0000655800000100" + ETHERNET)),
                tunnel(
                        "Geneve with options and IPv6",
                        udp(6081, "034086dd00000000" + "010881020000000000000001" + IP6)),
                tunnel("Geneve on another port", udp(7000, "0000080000000100" + IP)),
                tunnel("VXLAN on another port", udp(10800, "0800000000000100" + ETHERNET)),
                tunnel(
                        "Geneve in VXLAN in ERSPAN",
                        gre("000088be"
                                + ethernet(
                                        "0800",
                                        udp(
                                                4789,
                                                "0800000000000100"
                                                        + ethernet("0800", udp(6081, "0000080000000100" + IP)))))));
    }

    private static Sample tunnel(String name, String ip) {
        return new Sample(name, LinkType.RAW, ip);
    }

    static Stream<Sample> all() {
        return Stream.of(wifiFrames(), links(), tunnels()).flatMap(samples -> samples);
    }

    @ParameterizedTest
    @MethodSource("all")
    void yieldsTheInnerDatagram(Sample sample) {
        String inner = sample.hex().contains(IP6) ? IP6 : IP;
        assertEquals(new Frames().read(LinkType.RAW, inner), new Frames().read(sample.linkType(), sample.hex()));
        assertEquals(
                SENT.payload(), new Frames().read(LinkType.RAW, inner).get(0).payload());
    }

    @ParameterizedTest
    @MethodSource("all")
    void aSnapLengthCutsTheInnerDatagramOrLeavesNone(Sample sample) {
        int payload = sample.hex().indexOf(SENT.payload().toHex()) / 2;
        Frames frames = new Frames();
        for (int snap = 0; snap < payload + SENT.size(); snap++) {
            List<Datagram> read = frames.read(snap * 1_000_000_000L, sample.linkType(), 0, sample.hex(), snap);
            assertTrue(read.stream().allMatch(Datagram::isCut));
            if (snap >= payload) {
                assertEquals(
                        List.of(SENT.size()), read.stream().map(Datagram::size).toList());
            }
        }
    }

    /** The fuzzer starts from these frames. {@code -Dunbunch.update} writes them again. */
    @Test
    void theFixtureListsEveryForm() throws IOException {
        List<String> lines = all().map(one -> one.linkType() + " " + one.hex() + " " + one.name())
                .toList();
        Path file = Path.of(System.getProperty("unbunch.root"), "fixtures", "frames.hex");
        if (Boolean.getBoolean("unbunch.update")) {
            Files.write(file, lines);
        }
        assertEquals(lines, Files.readAllLines(file));
    }
}
