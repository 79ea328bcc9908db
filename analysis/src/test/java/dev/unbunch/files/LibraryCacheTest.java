package dev.unbunch.files;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibraryCacheTest {
    @TempDir
    Path folder;

    private Path root;
    private LibraryCache cache;

    @BeforeEach
    void nameTheCache() throws IOException {
        root = folder.resolve("cache/native");
        cache = new LibraryCache(root, Files.getOwner(folder));
    }

    private URL library(String jarName) throws IOException {
        Path jar = folder.resolve(jarName);
        try (FileSystem zip = FileSystems.newFileSystem(jar, Map.of("create", "true"))) {
            Files.writeString(zip.getPath("library.bin"), "code of " + jarName);
        }
        return URI.create("jar:" + jar.toUri() + "!/library.bin").toURL();
    }

    private Path copyOf(URL library) throws IOException {
        return cache.copyOf(library, "a.dll").orElseThrow();
    }

    @Test
    void aLibraryIsUnpackedOnceAndAgainOnlyIfItWasCut() throws IOException {
        URL library = library("a-1.jar");
        Path copy = copyOf(library);
        assertEquals(root.resolve("a-1.jar/a.dll"), copy);

        Files.setLastModifiedTime(copy, FileTime.fromMillis(0));
        assertEquals(FileTime.fromMillis(0), Files.getLastModifiedTime(copyOf(library)));

        Files.writeString(copy, "code");
        assertEquals("code of a-1.jar", Files.readString(copyOf(library)));
    }

    @Test
    void anotherVersionStaysUntilItHasLongBeenUnused() throws IOException {
        Path unused = copyOf(library("a-1.jar"));
        Path used = copyOf(library("a-2.jar"));
        Files.setLastModifiedTime(unused.getParent(), FileTime.fromMillis(0));

        copyOf(library("a-3.jar"));

        assertEquals(List.of(false, true), List.of(Files.exists(unused), Files.exists(used)));
    }

    @Test
    void aCacheThatAnotherUserCouldChangeIsNotUsed() throws IOException {
        URL library = library("a-1.jar");
        copyOf(library);
        assertEquals(Optional.empty(), new LibraryCache(root, () -> "another").copyOf(library, "a.dll"));

        Files.setPosixFilePermissions(root, PosixFilePermissions.fromString("rwxrwxrwx"));
        assertEquals(Optional.empty(), cache.copyOf(library, "a.dll"));
    }
}
