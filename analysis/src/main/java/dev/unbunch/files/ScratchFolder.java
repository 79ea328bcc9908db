package dev.unbunch.files;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/**
 * A private folder of unfinished or temporary files. It is removed when closed, when the process is interrupted, and by a later
 * run if the process is killed.
 */
public final class ScratchFolder implements Closeable {
    private final OwnedFolder folder;
    private final Thread hook;
    private boolean removed;

    private ScratchFolder(OwnedFolder folder) {
        this.folder = folder;
        hook = new Thread(this::deleteOnExit);
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /** In the place for temporary files. */
    public static ScratchFolder temporary() {
        try {
            return new ScratchFolder(TemporaryDisk.newFolder());
        } catch (IOException e) {
            throw TemporaryDisk.unusable(e);
        }
    }

    /** A hidden folder inside {@code parent}, from which finished files can be moved into place in one step. */
    public static ScratchFolder inside(Path parent) throws IOException {
        return new ScratchFolder(OwnedFolder.hiddenIn(parent));
    }

    /** Removes what {@link #inside} made there for runs that were killed, as making another one does. */
    public static void removeAbandoned(Path parent) throws IOException {
        inside(parent).close();
    }

    public Path path() {
        return folder.content();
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
        TemporaryDisk.noteIfFull();
        folder.remove();
    }

    private void deleteOnExit() {
        try {
            remove();
        } catch (IOException | UncheckedIOException e) {
            System.err.println("unbunch: could not remove " + path());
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
