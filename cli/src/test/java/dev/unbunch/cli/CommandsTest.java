package dev.unbunch.cli;

import static dev.unbunch.cli.Run.fixture;
import static dev.unbunch.cli.Run.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.capture.CaptureReader;
import dev.unbunch.capture.Frame;
import dev.unbunch.capture.PcapWriter;
import dev.unbunch.ip.LinkType;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.ProgressBar;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandsTest {
    private static final Path MATCH = fixture("ue5.5.pcap");
    private static final Path TROUBLE = fixture("trouble.pcap");

    @TempDir
    Path folder;

    @Test
    void unreadableInputGetsOneLineAndStatusThree() throws IOException {
        Run.of("summary", folder).assertFails(3, "holds no capture or replay");
        Run.of("summary", folder.resolve("absent")).assertFails(3, "absent: no such file");
        Run.of("packets", Files.createFile(folder.resolve("empty"))).assertFails(3, "the file is empty");
        Run.of("export", Files.writeString(folder.resolve("notes"), "hello\n"), "-o", folder.resolve("a/b"))
                .assertFails(3, "this is text");
        assertFalse(Files.exists(folder.resolve("a")));
        Run.of("summary", MATCH, "--profile", folder.resolve("notes")).assertFails(3, "notes: line 1: not JSON");
    }

    @Test
    void wrongUsageGetsOneLineAndStatusTwo() {
        Run.of("sumary").assertFails(2, "did you mean 'summary'");
        Run.of("help", "sumary").assertFails(2, "did you mean 'summary'");
        Run.of(MATCH).assertFails(2, "did you mean 'summary " + MATCH);
        Run.of("serve", "--cipher", "des").assertFails(2, "--cipher cannot be 'des'; use aes, gcm-bit, gcm-byte");
        Run.of("summary", "").assertFails(2, "a file name is empty");
        Run.of("summary", MATCH, "--engine", "3.0").assertFails(2, "unknown engine version");
        Run.of("show", MATCH).assertFails(2, "a packet number");
        Run.of("show", MATCH, 9999).assertFails(2, "there is no packet 9999");
        Run.of("query", MATCH, "-e", "SELECT nope FROM packets").assertFails(2, "nope");
        Run.of("query", MATCH, "-e", "SELECT name::INT FROM messages").assertFails(2, "Could not convert");
        Run.of("query", MATCH, "--format", "json", "-e", "SELECT '24:00:00'::TIME")
                .assertFails(2, "cast it to VARCHAR");
        Run.of("summary", fixture("export-v1"), "--engine", "5.5").assertFails(2, "decoded already");
    }

    @Test
    void sqlCannotInstallExtensions() {
        Run.of("query", MATCH, "-e", "INSTALL nothing FROM '" + folder + "'")
                .assertFails(2, "disabled by configuration");
        assertEquals(
                List.of("false"),
                rows(MATCH, "SELECT current_setting('autoinstall_known_extensions') FROM connections"));
    }

    @Test
    void standardInputMayBeGzipped() throws IOException {
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(zipped)) {
            Files.copy(MATCH, out);
        }
        assertEquals(
                Run.summary(MATCH).get("totals"),
                Run.withInput(zipped.toByteArray(), "summary", "--json", "-")
                        .json()
                        .get("totals"));
    }

    @Test
    void rotatedFilesAreOneSessionUnlessEachIsAsked() throws IOException {
        try (CaptureReader reader = CaptureReader.open(MATCH);
                OutputStream early = Files.newOutputStream(folder.resolve("b"));
                OutputStream late = Files.newOutputStream(folder.resolve("a"))) {
            List<PcapWriter> writers = List.of(
                    new PcapWriter(early, ByteOrder.BIG_ENDIAN, LinkType.RAW),
                    new PcapWriter(late, ByteOrder.BIG_ENDIAN, LinkType.RAW));
            int count = 0;
            for (Frame frame = reader.next(); frame != null; frame = reader.next()) {
                writers.get(count++ < 25 ? 0 : 1).write(frame);
            }
        }
        assertEquals(Run.summary(MATCH).get("totals"), Run.summary(folder).get("totals"));
        assertEquals(
                2,
                Run.of("summary", "--json", "--each", folder)
                        .json()
                        .get("sessions")
                        .size());

        // The first file alone and the whole ring start alike, and are different sessions all the same.
        assertNotEquals(
                rows(folder.resolve("b"), "SELECT session FROM connections"),
                rows(folder, "SELECT session FROM connections"));
    }

    @Test
    void fiveHundredConnectionsFitAScreen() throws IOException {
        List<String> lines = Run.of("summary", Crowd.write(MATCH, 500, folder.resolve("crowd.pcap")))
                .succeeded()
                .out()
                .lines()
                .toList();
        assertTrue(lines.contains("500 connections"), lines.toString());
        assertTrue(lines.size() <= 40 && lines.stream().allMatch(line -> line.length() <= 100), lines.toString());
    }

    @Test
    void deliveryAndDamageAreRecorded() {
        assertEquals(
                List.of("1,1,1"),
                rows(
                        TROUBLE,
                        "SELECT lost_packets, refused_packets, missed_packets FROM connections WHERE connection_id = 1"));
        assertEquals(
                List.of("s2c,1"), rows(TROUBLE, "SELECT direction, bunches FROM packets WHERE delivery = 'refused'"));
        assertEquals(
                List.of("1,1"),
                rows(
                        TROUBLE,
                        "SELECT count(*), (SELECT count(*) FROM bunches WHERE resent) FROM packets JOIN damage USING (packet_number) WHERE error = cause"));
    }

    @Test
    void textFromTheWireStaysText() {
        for (String command : List.of("summary", "packets")) {
            assertFalse(Run.of(command, TROUBLE).succeeded().out().contains("\033"));
        }
        assertTrue(Run.of("show", TROUBLE, 7).out().contains("=1+1\\x1b[2J"));
        assertEquals(
                "=1+1\033[2J", Run.summary(TROUBLE).at("/connections/0/player").asText());
        assertEquals(
                "\"'=1+1\033[2J\",-1",
                rows(TROUBLE, "SELECT player, -1 FROM connections ORDER BY connection_id")
                        .get(0));
    }

    @Test
    void queryPrintsNestedValuesAndRepeatedNames() {
        assertEquals(
                "[{\"a\":[1],\"a_3\":{\"k\":\"v\"},\"a_3_3\":\"2020-01-01T00:00:00\"}]",
                Run.of(
                                "query",
                                MATCH,
                                "--format",
                                "json",
                                "-e",
                                "SELECT [1] a, {k: 'v'} a_3, TIMESTAMP '2020-01-01' a FROM connections")
                        .json()
                        .toString());
    }

    @Test
    void theProgressBarShowsOnlyForLongWorkOnATerminal() {
        for (boolean terminal : List.of(true, false)) {
            ByteArrayOutputStream err = new ByteArrayOutputStream();
            AtomicLong clock = new AtomicLong();
            ProgressBar progress = new ProgressBar(
                    new Console(InputStream.nullInputStream(), OutputStream.nullOutputStream(), err, false, terminal),
                    "big",
                    100,
                    clock::get);
            progress.advance(10);
            assertEquals(0, err.size());
            clock.set(1_000_000_000);
            progress.advance(40);
            assertEquals(terminal, err.toString(UTF_8).contains("50%"));
        }
    }

    @Test
    void anAddressToListenOnIsRefusedForAnInterface() {
        Run.of("capture", "-i", "lo", "--bind", "127.0.0.1", "--duration", "0.1")
                .assertFails(2, "--bind goes with --listen");
    }

    /** No system allows a zero in a name, so it stands for the characters that Windows forbids. */
    @Test
    void aNameThatNoFileCanHaveIsExplainedWithoutJava() {
        String message = "unbunch: a\\x00b: this file name cannot be used";
        Run.of("summary", "a\0b").assertFails(2, message);
        Run.of("report", Run.fixture("ue5.5.pcap"), "-o", "a\0b").assertFails(2, message);
        Run.of("shell", "-c", "open a\0b").assertFails(3, message);
    }
}
