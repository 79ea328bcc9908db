package dev.unbunch.ip;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.bits.Bits;
import dev.unbunch.capture.Frame;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
import dev.unbunch.testing.Match;
import java.util.HexFormat;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FrameDecoderTest {
    private static final Datagram SENT =
            new Datagram(1, 0, Match.CLIENT, Match.SERVER, Bits.ofHex("0102030405060708090a0b0c"));
    private static final String IP = hex(SENT);
    private static final String MACS = "00".repeat(12);

    private final FrameDecoder decoder = new FrameDecoder();

    private static String hex(Datagram datagram) {
        return HexFormat.of().formatHex(new FrameEncoder().encode(datagram).data());
    }

    private Datagram decode(long time, int linkType, int interfaceId, String hex) {
        byte[] bytes = HexFormat.of().parseHex(hex);
        return decoder.decode(new Frame(time, linkType, interfaceId, bytes, 0, bytes.length, bytes.length));
    }

    static Stream<Arguments> links() {
        String vxlan = hex(new Datagram(
                1, 0, Match.SERVER, Match.CLIENT.withPort(4789), Bits.ofHex("0800000000000100" + MACS + "0800" + IP)));
        return Stream.of(
                Arguments.of(1, MACS + "0800" + IP + "00000000"),
                Arguments.of(1, MACS + "88a80001810000020800" + IP),
                Arguments.of(0, "02000000" + IP),
                Arguments.of(113, "00".repeat(14) + "0800" + IP),
                Arguments.of(276, "0800" + "00".repeat(18) + IP),
                Arguments.of(101, "45000000" + IP.substring(8)),
                Arguments.of(101, vxlan));
    }

    @ParameterizedTest
    @MethodSource("links")
    void everyLinkYieldsTheDatagramAndNoPrefixOfItThrows(int linkType, String hex) {
        assertEquals(SENT, decode(0, linkType, -1, hex));
        for (int end = 0; end < hex.length() - 32; end += 2) {
            Datagram partial = decode(0, linkType, -1, hex.substring(0, end));
            assertTrue(partial == null || partial.isCut());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void fragmentsAreJoinedInAnyOrder(boolean ipv6) {
        Endpoint host = new Endpoint(0x20010DB8L << 32, 1, 5);
        Datagram sent = ipv6 ? new Datagram(1, 0, host, host.withPort(6), SENT.payload()) : SENT;
        String whole = hex(sent);
        String udp = whole.substring(ipv6 ? 80 : 40);
        BiFunction<String, String, String> fragment = (place, data) -> ipv6
                ? "60000000%04x2c40%s1100%s00000007%s"
                        .formatted(8 + data.length() / 2, whole.substring(16, 80), place, data)
                : "4500%04x0007%s%s%s".formatted(20 + data.length() / 2, place, whole.substring(16, 40), data);
        assertNull(decode(0, 101, -1, fragment.apply(ipv6 ? "0010" : "0002", udp.substring(32))));
        Datagram joined = decode(0, 101, -1, fragment.apply(ipv6 ? "0001" : "2000", udp.substring(0, 32)));
        assertEquals(List.of(sent.source(), sent.payload()), List.of(joined.source(), joined.payload()));
    }

    @Test
    void aCopyOnAnotherInterfaceIsTheTapsAndOneOnTheSameIsTheNetworks() {
        List<Boolean> kept = IntStream.of(0, 1, 0, 1)
                .mapToObj(id -> decode(0, 101, id, IP) != null)
                .toList();
        assertEquals(List.of(true, false, true, false), kept);
        assertEquals(4, decoder.counts().udp());
    }

    @Test
    void copiesAreFoundWhileTheRingGrowsAndAfterItWraps() {
        for (int id = 0; id < 20_000; id++) {
            assertNotNull(decode(0, 101, 0, withId(id)));
            if (id >= 100) {
                assertNull(decode(0, 101, 1, withId(id - 100)));
            }
        }
    }

    private static String withId(int id) {
        return IP.substring(0, 8) + HexFormat.of().toHexDigits((short) id) + IP.substring(12);
    }

    @Test
    void withNoInterfaceACopyIsTheTapsOnlyWithinAMillisecondAndWithTheSameId() {
        assertNotNull(decode(0, 101, -1, IP));
        assertNull(decode(900_000, 101, -1, IP));
        assertNotNull(decode(900_000, 101, -1, IP.substring(0, 8) + "0001" + IP.substring(12)));
        assertNotNull(decode(2_000_000, 101, -1, IP));
    }

    @Test
    void theSnapLengthMarksADatagramAsCut() {
        Datagram cut = decoder.decode(new Frame(0, 101, -1, HexFormat.of().parseHex(IP), 0, 32, 40));
        assertEquals(
                List.of(true, 12, "01020304"),
                List.of(cut.isCut(), cut.size(), cut.payload().toHex()));
    }

    @ParameterizedTest
    @CsvSource({
        "0,1,[::1]:7",
        "0,0,[::]:7",
        "2306139568115548160,0,[2001:db8::]:7",
        "2306139568115548160,281474976710657,[2001:db8::1:0:0:1]:7"
    })
    void ipv6AddressesAreShortened(long high, long low, String text) {
        assertEquals(text, new Endpoint(high, low, 7).toString());
    }

    @Test
    void aDatagramWithNoLengthsCannotBeLargerThanUdpAllows() {
        byte[] bytes = HexFormat.of().parseHex("45000000" + IP.substring(8, 48) + "0000" + IP.substring(52));
        assertEquals(
                1000 - 28,
                decoder.decode(new Frame(0, 101, -1, bytes, 0, bytes.length, 1000))
                        .size());
        assertNull(decoder.decode(new Frame(1_000_000_000, 101, -1, bytes, 0, bytes.length, Integer.MAX_VALUE)));
    }
}
