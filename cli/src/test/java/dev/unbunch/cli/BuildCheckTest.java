package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildCheckTest {
    @Test
    void aCheckoutIsStaleOnceASourceIsNewerThanBothJarAndStamp(@TempDir Path root) throws IOException {
        for (String module : List.of("decoder", "replay-driver", "analysis", "cli")) {
            Files.createDirectories(root.resolve(module).resolve("src/main"));
        }
        Path source = Files.createFile(root.resolve("analysis/src/main/A.java"));
        Path target = Files.createDirectory(root.resolve("cli/target"));
        try (Stream<Path> files = Files.walk(root)) {
            files.forEach(file -> file.toFile().setLastModified(1000));
        }
        assertTrue(BuildCheck.isStale(root));

        Files.setLastModifiedTime(Files.createFile(target.resolve("unbunch.jar")), FileTime.fromMillis(2000));
        assertFalse(BuildCheck.isStale(root));

        Files.setLastModifiedTime(source, FileTime.fromMillis(3000));
        assertTrue(BuildCheck.isStale(root));

        Files.setLastModifiedTime(Files.createFile(target.resolve("launcher.stamp")), FileTime.fromMillis(4000));
        assertFalse(BuildCheck.isStale(root));
    }
}
