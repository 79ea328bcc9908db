package dev.unbunch.files;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.task.DataAccessException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilesOnDiskTest {
    @TempDir
    Path folder;

    /** What a killed run leaves: a folder of our name whose lock nobody holds. */
    private Path leftover(int number) throws IOException {
        String name;
        try (ScratchFolder model = ScratchFolder.inside(folder)) {
            name = model.path().getParent().getFileName().toString();
        }
        Path left = folder.resolve(name.substring(0, name.length() - 16) + "%016x".formatted(number));
        Files.writeString(Files.createDirectories(left.resolve("files")).resolve("table"), "ticket");
        Files.createFile(left.resolve("lock"));
        return left;
    }

    @Test
    void onlyADeadRunsFolderIsCleared() throws IOException {
        Path otherMachine = Files.move(leftover(1), folder.resolve(".unbunch-0-0000000000000001"));
        Path link = leftover(2);
        Path linked = Files.move(link, folder.resolve("mine"));
        Files.createSymbolicLink(link, linked);
        Path starting = leftover(3);
        Files.delete(starting.resolve("lock"));
        Path locked = leftover(4);
        try (FileChannel lock = FileChannel.open(locked.resolve("lock"), StandardOpenOption.WRITE)) {
            lock.lock();
            try (ScratchFolder live = ScratchFolder.inside(folder)) {
                Path dead = leftover(5);
                Files.createSymbolicLink(dead.resolve("files/link"), linked);
                ScratchFolder.removeAbandoned(folder);
                assertFalse(Files.exists(dead));
                assertTrue(Files.exists(live.path()));
            }
        }
        for (Path kept : List.of(otherMachine, link, linked, starting, locked)) {
            assertTrue(Files.exists(kept.resolve("files/table")), kept.toString());
        }
    }

    @Test
    void tmpdirCountsUnlessJavaWasGivenAFolder() {
        assertEquals(
                List.of(Path.of("/big"), Path.of("/chosen"), Path.of("/tmp")),
                List.of(
                        TemporaryDisk.choose("/tmp", "/big"),
                        TemporaryDisk.choose("/chosen", "/big"),
                        TemporaryDisk.choose("/tmp", "")));
    }

    @Test
    void aLibraryThatDoesNotLoadIsExplained() {
        String full = TemporaryDisk.libraryFailure(
                        "DuckDB",
                        folder,
                        new ExceptionInInitializerError(new RuntimeException(new IOException("No space left"))))
                .getMessage();
        assertTrue(full.contains(folder + ": No space left"), full);
        String absent = TemporaryDisk.libraryFailure(
                        "DuckDB",
                        folder,
                        new ExceptionInInitializerError(new FileNotFoundException("DuckDB JNI library not found")))
                .getMessage();
        assertTrue(absent.contains("not included for " + System.getProperty("os.name")), absent);
    }

    @Test
    void aFailedWriteThroughALinkLeavesTheOldContent() throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "old");
        Path link = Files.createSymbolicLink(folder.resolve("link"), file);
        assertThrows(
                DataAccessException.class,
                () -> OutputFile.writeWhole(link, out -> {
                    throw new IOException("refused");
                }));
        assertEquals("old", Files.readString(file));
        OutputFile.writeWhole(link, out -> out.write('n'));
        assertEquals(List.of("n", true), List.of(Files.readString(file), Files.isSymbolicLink(link)));
    }
}
