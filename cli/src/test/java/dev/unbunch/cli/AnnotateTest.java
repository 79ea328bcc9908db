package dev.unbunch.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.arena.PracticePlayer;
import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.capture.Frame;
import dev.unbunch.capture.PcapWriter;
import dev.unbunch.cipher.Framing;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.ip.FrameEncoder;
import dev.unbunch.ip.LinkType;
import dev.unbunch.net.Datagram;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Annotated captures, as tshark reads them with the plug-in. */
class AnnotateTest {
    private static final Path SAMPLE = Run.fixture("annotated-v1.pcapng");

    @TempDir
    Path folder;

    private Path annotate(Path capture, Object... options) {
        Path copy = folder.resolve(capture.getFileName() + ".pcapng");
        Run.of(Stream.concat(Stream.of("annotate", capture, "-o", copy), Stream.of(options))
                        .toArray())
                .succeeded();
        return copy;
    }

    private static List<Datagram> script(String name) {
        SimulatedMatch match =
                new SimulatedMatch(Captures.PROFILE, Scenario.ARENA, new NetEmulation(0, 0, 0, 0, false), 1);
        PracticePlayer player = match.add(name);
        match.network.runUntil(() -> player.isPlaying() || player.driver().isFinished());
        return match.leave();
    }

    @Test
    void theFiltersFindWhatTheTablesHold() throws Exception {
        Path capture = Captures.match(folder.resolve("lossy.pcap"), Scenario.ARENA, 2, 2, 10, 1);
        List<String> names = List.of("connection", "channel", "message", "property", "rpc", "finding", "class");
        List<String> found = new ArrayList<>();
        for (List<String> row : Tshark.fields(
                annotate(capture),
                "unreal && frame.comment && !_ws.lua.error && !unreal.stale",
                Stream.concat(Stream.of("frame.number"), names.stream().map(name -> "unreal." + name))
                        .toArray(String[]::new))) {
            for (int i = 0; i < names.size(); i++) {
                String start = names.get(i) + "," + row.get(0) + ",";
                Stream.of(row.get(i + 1).split(","))
                        .filter(value -> !value.isEmpty())
                        .forEach(value -> found.add(start + value));
            }
        }
        List<String> rows = Run.rows(capture, """
                SELECT 'connection', packet_number, connection_id::text FROM packets
                UNION ALL SELECT 'channel', packet_number, channel::text FROM bunches
                UNION ALL SELECT 'message', packet_number, name FROM messages
                UNION ALL SELECT 'property', packet_number, name FROM properties
                UNION ALL SELECT 'rpc', packet_number, name FROM rpcs
                UNION ALL SELECT 'finding', unnest(packet_numbers::bigint[]), code FROM findings
                UNION ALL SELECT 'class', packet_number, class_name FROM properties""");
        for (String name : names) {
            List<String> expected =
                    rows.stream().filter(row -> row.startsWith(name)).sorted().toList();
            assertFalse(expected.isEmpty(), name);
            if (name.equals("class")) {
                // A class is also on the bunches that hold no property.
                assertTrue(found.containsAll(expected));
            } else {
                assertEquals(
                        expected,
                        found.stream()
                                .filter(row -> row.startsWith(name))
                                .sorted()
                                .toList());
            }
        }
    }

    @Test
    void eachLineHighlightsTheBytesOfTheBitsThatShowGives() throws Exception {
        Path capture = Run.fixture("ue5.5.pcap");
        List<String> expected = new ArrayList<>();
        int headers = 20 + 8;
        for (MatchResult line :
                find("(?m)^ *(\\d+) +([1-9]\\d*) ", Run.of("show", capture, 7).out())) {
            int first = Integer.parseInt(line.group(1));
            int end = first + Integer.parseInt(line.group(2));
            expected.add((headers + first / 8) + "+" + ((end + 7) / 8 - first / 8));
        }
        String pdml = String.join("\n", Tshark.lines(annotate(capture), "-Y", "frame.number == 7", "-T", "pdml"));
        assertTrue(expected.size() > 20);
        assertEquals(
                expected.stream().sorted().toList(),
                find("name=\"unreal.text\".* size=\"([1-9]\\d*)\" pos=\"(\\d+)\"", pdml).stream()
                        .map(field -> field.group(2) + "+" + field.group(1))
                        .sorted()
                        .toList());
    }

    private static List<MatchResult> find(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().toList();
    }

    @Test
    void textFromTheWireCannotForgeARecordOrReachTheTerminal() throws Exception {
        Path copy = annotate(
                Captures.write(folder.resolve("name.pcap"), script("%s%7C|Trpc Forged|\u001b[2J\n\u202e\u00e9")));
        String tree = String.join("\n", Tshark.lines(copy, "-Y", "unreal.message == \"Login\" && !unreal.rpc", "-V"));
        assertTrue(tree.contains("?Name=%s%7C|Trpc Forged|\\x1b[2J\\x0a\\u202e\u00e9"), tree);
        assertFalse(tree.contains("\u001b") || tree.contains("\u202e"));
    }

    @Test
    void fragmentsInACompressedFileAreShownOnTheFrameThatCompletesThem() throws Exception {
        Path capture = folder.resolve("fragments.pcap.gz");
        List<Datagram> datagrams = script("Tester");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(capture))) {
            PcapWriter writer = new PcapWriter(out, ByteOrder.BIG_ENDIAN, LinkType.RAW);
            FrameEncoder encoder = new FrameEncoder();
            for (Datagram datagram : datagrams) {
                Frame whole = encoder.encode(datagram);
                writer.write(fragment(whole, 0, 16, 0x2000));
                writer.write(fragment(whole, 16, whole.length() - 36, 2));
            }
        }
        List<List<String>> rows =
                Tshark.fields(annotate(capture), "unreal && !unreal.stale", "frame.number", "unreal.message");
        assertEquals(datagrams.size(), rows.size());
        assertEquals(List.of("14", "Login"), rows.get(6));
    }

    private static Frame fragment(Frame whole, int from, int length, int flagsAndOffset) {
        ByteBuffer bytes = ByteBuffer.allocate(20 + length)
                .put(whole.data(), whole.offset(), 20)
                .put(whole.data(), whole.offset() + 20 + from, length)
                .putShort(2, (short) (20 + length))
                .putShort(6, (short) flagsAndOffset);
        return Frame.of(whole.time(), LinkType.RAW, bytes.array());
    }

    @Test
    void decryptedPacketsAreShownAndTheUserIsTold() throws Exception {
        List<Datagram> match = new SimulatedMatch(
                        EncryptionTest.settings(Captures.PROFILE, Framing.GCM_BIT, EncryptionTest.HEX),
                        Scenario.ARENA,
                        new NetEmulation(0, 0, 0, 0, false),
                        1)
                .play(1, 5);
        Path copy = folder.resolve("copy");
        Run run = Run.of(
                "annotate",
                Captures.write(folder.resolve("aes"), match),
                "-o",
                copy,
                "--keys",
                Run.fixture("keys-v1.txt"));
        assertTrue(run.succeeded().err().contains("decrypted packets in the clear"), run.err());
        String bytes =
                String.join("\n", Tshark.lines(copy, "-Y", "unreal.message == \"Login\" && !unreal.stale", "-x"));
        assertTrue(bytes.contains("Decrypted Unreal packet"), bytes);
    }

    /** The sample is never written again: it stands for what users have stored. */
    @Test
    void theStoredSampleOfVersionOneOpensWhole() throws Exception {
        List<List<String>> rows = Tshark.fields(
                SAMPLE, "!_ws.lua.error && !unreal.stale", "_ws.col.Info", "_ws.expert.message", "unreal.class");
        assertEquals(49, rows.size());
        assertTrue(rows.get(29).get(1).contains("DAMAGED: sequence needs 14 bits"));
        assertEquals(
                "[login-refused] c2s seq 16001 ack 900, 1 bunch: Login",
                rows.get(36).get(0));
        assertTrue(rows.get(36).get(1).contains(",login-refused: the server refused the login: Server full"));
        assertTrue(rows.get(47).get(0).startsWith("[second copy] "));
        assertTrue(rows.get(48).get(2).contains("ArenaPlayerController"));
    }

    @Test
    void thePluginSaysWhenTheVersionIsAnotherOrAFrameWasEdited() throws Exception {
        String sample = Files.readString(SAMPLE, ISO_8859_1);
        String edited = sample.replaceFirst("(\\|B\\d+ \\d+ )\\w\\w", "$100").replace("v1] P1 s2c", "v9] P1 s2c");
        List<List<String>> rows = Tshark.fields(
                Files.writeString(folder.resolve("edited"), edited, ISO_8859_1), "unreal.stale", "_ws.expert.message");
        assertTrue(rows.get(0).get(0).contains("The frame was changed after it was annotated"));
        assertTrue(rows.get(1).get(0).contains("These annotations have version 9"));
    }

    @Test
    void annotatingAgainChangesNothingAndRedactingDropsTheComments() throws IOException {
        Path once = annotate(Run.fixture("trouble.pcap"));
        assertArrayEquals(Files.readAllBytes(once), Files.readAllBytes(annotate(once)));
        assertEquals(
                Run.summary(Run.fixture("trouble.pcap")).get("totals"),
                Run.summary(once).get("totals"));
        Run.of("redact", once, "-o", folder.resolve("public")).succeeded();
        assertFalse(Files.readString(folder.resolve("public"), ISO_8859_1).contains("[unbunch"));
    }

    @Test
    void theCommentsAloneTellFindingsAndTheCopiesOfASecondHost() throws IOException {
        Path capture = Run.fixture("ue5.5.pcap");
        Path other = Files.copy(capture, folder.resolve("other"));
        String text = Files.readString(annotate(capture, other, "--offset", "0.005", "--comments-only"), ISO_8859_1);
        assertEquals(
                find("\\[unbunch] Unreal connection 1, ", text).size(),
                find("\\[unbunch] The second copy", text).size());
        assertTrue(text.contains("1 bunch: Login") && text.contains(" second-tap: "));
        assertFalse(text.contains("[unbunch.lua"));
    }

    @Test
    void itKeepsAFileThatExistsAndWritesNoneFromBadInput() throws IOException {
        Path capture = Run.fixture("ue5.5.pcap");
        Path copy = Files.writeString(folder.resolve("copy"), "mine");
        Run.of("annotate", capture, "-o", copy).assertFails(2, "--force");
        Run.of("annotate", Run.fixture("recording-v1.replay"), "-o", copy, "--force")
                .assertFails(2, "is a recording");
        Run.withInput(new byte[100], "annotate", "-", "-o", copy, "--force").assertFails(3, "standard input");
        assertEquals("mine", Files.readString(copy));
        Run run = Run.withInput(Files.readAllBytes(capture), "annotate", "-", "-o", copy, "--force");
        assertTrue(run.succeeded().err().contains("ticket"), run.err());
        assertArrayEquals(Files.readAllBytes(annotate(capture)), Files.readAllBytes(copy));
    }

    @ParameterizedTest
    @ValueSource(strings = {"captures/spellbreak-ue4.pcap", "wrapped/geneve-ethernet.pcap"})
    void spellbreaksCameraCallsAreFound(String name) throws Exception {
        assertEquals(
                119,
                Tshark.lines(annotate(Run.corpus(name)), "-Y", "unreal.rpc == \"ServerUpdateCamera\" && !unreal.stale")
                        .size());
    }
}
