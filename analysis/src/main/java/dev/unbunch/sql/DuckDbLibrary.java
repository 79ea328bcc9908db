package dev.unbunch.sql;

import dev.unbunch.files.LibraryCache;
import dev.unbunch.files.TemporaryDisk;
import dev.unbunch.platform.Platform;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.duckdb.DuckDBDriver;

/** Loads DuckDB's native library: from the cache if the launcher has named one, or else as its driver does. */
final class DuckDbLibrary {
    private static final String RESOURCE = Platform.CURRENT.duckDbResource(Platform.ARCHITECTURE);
    private static final Path MAPPINGS = Path.of("/proc/self/maps");
    private static final Pattern COPY = Pattern.compile("(?m) (/.*/libduckdb_java\\d+\\.so)$");

    private static boolean loaded;

    private DuckDbLibrary() {}

    static synchronized void load() throws IOException {
        if (loaded) {
            return;
        }
        Optional<Path> cached = LibraryCache.copyOf(DuckDBDriver.class, RESOURCE, System.mapLibraryName("duckdb_java"));
        if (cached.isPresent() && isFirstOnLibraryPath(cached.get())) {
            loadFromLibraryPath();
        } else {
            unpackAndLoad();
        }
        loaded = true;
    }

    private static boolean isFirstOnLibraryPath(Path library) {
        String first = System.getProperty("java.library.path", "").split(File.pathSeparator, -1)[0];
        return new File(first).equals(library.toFile().getParentFile());
    }

    /**
     * The driver has no setting for its library's place. It searches {@code java.library.path}, which is fixed when Java starts,
     * only if its jar has no library for the processor. So while it looks, the processor has another name.
     */
    private static void loadFromLibraryPath() {
        System.setProperty("os.arch", "cached");
        try {
            initializeDriver();
        } catch (ClassNotFoundException | LinkageError e) {
            throw LibraryCache.damaged("DuckDB");
        } finally {
            System.setProperty("os.arch", Platform.ARCHITECTURE);
        }
    }

    private static void initializeDriver() throws ClassNotFoundException {
        Class.forName("org.duckdb.DuckDBNative", true, DuckDBDriver.class.getClassLoader());
    }

    /**
     * The driver unpacks a large copy straight into Java's temporary folder, and leaves it there if the disk fills or the process
     * is killed. On Linux both are prevented here.
     */
    private static void unpackAndLoad() throws IOException {
        boolean linux = Files.isReadable(MAPPINGS);
        Path folder = TemporaryDisk.javasOwn();
        try {
            if (linux && Files.isDirectory(folder) && folder.toFile().getUsableSpace() < size()) {
                throw new IOException("it needs " + (size() >> 20) + " MiB of free space");
            }
            initializeDriver();
        } catch (IOException | ClassNotFoundException | LinkageError e) {
            throw TemporaryDisk.libraryFailure("DuckDB", folder, e);
        }
        if (linux) {
            // A library that is mapped needs no name any more.
            Matcher copy = COPY.matcher(new String(Files.readAllBytes(MAPPINGS), StandardCharsets.UTF_8));
            if (copy.find()) {
                Files.deleteIfExists(Path.of(copy.group(1)));
            }
        }
    }

    private static long size() throws IOException {
        URL library = DuckDBDriver.class.getResource(RESOURCE);
        return library == null ? 0 : library.openConnection().getContentLengthLong();
    }
}
