package dev.unbunch.ip;

import static dev.unbunch.ip.Frames.ETHERNET;
import static dev.unbunch.ip.Frames.IP;
import static dev.unbunch.ip.Frames.SENT;
import static dev.unbunch.ip.Frames.bytes;
import static dev.unbunch.ip.Frames.ethernet;
import static dev.unbunch.ip.Frames.gre;
import static dev.unbunch.ip.Frames.ip;
import static dev.unbunch.ip.Frames.ipv4;
import static dev.unbunch.ip.Frames.ipv6;
import static dev.unbunch.ip.Frames.udp;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.unbunch.bits.Bits;
import dev.unbunch.capture.Frame;
import dev.unbunch.ip.UnreadLayer.Kind;
import dev.unbunch.net.Datagram;
import dev.unbunch.testing.Match;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TunnelsTest {
    private final Frames frames = new Frames();

    private static String nested(int depth) {
        return depth == 0 ? IP : ipv4(4, nested(depth - 1));
    }

    @Test
    void eightTunnelsInOneAnotherAreRead() {
        assertEquals(List.of(SENT), frames.read(101, nested(8)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFragmentedOuterPacketIsJoined(boolean six) {
        String whole = "00006558" + ETHERNET;
        String start = whole.substring(0, 64);
        String end = whole.substring(64);
        assertEquals(List.of(), frames.read(101, six ? ipv6(44, "2f00002000000007" + end) : ipv4(47, 4, end)));
        List<Datagram> joined = frames.read(101, six ? ipv6(44, "2f00000100000007" + start) : ipv4(47, 0x2000, start));
        assertEquals(SENT.payload(), joined.get(0).payload());
    }

    @ParameterizedTest
    @ValueSource(ints = {Frame.NO_INTERFACE, 0})
    void aPacketOutsideAndInsideItsTunnelCountsOnceAndItsDuplicateOnceMore(int interfaceId) {
        String wrapped = udp(8472, "0800000000000100" + ETHERNET);
        List<Integer> counts = new ArrayList<>();
        for (String hex : List.of(IP, wrapped, IP, wrapped)) {
            counts.add(frames.read(counts.size() * 5_000_000L, 101, interfaceId, hex, bytes(IP) + 30)
                    .size());
        }
        assertEquals(List.of(1, 0, 1, 0), counts);
    }

    @ParameterizedTest
    @ValueSource(ints = {4789, 8472, 6081, 4500, 1194, 51820})
    void aGameOnATunnelsPortIsRead(int port) {
        for (String start : List.of("00000000", "08000000", "00000800", "00006558", "04000000", "48000001")) {
            Datagram sent =
                    new Datagram(1, 0, Match.CLIENT, Match.SERVER.withPort(port), Bits.ofHex(start + "00".repeat(40)));
            assertEquals(List.of(sent), new Frames().read(101, ip(sent)));
        }
    }

    @Test
    void aSnapLengthInsideATunnelsHeadersIsNamed() {
        assertEquals(List.of(), frames.read(0, 101, 0, udp(6081, "0100655800000100" + "01080100" + ETHERNET), 38));
        assertEquals(1, frames.decoder.counts().cutHeaders());
    }

    static Stream<Arguments> unread() {
        return Stream.of(
                Arguments.of(101, nested(9), Kind.TOO_DEEP, 8, 180),
                Arguments.of(101, gre("0000883e" + "00000000" + IP), Kind.GRE_PROTOCOL, 0x883E, 28),
                Arguments.of(101, gre("3001880b" + "5a".repeat(40)), Kind.GRE_PROTOCOL, 0x880B, -1),
                Arguments.of(101, ipv4(97, "3000" + ETHERNET), Kind.IP_PROTOCOL, 97, 36),
                Arguments.of(101, udp(2152, "30ff004400000001" + IP), Kind.UDP_TUNNEL, 2152, 36),
                Arguments.of(101, ipv4(50, "5a".repeat(40)), Kind.ESP, 0, -1),
                Arguments.of(101, udp(4500, "5a".repeat(40)), Kind.ESP, 0, -1),
                Arguments.of(
                        101, udp(41641, "040000005a5a5a5a0100000000000000" + "5a".repeat(32)), Kind.WIREGUARD, 0, -1),
                Arguments.of(1, ethernet("8926", "00000000" + "0800" + IP), Kind.ETHER_TYPE, 0x8926, 20),
                Arguments.of(149, IP, Kind.LINK_TYPE, 149, 0));
    }

    @ParameterizedTest
    @MethodSource("unread")
    void anUnreadLayerIsNamedWithThePlaceOfWhatItHolds(int linkType, String hex, Kind kind, int number, int offset) {
        frames.read(linkType, hex);
        assertEquals(Map.of(new UnreadLayer(kind, number), new UnreadLayer.Tally(1, offset)), frames.obstacles());
    }

    @Test
    void theDatagramThatAnIcmpErrorQuotesIsNoTunnels() {
        assertEquals(List.of(), frames.read(101, ipv4(1, "0303000000000000" + IP)));
        assertEquals(Map.of(), frames.obstacles());
    }
}
