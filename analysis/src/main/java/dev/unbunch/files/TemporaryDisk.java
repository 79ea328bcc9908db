package dev.unbunch.files;

import dev.unbunch.platform.Platform;
import dev.unbunch.task.DataAccessException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The place for temporary files, and what to tell the user when it fails. */
public final class TemporaryDisk {
    public static final String ADVICE = "name another folder with " + Platform.CURRENT.temporaryVariable();

    private static final String PROPERTY = "java.io.tmpdir";
    private static final long NEARLY_FULL = 64 << 10;
    private static final String AT_START = System.getProperty(PROPERTY, "/tmp");
    private static final Path ROOT = choose(AT_START, System.getenv("TMPDIR"));
    private static final AtomicBoolean SWEPT = new AtomicBoolean();
    private static final AtomicBoolean WAS_FULL = new AtomicBoolean();

    private TemporaryDisk() {}

    /** On Linux, Java says {@code /tmp} whatever {@code TMPDIR} is. Any other value of the property was chosen. */
    static Path choose(String property, @Nullable String variable) {
        return Path.of(property.equals("/tmp") && variable != null && !variable.isEmpty() ? variable : property)
                .toAbsolutePath();
    }

    public static Path root() {
        return ROOT;
    }

    /** Where {@link Files#createTempFile} writes, which is fixed when Java starts. The launcher makes it the {@link #root}. */
    public static Path javasOwn() {
        return Path.of(AT_START).toAbsolutePath();
    }

    /** A new folder there. The first one of a process clears away what dead runs left. */
    static OwnedFolder newFolder() throws IOException {
        OwnedFolder folder = OwnedFolder.temporaryIn(ROOT);
        if (!SWEPT.getAndSet(true)) {
            folder.removeAbandonedSiblings();
        }
        return folder;
    }

    /**
     * Sends what zstd, JNA and JLine unpack when there is no {@link LibraryCache} into a folder of this run, so that it too
     * is cleared if the run is killed. It changes the whole process, and must come before anything makes a temporary file.
     */
    public static void adoptLibraryFiles() {
        try {
            OwnedFolder folder = newFolder();
            System.setProperty(PROPERTY, folder.content().toString());
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                try {
                    folder.remove();
                } catch (IOException | UncheckedIOException e) {
                    // Windows keeps a library that is loaded. The next run removes it.
                }
            }));
        } catch (IOException e) {
            // Many commands need no temporary file, and one that does will name the fault.
            System.setProperty(PROPERTY, ROOT.toString());
        }
    }

    /** Called before temporary files are removed, since a failure is reported only after that has made room again. */
    static void noteIfFull() {
        if (ROOT.toFile().getTotalSpace() > 0 && ROOT.toFile().getUsableSpace() < NEARLY_FULL) {
            WAS_FULL.set(true);
        }
    }

    /** A failure's message, which also names the folder if it has been full since the last call. */
    public static String explain(String message) {
        noteIfFull();
        return WAS_FULL.getAndSet(false) && !message.contains("temporary folder")
                ? message + "; the temporary folder " + ROOT + " is full; " + ADVICE
                : message;
    }

    static DataAccessException unusable(IOException cause) {
        return new DataAccessException("the temporary folder " + ROOT + " cannot be used: "
                + (Files.isDirectory(ROOT)
                        ? DataAccessException.describe(cause).replaceFirst("(?s).*: ", "")
                        : "there is no such folder")
                + "; " + ADVICE);
    }

    /** Why a native library, which is unpacked into that folder before it is loaded, is not to be had. */
    public static DataAccessException libraryFailure(String library, Path folder, Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        String reason = String.valueOf(
                        cause instanceof IOException io ? DataAccessException.describe(io) : cause.getMessage())
                .lines()
                .findFirst()
                .orElse("");
        if (reason.matches(".*(library not found|Failed to open resource|Unsupported OS/arch).*")) {
            return new DataAccessException(library + "'s native library is not included for "
                    + System.getProperty("os.name") + " on " + System.getProperty("os.arch"));
        }
        String cache = System.getProperty(LibraryCache.PROPERTY, "");
        if (!cache.isEmpty() && reason.contains(cache)) {
            return LibraryCache.damaged(library);
        }
        return new DataAccessException(
                library + "'s native library cannot be unpacked and loaded in the temporary folder " + folder + ": "
                        + reason + "; if that is full, read-only or noexec, "
                        + (folder.equals(ROOT) ? ADVICE : "name another folder with -Djava.io.tmpdir"));
    }
}
