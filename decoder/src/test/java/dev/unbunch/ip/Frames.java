package dev.unbunch.ip;

import dev.unbunch.bits.Bits;
import dev.unbunch.capture.Frame;
import dev.unbunch.net.Datagram;
import dev.unbunch.testing.Match;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Builds frames in hex, each layer by its specification, and feeds them to a decoder. */
final class Frames {
    static final Datagram SENT =
            new Datagram(1, 0, Match.CLIENT, Match.SERVER, Bits.ofHex("0102030405060708".repeat(5)));
    static final String IP = ip(SENT);
    static final String IP6 = ipv6(17, IP.substring(40));
    static final String MAC = "020000000001";
    static final String ETHERNET = ethernet("0800", IP);
    static final String LLC = "aaaa030000000800" + IP;

    record Sample(String name, int linkType, String hex) {
        @Override
        public String toString() {
            return name;
        }
    }

    final FrameDecoder decoder = new FrameDecoder();

    static String ip(Datagram datagram) {
        return HexFormat.of().formatHex(new FrameEncoder().encode(datagram).data());
    }

    static int bytes(String hex) {
        return hex.length() / 2;
    }

    static String ethernet(String type, String payload) {
        return MAC + MAC + type + payload;
    }

    static String ipv4(int protocol, String payload) {
        return ipv4(protocol, 0, payload);
    }

    static String ipv4(int protocol, int fragment, String payload) {
        return "4500%04x0007%04x40%02x0000cb007101cb007102".formatted(20 + bytes(payload), fragment, protocol)
                + payload;
    }

    static String ipv6(int next, String payload) {
        String host = "20010db8" + "00".repeat(11);
        return "60000000%04x%02x40%s01%s02".formatted(bytes(payload), next, host, host) + payload;
    }

    static String udp(int port, String payload) {
        return ipv4(17, "fde8%04x%04x0000".formatted(port, 8 + bytes(payload)) + payload);
    }

    static String gre(String payload) {
        return ipv4(47, payload);
    }

    /** {@code rest} starts behind the sequence number. */
    static String wifi(String control, int sequence, String rest) {
        return control + "0000" + MAC.repeat(3) + "%02x%02x".formatted(sequence << 4 & 0xFF, sequence >> 4) + rest;
    }

    static String subframe(String llc, boolean last) {
        return MAC + MAC + "%04x".formatted(bytes(llc)) + llc + (last ? "" : "00".repeat(-(14 + bytes(llc)) & 3));
    }

    List<Datagram> read(int linkType, String hex) {
        return read(0, linkType, 0, hex, bytes(hex));
    }

    /** The frame's array ends where the snap length does, so that any read beyond it fails. */
    List<Datagram> read(long time, int linkType, int interfaceId, String hex, int snapLength) {
        byte[] bytes = Arrays.copyOf(HexFormat.of().parseHex(hex), Math.min(snapLength, bytes(hex)));
        Frame frame = new Frame(time, linkType, interfaceId, bytes, 0, bytes.length, bytes(hex));
        List<Datagram> datagrams = new ArrayList<>();
        for (Datagram one = decoder.decode(frame); one != null; one = decoder.next(frame)) {
            datagrams.add(one);
        }
        return datagrams;
    }

    Map<UnreadLayer, UnreadLayer.Tally> obstacles() {
        return decoder.counts().obstacles();
    }
}
