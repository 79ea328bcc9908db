package dev.unbunch.files;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A folder of unfinished or temporary files. It is removed when closed, and also when the process is interrupted. */
public final class ScratchFolder implements Closeable {
    private final Path path;
    private final Thread hook;
    private boolean removed;

    private ScratchFolder(Path path) {
        this.path = path;
        hook = new Thread(this::deleteOnExit);
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /** In the system's place for temporary files, readable by its owner alone. */
    public static ScratchFolder temporary() throws IOException {
        return new ScratchFolder(Files.createTempDirectory("unbunch"));
    }

    /** A hidden folder inside {@code parent}, from which finished files can be moved into place in one step. */
    public static ScratchFolder inside(Path parent) throws IOException {
        return new ScratchFolder(Files.createDirectory(parent.resolve(".unbunch-" + machine() + "-"
                + ProcessHandle.current().pid() + "-" + Long.toHexString(new SplittableRandom().nextLong()))));
    }

    /** Removes the folders that {@link #inside} made there for processes of this machine that were killed. */
    public static void removeAbandoned(Path parent) throws IOException {
        try (Stream<Path> entries = Files.list(parent)) {
            for (Path entry : entries.toList()) {
                Matcher name = Pattern.compile("\\.unbunch-" + machine() + "-(\\d{1,18})-\\p{XDigit}+")
                        .matcher(String.valueOf(entry.getFileName()));
                if (name.matches()
                        && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()) {
                    deleteTree(entry);
                }
            }
        }
    }

    /** Tells apart the machines and containers that may share a disk, since each counts its own processes. */
    private static String machine() {
        try {
            return Integer.toHexString(Objects.hash(
                    Files.readString(Path.of("/proc/sys/kernel/hostname")),
                    Files.readSymbolicLink(Path.of("/proc/self/ns/pid")).toString()));
        } catch (IOException e) {
            return Integer.toHexString(Objects.hash(System.getenv("COMPUTERNAME"), System.getenv("HOSTNAME")));
        }
    }

    public Path path() {
        return path;
    }

    /** Deletes a file or a folder with all that it holds. Links are removed, never followed. */
    public static void deleteTree(Path root) throws IOException {
        if (Files.exists(root, LinkOption.NOFOLLOW_LINKS)) {
            try (Stream<Path> tree = Files.walk(root)) {
                for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                    Files.deleteIfExists(path);
                }
            }
        }
    }

    /** Work on the folder's files. */
    public interface Work {
        void run() throws IOException;
    }

    /** Runs work that must not be cut short, such as moving files out. An interrupt waits for it before the folder goes. */
    public synchronized void whileKept(Work work) throws IOException {
        if (removed) {
            throw new IOException("it was interrupted");
        }
        work.run();
    }

    private synchronized void remove() throws IOException {
        removed = true;
        deleteTree(path);
    }

    private void deleteOnExit() {
        try {
            remove();
        } catch (IOException | UncheckedIOException e) {
            System.err.println("unbunch: could not remove " + path);
        }
    }

    @Override
    public void close() throws IOException {
        remove();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException e) {
            // The process is ending, and the hook finds nothing left to do.
        }
    }
}
