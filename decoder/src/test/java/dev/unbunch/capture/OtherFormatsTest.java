package dev.unbunch.capture;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OtherFormatsTest {
    private static void assertRefused(String hex, String words) {
        byte[] bytes = HexFormat.of().parseHex(hex);
        String message = assertThrows(
                        NotACaptureException.class, () -> CaptureReader.open(new ByteArrayInputStream(bytes), "sample"))
                .getMessage();
        assertTrue(message.contains(words), message);
    }

    @ParameterizedTest
    @CsvSource({
        "474d42550002,editcap -F pcapng",
        "fd377a585a00,xz -dc",
        "425a6839,bzip2 -dc",
        "504b0304,unzip -p",
        "3da1f52c0d000000,bare demo header",
        "28b52ffd0000,unpack it with zstd -d",
        "04224d186450,unpack it with lz4 -d"
    })
    void eachIsNamedWithItsRemedy(String hex, String words) {
        assertRefused(hex, words);
    }

    @Test
    void anEventTraceIsToldByItsFirstEvent() {
        assertRefused("00000100" + "00".repeat(68) + "020002c0", "pktmon etl2pcap");
    }

    @ParameterizedTest
    @CsvSource({
        "Dumpcap (Wireshark) 4.2.0,DUMPCAP",
        "tcpdump (libpcap version 1.10.1),TCPDUMP",
        "Editcap (Wireshark) 4.0.17,OTHER"
    })
    void aSectionNamesItsTool(String application, CaptureTool tool) {
        assertEquals(tool, CaptureTool.named(application));
    }
}
