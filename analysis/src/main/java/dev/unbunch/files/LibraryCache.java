package dev.unbunch.files;

import static java.util.Objects.requireNonNull;

import dev.unbunch.platform.OwnerOnly;
import dev.unbunch.task.DataAccessException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Native libraries, unpacked from their jars once. Left to itself, each library unpacks a copy on every run, and Windows does not
 * let it remove that copy. The cache has a folder for each jar, named after it and so after its version.
 */
public final class LibraryCache {
    static final String PROPERTY = "unbunch.libraries";

    private static final Duration KEPT_UNUSED = Duration.ofDays(30);

    private final Path root;
    private final UserPrincipal user;

    LibraryCache(Path root, UserPrincipal user) {
        this.root = root;
        this.user = user;
    }

    /**
     * The cached copy of a resource, under the given file name. Only the launcher names a cache, so a program that uses unbunch
     * as a library has none. With no copy, the caller leaves the unpacking to the library.
     */
    public static Optional<Path> copyOf(Class<?> inJar, String resource, String fileName) {
        String root = System.getProperty(PROPERTY, "");
        URL url = root.isEmpty() ? null : inJar.getResource(resource);
        if (url == null) {
            return Optional.empty();
        }
        // Java knows its user only by a name, which a container may lack, but the owner of a new folder is certain.
        try (ScratchFolder own = ScratchFolder.temporary()) {
            return new LibraryCache(Path.of(root), Files.getOwner(own.path())).copyOf(url, fileName);
        } catch (IOException | UncheckedIOException | InvalidPathException | DataAccessException e) {
            return Optional.empty();
        }
    }

    /** For a cached copy that does not load. */
    public static DataAccessException damaged(String library) {
        return new DataAccessException(library + "'s native library cannot be loaded from the cache; delete "
                + System.getProperty(PROPERTY) + " to have it unpacked again");
    }

    Optional<Path> copyOf(URL resource, String fileName) throws IOException {
        // Under sudo, another user's file must not become code that root runs, nor root's files fill that user's cache.
        if (!(resource.openConnection() instanceof JarURLConnection entry) || !OwnerOnly.isControlledBy(user, root)) {
            return Optional.empty();
        }
        Path folder = root.resolve(
                requireNonNull(Path.of(entry.getJarFile().getName()).getFileName()));
        Path file = folder.resolve(entry.getEntryName()).resolveSibling(fileName);
        if (!isWhole(file, entry)) {
            createRoot();
            removeUnused();
            unpack(entry, file);
        }
        // This fails in a read-only cache, where nothing is removed either.
        folder.toFile().setLastModified(System.currentTimeMillis());
        // A disk that is mounted noexec says no.
        return Optional.of(file).filter(Files::isExecutable);
    }

    private static boolean isWhole(Path file, JarURLConnection entry) throws IOException {
        return Files.isRegularFile(file)
                && Files.size(file) == entry.getJarEntry().getSize();
    }

    private void createRoot() throws IOException {
        Files.createDirectories(requireNonNull(root.toAbsolutePath().getParent()));
        try {
            OwnerOnly.folder(root);
        } catch (FileAlreadyExistsException e) {
            if (!OwnerOnly.isControlledBy(user, root)) {
                throw e;
            }
        }
    }

    /** The file appears whole, so runs that start together need no lock: each unpacks its own, and any of them will do. */
    private void unpack(JarURLConnection entry, Path file) throws IOException {
        try (ScratchFolder staging = ScratchFolder.inside(root);
                InputStream in = entry.getInputStream()) {
            Path staged = staging.path().resolve("library");
            Files.copy(in, staged);
            try (FileChannel written = FileChannel.open(staged, StandardOpenOption.WRITE)) {
                written.force(true);
            }
            staged.toFile().setExecutable(true);
            Files.createDirectories(requireNonNull(file.getParent()));
            if (!isWhole(file, entry)) {
                Files.move(staged, file, StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException e) {
            // Windows does not replace a library that a faster run has loaded.
            if (!isWhole(file, entry)) {
                throw e;
            }
        }
    }

    /** Another installation may still use another version, so a folder goes only when nothing has asked for it for long. */
    private void removeUnused() {
        FileTime limit = FileTime.from(Instant.now().minus(KEPT_UNUSED));
        try (Stream<Path> folders = Files.list(root)) {
            for (Path folder : folders.toList()) {
                if (folder.toString().endsWith(".jar")
                        && Files.getLastModifiedTime(folder).compareTo(limit) < 0) {
                    ScratchFolder.deleteTree(folder);
                }
            }
        } catch (IOException | UncheckedIOException e) {
            // It is in use, or another run is removing it.
        }
    }
}
