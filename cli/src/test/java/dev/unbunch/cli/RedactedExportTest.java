package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A folder holds a session once, redacted or not. */
class RedactedExportTest {
    private static final Path CAPTURE = Run.fixture("ue5.5.pcap");

    @TempDir
    Path folder;

    private Run export(Path input, String... flags) throws IOException {
        return Run.withInput(
                Files.readAllBytes(CAPTURE),
                Stream.concat(
                                Stream.of("export", input, "-o", folder.resolve("out"), "--format", "csv"),
                                Stream.of(flags))
                        .toArray());
    }

    /** The one id that the folder's partitions and summaries are named for. */
    private String session() throws IOException {
        try (Stream<Path> tree = Files.walk(folder.resolve("out"))) {
            List<String> ids = tree.map(path -> path.getFileName().toString())
                    .filter(name -> name.matches("session=.*|.*json"))
                    .map(name -> name.replaceAll("session=|.json", ""))
                    .distinct()
                    .toList();
            assertEquals(1, ids.size(), ids.toString());
            return ids.get(0);
        }
    }

    @Test
    void eachFormReplacesTheOtherOnlyByForce() throws IOException {
        assertEquals(
                1,
                export(CAPTURE)
                        .succeeded()
                        .err()
                        .lines()
                        .filter(line -> line.contains("ticket"))
                        .count());
        String plain = session();
        Run refused = export(CAPTURE, "--append", "--redact");
        assertEquals(
                List.of(2, true, plain), List.of(refused.status(), refused.err().contains("unredacted"), session()));
        assertEquals(
                -1,
                export(CAPTURE, "--append", "--redact", "--force")
                        .succeeded()
                        .err()
                        .indexOf("An export holds"));
        String redacted = session();
        assertNotEquals(plain, redacted);
        assertTrue(export(CAPTURE, "--append").succeeded().err().contains("skipped"));
        assertEquals(redacted, session());
        export(CAPTURE, "--append", "--force").succeeded();
        assertEquals(plain, session());
    }

    @Test
    void aPipedSessionIsReplacedToo() throws IOException {
        export(Path.of("-")).succeeded();
        export(Path.of("-"), "--append", "--redact", "--force").succeeded();
        assertTrue(session().matches("stdin-.*-redacted"));
    }

    @Test
    void theRedactedIdDoesNotDependOnTheFirstPacketsBytes() throws IOException {
        byte[] bytes = Files.readAllBytes(CAPTURE);
        // The first frame starts behind the file's header and its own, with a hardware address.
        bytes[24 + 16 + 1] ^= 1;
        Path other = Files.write(folder.resolve(CAPTURE.getFileName()), bytes);
        export(CAPTURE, "--redact").succeeded();
        String id = session();
        export(other, "--redact", "--force").succeeded();
        assertEquals(id, session());
    }
}
