package dev.unbunch.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.samples.Samples;
import dev.unbunch.session.Login;
import dev.unbunch.task.CancelledException;
import dev.unbunch.task.DataAccessException;
import dev.unbunch.task.InvalidRequestException;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionTest {
    private static final Path TROUBLE = Samples.fixture("trouble.pcap");

    @TempDir
    Path folder;

    /** This module's class path has neither the command nor the driver. */
    @Test
    void theManualsProgramPrintsTheFindings() throws Exception {
        String program = Pattern.compile("(?ms)^```java\n(.*?)^```$")
                .matcher(Files.readString(Samples.ROOT.resolve("docs/library.md")))
                .results()
                .map(block -> block.group(1))
                .filter(block -> block.contains("class Findings"))
                .findAny()
                .orElseThrow();
        Process java = new ProcessBuilder(
                        System.getProperty("java.home") + File.separator + "bin" + File.separator + "java",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Files.writeString(folder.resolve("Findings.java"), program)
                                .toString(),
                        TROUBLE.toString())
                .redirectError(folder.resolve("warnings").toFile())
                .start();
        List<String> lines = java.inputReader(StandardCharsets.UTF_8).lines().toList();

        assertEquals(0, java.waitFor(), Files.readString(folder.resolve("warnings")));
        assertTrue(program.lines().count() <= 10);
        assertEquals("error login-refused: the server refused the login: Server full", lines.get(0));
        assertEquals(Samples.session(TROUBLE).findings().size(), lines.size());
    }

    @Test
    void theStoredSampleOfVersionOneOpensAndSaysWhatItLacks() {
        List<String> warnings = new ArrayList<>();
        Session stored = Session.of(Samples.fixture("export-v1")).withWarnings(warnings::add);

        assertEquals(List.of(), stored.findings());
        assertTrue(
                warnings.get(0).endsWith("has no table of findings; diagnose the capture itself"), warnings.toString());
        assertTrue(stored.summary().connections().stream()
                .anyMatch(connection -> connection.login() == Login.Outcome.REFUSED));
    }

    @Test
    void aCutFileGivesAnAnswerAndAWarning() throws IOException {
        byte[] whole = Files.readAllBytes(Samples.fixture("ue5.5.pcap"));
        Path cut = Files.write(folder.resolve("cut.pcap"), Arrays.copyOf(whole, whole.length - 5));
        List<String> warnings = new ArrayList<>();
        List<Object> players = new ArrayList<>();

        Session.of(cut).withWarnings(warnings::add).forEachRow("connections", row -> players.add(row.get("player")));

        assertEquals(List.of("Tester"), players);
        assertTrue(warnings.get(0).startsWith(cut.toString()), warnings.toString());
    }

    @Test
    void failuresHaveTypes() {
        Session missing = Session.of(folder.resolve("missing.pcap"));
        assertTrue(assertThrows(DataAccessException.class, missing::summary)
                .getMessage()
                .endsWith("missing.pcap: no such file or folder"));
        assertThrows(InvalidRequestException.class, () -> Session.of(TROUBLE).forEachRow("nothing", row -> {}));
        assertThrows(IllegalArgumentException.class, () -> missing.withThreads(0));
    }

    @Test
    void progressCountsTheBytesAndCanCancel() throws IOException {
        Path crowd = Samples.clones(Samples.fixture("ue5.5.pcap"), 400, folder.resolve("crowd.pcap"));
        long size = Files.size(crowd);
        AtomicLong read = new AtomicLong();
        Session session = Samples.session(crowd).withThreads(3);

        session.withProgress(read::addAndGet).summary();
        assertEquals(size, read.getAndSet(0));

        Session impatient = session.withProgress(bytes -> {
            if (read.addAndGet(bytes) > size / 2) {
                throw new CancelledException();
            }
        });
        assertThrows(CancelledException.class, impatient::findings);
    }

    @Test
    void whatTheCallersActionThrowsReachesTheCaller() {
        RuntimeException own = new IllegalStateException("enough");
        Session session = Samples.session(TROUBLE).withThreads(4);

        assertSame(
                own,
                assertThrows(
                        IllegalStateException.class,
                        () -> session.forEachRow("bunches", row -> {
                            throw own;
                        })));
    }
}
