package dev.unbunch.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.unbunch.driver.NetDriver;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares the supported API with the release. The release is in no repository, so it is built from the history. */
class ReleasedApiTest {
    private static final String RELEASE = "9625c60805d4ddebfc7b2bf3be9dca431591ef25";
    private static final Path ROOT = Path.of(System.getProperty("unbunch.root"));

    @TempDir
    Path folder;

    @Test
    void programsWrittenAgainstTheReleaseStillCompileAndRun() throws Exception {
        Path released = ApiComparison.compile(releasedSources(), folder.resolve("released"));
        List<Path> current = List.of(location(Internal.class), location(NetDriver.class));
        assertEquals("", String.join("\n", ApiComparison.breaks(List.of(released), current, releasedTypes(), folder)));
    }

    private static Set<String> releasedTypes() throws IOException {
        Set<String> types = Files.readAllLines(ROOT.resolve("docs/supported-api.txt")).stream()
                .takeWhile(line -> !line.equals("# Added since"))
                .filter(line -> line.startsWith("dev."))
                .collect(Collectors.toSet());
        assertEquals(102, types.size(), "the list of released types must not change");
        return types;
    }

    private static Path location(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    private List<Path> releasedSources() throws IOException, InterruptedException {
        if (!git("cat-file", "-e", RELEASE)) {
            String missing = "the supported API is not compared with the release: that needs git and commit " + RELEASE;
            assertFalse(Boolean.getBoolean("unbunch.requireHistory"), missing);
            // Maven counts skipped tests, but does not print why they were skipped.
            System.err.println("Skipped: " + missing);
            abort(missing);
        }
        Path archive = folder.resolve("released.zip");
        assertTrue(git("archive", "--output=" + archive, RELEASE, "decoder/src/main", "replay-driver/src/main"));
        List<Path> sources = new ArrayList<>();
        try (FileSystem zip = FileSystems.newFileSystem(archive);
                Stream<Path> entries = Files.walk(zip.getPath(""))) {
            for (Path entry :
                    entries.filter(path -> path.toString().endsWith(".java")).toList()) {
                Path source = folder.resolve(entry.toString());
                Files.createDirectories(source.getParent());
                sources.add(Files.copy(entry, source));
            }
        }
        return sources;
    }

    /** Whether git is installed and the command succeeded. */
    private static boolean git(String... arguments) throws InterruptedException {
        List<String> command = new ArrayList<>(List.of("git", "-C", ROOT.toString()));
        command.addAll(List.of(arguments));
        try {
            Process git = new ProcessBuilder(command).redirectErrorStream(true).start();
            git.getInputStream().transferTo(System.err);
            return git.waitFor() == 0;
        } catch (IOException e) {
            return false;
        }
    }
}
