package dev.unbunch.sql;

import dev.unbunch.files.TemporaryDisk;
import java.io.IOException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.duckdb.DuckDBDriver;

/**
 * Loads DuckDB's native library. Its driver unpacks a large copy straight into Java's temporary folder, and leaves it there if
 * the disk fills or the process is killed. On Linux both are prevented here.
 */
final class DuckDbLibrary {
    private static final Path MAPPINGS = Path.of("/proc/self/maps");
    private static final Pattern COPY = Pattern.compile("(?m) (/.*/libduckdb_java\\d+\\.so)$");

    private static boolean loaded;

    private DuckDbLibrary() {}

    static synchronized void load() throws IOException {
        if (loaded) {
            return;
        }
        boolean linux = Files.isReadable(MAPPINGS);
        Path folder = TemporaryDisk.javasOwn();
        try {
            if (linux && Files.isDirectory(folder) && folder.toFile().getUsableSpace() < size()) {
                throw new IOException("it needs " + (size() >> 20) + " MiB of free space");
            }
            Class.forName("org.duckdb.DuckDBNative", true, DuckDBDriver.class.getClassLoader());
        } catch (IOException | ClassNotFoundException | LinkageError e) {
            throw TemporaryDisk.libraryFailure("DuckDB", folder, e);
        }
        loaded = true;
        if (linux) {
            // A library that is mapped needs no name any more.
            Matcher copy = COPY.matcher(new String(Files.readAllBytes(MAPPINGS), StandardCharsets.UTF_8));
            if (copy.find()) {
                Files.deleteIfExists(Path.of(copy.group(1)));
            }
        }
    }

    private static long size() throws IOException {
        URL library = DuckDBDriver.class.getResource(
                "/libduckdb_java.so_linux_" + System.getProperty("os.arch", "").replace("aarch64", "arm64"));
        return library == null ? 0 : library.openConnection().getContentLengthLong();
    }
}
