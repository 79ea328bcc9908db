package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.luben.zstd.Zstd;
import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.capture.Frame;
import dev.unbunch.capture.PcapngWriter;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.VirtualNetwork;
import dev.unbunch.ip.FrameEncoder;
import dev.unbunch.net.Datagram;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whole sessions behind links, tunnels and compressors, and what is said when one of those stands in the way. */
class WrappedCaptureTest {
    private static final List<Datagram> MATCH =
            new SimulatedMatch(Captures.PROFILE, Scenario.ARENA, NetEmulation.NONE, 1).play(2, 40);
    private static final HexFormat HEX = HexFormat.of();
    private static final String MAC = "02aabbccddee";
    private static final String OUTER_HOSTS = "cb007101cb007102";

    @TempDir
    Path folder;

    private static List<String> figures(JsonNode summary) {
        return Stream.of(
                        "/totals/connections",
                        "/totals/data_packets",
                        "/totals/bunches",
                        "/totals/actor_opens",
                        "/totals/bytes",
                        "/connections/0/client",
                        "/connections/0/server")
                .map(key -> summary.requiredAt(key).asText())
                .toList();
    }

    private JsonNode plain() {
        return Run.summary(Captures.write(folder.resolve("plain.pcap"), MATCH));
    }

    private static String ipv4(int protocol, String payload) {
        return "4500%04x0000000040%02x0000".formatted(20 + payload.length() / 2, protocol) + OUTER_HOSTS + payload;
    }

    private static String ip(Datagram datagram) {
        return HEX.formatHex(new FrameEncoder().encode(datagram).data());
    }

    private Path save(int linkType, int snapLength, List<Map.Entry<Long, String>> frames) throws IOException {
        Path file = folder.resolve("wrapped.pcapng");
        try (OutputStream out = Files.newOutputStream(file)) {
            PcapngWriter writer = new PcapngWriter(out, ByteOrder.LITTLE_ENDIAN);
            int link = writer.addInterface(linkType, "test");
            for (Map.Entry<Long, String> frame : frames) {
                byte[] bytes = HEX.parseHex(frame.getValue());
                writer.write(
                        link,
                        new Frame(
                                frame.getKey(),
                                linkType,
                                link,
                                bytes,
                                0,
                                Math.min(snapLength, bytes.length),
                                bytes.length));
            }
        }
        return file;
    }

    private Path wrap(int linkType, int snapLength, UnaryOperator<String> wrapper) throws IOException {
        return save(
                linkType,
                snapLength,
                MATCH.stream()
                        .map(one -> Map.entry(one.time(), wrapper.apply(ip(one))))
                        .toList());
    }

    private static void assertWarns(Path file, String words) {
        String warnings = Run.summary(file).get("warnings").toString();
        assertTrue(warnings.contains(words), warnings);
    }

    @TestFactory
    Stream<DynamicTest> everyWrappedFileOfTheCorpusIsTheSameSession() throws IOException {
        List<String> expected = figures(Run.summary(Run.corpus("captures/spellbreak-ue4.pcap")));
        assertEquals("44542", expected.get(4));
        try (Stream<Path> files = Files.list(Run.corpus("wrapped"))) {
            return files.sorted().toList().stream()
                    .map(file -> DynamicTest.dynamicTest(
                            file.getFileName().toString(), () -> assertEquals(expected, figures(Run.summary(file)))));
        }
    }

    @ParameterizedTest
    @CsvSource({"3,3", "7,5", "1,4", "4,1"})
    void pktmonsCopiesCountOnceAndAPromptDuplicateOnceMore(int up, int down) throws IOException {
        List<Map.Entry<Long, String>> frames = new ArrayList<>();
        for (int i = 0; i < MATCH.size(); i++) {
            Datagram one = MATCH.get(i);
            int copies = (one.source().equals(VirtualNetwork.SERVER) ? down : up) * (i == 100 ? 2 : 1);
            for (int copy = 0; copy < copies; copy++) {
                frames.add(Map.entry(one.time() + copy * 3000L, ip(one)));
            }
        }
        JsonNode totals = Run.summary(save(101, 9999, frames)).get("totals");
        assertEquals(1, totals.get("duplicate_packets").asInt());
        assertEquals(
                plain().at("/totals/bytes").asInt() + MATCH.get(100).size(),
                totals.get("bytes").asInt());
    }

    @Test
    void aRedactedCopyOfAggregatedTunnelsKeepsTheGameAndNothingAroundIt() throws IOException {
        String secret = "5ec2e75ec2e75ec2e7";
        String other = ipv4(17, "0035003500110000" + secret);
        List<Map.Entry<Long, String>> frames = new ArrayList<>();
        for (int i = 0; i < MATCH.size(); i += 2) {
            StringBuilder body = new StringBuilder();
            for (String ip : Stream.concat(
                            Stream.of(other), MATCH.stream().skip(i).limit(2).map(one -> ipv4(4, ip(one))))
                    .toList()) {
                body.append("00".repeat(-(body.length() / 2) & 3))
                        .append("%s%s%04xaaaa030000000800%s".formatted(MAC, MAC, 8 + ip.length() / 2, ip));
            }
            frames.add(Map.entry(MATCH.get(i).time(), "88010000" + MAC.repeat(3) + "00008000" + body));
        }
        Path copy = folder.resolve("copy.pcapng");
        Run.of("redact", save(105, 9999, frames), "-o", copy).succeeded();
        assertEquals(figures(plain()).subList(0, 4), figures(Run.summary(copy)).subList(0, 4));
        String bytes = HEX.formatHex(Files.readAllBytes(copy));
        assertEquals(
                List.of(),
                Stream.of(secret, OUTER_HOSTS, MAC).filter(bytes::contains).toList());
    }

    private static byte[] compress(String kind, byte[] bytes) throws IOException {
        if (kind.equals("zstd")) {
            return Zstd.compress(bytes);
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new FramedLZ4CompressorOutputStream(packed)) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }

    @ParameterizedTest
    @CsvSource({"zstd,zst", "lz4,lz4"})
    void aCompressedFileIsReadThroughItsFramesAndAsFarAsACut(String kind, String suffix) throws IOException {
        byte[] bytes = Files.readAllBytes(wrap(101, 9999, ip -> ip));
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        for (int at = 0; at < bytes.length; at += 4000) {
            packed.write(compress(kind, Arrays.copyOfRange(bytes, at, Math.min(at + 4000, bytes.length))));
        }
        Path file = Files.createDirectory(folder.resolve("packed")).resolve("match.pcapng." + suffix);
        Files.write(file, packed.toByteArray());
        JsonNode summary = Run.summary(file.getParent());
        assertEquals(figures(plain()), figures(summary));
        assertTrue(summary.get("sessions").toString().contains("\"match-"));

        Files.write(file, Arrays.copyOf(packed.toByteArray(), packed.size() - 30));
        assertWarns(file, "the " + kind + " data ends early");
        assertTrue(Run.summary(file).at("/totals/captured_packets").asInt() > MATCH.size() / 2);
    }

    @Test
    void anUnknownLinkOrTunnelIsNamedWithItsRemedy() throws IOException {
        assertWarns(
                wrap(117, 9999, ip -> "00".repeat(64) + ip),
                "link type 117 (pflog) is not supported; UDP over IP shows behind 64 bytes, so strip those with editcap -L -C 64");
        assertWarns(wrap(101, 9999, ip -> ipv4(50, "5a".repeat(40))), "IPsec (ESP)");
        Path gtp = wrap(
                101, 9999, ip -> ipv4(17, "08680868%04x000030ff000000000001".formatted(16 + ip.length() / 2) + ip));
        assertWarns(gtp, "UDP port 2152 (GTP-U)");
        assertEquals(0, Run.summary(gtp).at("/totals/connections").asInt());
    }

    @Test
    void datagramsThatAreNotRecognisedGetANextStep() throws IOException {
        assertWarns(wrap(101, 30, ip -> ip), "which may be the game's; capture them whole");
        assertWarns(
                save(101, 9999, List.of(Map.entry(0L, ip(MATCH.get(100))))), "capture from before the player joins");
    }

    @Test
    void adviceOnTheSnapLengthFitsTheTool() throws IOException {
        assertWarns(
                wrap(1, 128, ip -> "08010000" + MAC.repeat(3) + "0000aaaa030000000800" + ip),
                "with pktmon start --capture --pkt-size 0");
        Path file = wrap(101, 100, ip -> ip);
        String text = Files.readString(file, StandardCharsets.ISO_8859_1);
        Files.writeString(file, text.replaceFirst("unbunch", "Dumpcap"), StandardCharsets.ISO_8859_1);
        assertWarns(file, "with dumpcap -s 0");
    }
}
