package dev.unbunch.ip;

import static dev.unbunch.ip.Frames.ETHERNET;
import static dev.unbunch.ip.Frames.IP;
import static dev.unbunch.ip.Frames.LLC;
import static dev.unbunch.ip.Frames.SENT;
import static dev.unbunch.ip.Frames.bytes;
import static dev.unbunch.ip.Frames.ip;
import static dev.unbunch.ip.Frames.subframe;
import static dev.unbunch.ip.Frames.wifi;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.unbunch.bits.Bits;
import dev.unbunch.net.Datagram;
import dev.unbunch.testing.Match;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WifiTest {
    private static final long MILLI = 1_000_000;

    private final Frames frames = new Frames();

    private int count(long time, int linkType, String hex) {
        return frames.read(time, linkType, 0, hex, bytes(hex)).size();
    }

    @Test
    void anAggregateYieldsEachDatagramUnderTheFramesNumber() {
        Datagram odd = new Datagram(1, 0, Match.SERVER, Match.CLIENT, Bits.ofHex("010203"));
        String body = subframe("aaaa030000000806" + "00".repeat(28), false)
                + subframe("aaaa030000000800" + ip(odd), false)
                + subframe(LLC, true);
        assertEquals(List.of(odd, SENT), frames.read(105, wifi("8801", 1, "8000" + body + "deadbeef")));
        assertEquals(0, frames.decoder.counts().malformed());
    }

    @Test
    void aRetryIsTheRadiosCopyButANewFrameIsTheNetworks() {
        assertEquals(1, count(0, 105, wifi("0801", 7, LLC)));
        assertEquals(0, count(5 * MILLI, 105, wifi("0809", 7, LLC)));
        assertEquals(1, count(6 * MILLI, 105, wifi("0809", 8, LLC)));
        assertEquals(0, count(7 * MILLI, 105, wifi("0809", 8, LLC)));
    }

    @Test
    void aPacketThatTheAccessPointRelaysCountsOnce() {
        assertEquals(1, count(0, 127, "0000080000000000" + wifi("0801", 7, LLC)));
        assertEquals(0, count(5 * MILLI, 127, "0000080000000000" + wifi("0802", 90, LLC)));
    }

    @Test
    void pktmonsCopiesInBothFramingsCountOnceThoughItsSnapLengthCutsThemUnequally() {
        assertEquals(1, frames.read(0, 1, 0, wifi("0802", 7, LLC), 78).size());
        assertEquals(0, frames.read(3000, 1, 0, ETHERNET, 78).size());
    }

    @Test
    void aFrameWithABadChecksumGivesWayToItsRetry() {
        assertEquals(0, count(0, 127, "000009000200000050" + wifi("0801", 7, LLC + "deadbeef")));
        assertEquals(1, count(MILLI, 127, "000009000200000010" + wifi("0809", 7, LLC + "deadbeef")));
    }

    @Test
    void beaconsAcksAndNullFramesAreNoDamage() {
        for (String frame :
                List.of(wifi("8000", 1, IP), "d4000000020000000001", wifi("4801", 1, ""), wifi("c801", 1, "0000"))) {
            assertEquals(0, count(0, 105, frame));
        }
        assertEquals(4, frames.decoder.counts().notIp());
        assertEquals(Map.of(), frames.obstacles());
    }

    @ParameterizedTest
    @CsvSource({"0841,5a5a,WIFI_ENCRYPTION", "0805,aaaa,WIFI_FRAGMENT"})
    void whatCannotBeReadIsNamed(String control, String body, UnreadLayer.Kind kind) {
        assertEquals(0, count(0, 105, wifi(control, 1, body + LLC.substring(4))));
        assertEquals(1, frames.obstacles().get(new UnreadLayer(kind, 0)).packets());
    }
}
