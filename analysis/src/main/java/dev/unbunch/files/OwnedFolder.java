package dev.unbunch.files;

import static java.util.Objects.requireNonNull;

import dev.unbunch.platform.OwnerOnly;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.UserPrincipal;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A private folder whose maker holds a lock on a file in it. The system drops the lock however the process ends, so a later
 * run can tell a dead run's folder from a live one's, which a process id cannot: it is reused, and differs in a container.
 */
final class OwnedFolder {
    private static final String LOCK = "lock";
    private static final String STARTING = "starting";
    private static final String CONTENT = "files";

    /** Locks on a shared disk may not reach other machines, so each clears only its own folders. */
    private static final String MACHINE = machine();

    /** Closing any channel to a file drops all of this process's locks on it, so its own are never tried. */
    private static final Set<String> OWN = ConcurrentHashMap.newKeySet();

    private final Path folder;
    private final String prefix;
    private final FileChannel lock;

    private OwnedFolder(Path folder, String prefix, FileChannel lock) {
        this.folder = folder;
        this.prefix = prefix;
        this.lock = lock;
    }

    /** A folder among the user's own files. Those that dead runs left there are removed. */
    static OwnedFolder hiddenIn(Path parent) throws IOException {
        OwnedFolder folder = create(parent, ".unbunch", true);
        folder.removeAbandonedSiblings();
        return folder;
    }

    static OwnedFolder temporaryIn(Path parent) throws IOException {
        return create(parent, "unbunch", false);
    }

    private static OwnedFolder create(Path parent, String stem, boolean staging) throws IOException {
        String prefix = stem + "-" + MACHINE + "-";
        String name = prefix
                + HexFormat.of()
                        .toHexDigits(new SplittableRandom().nextLong()
                                ^ ProcessHandle.current().pid());
        Path folder = parent.resolve(name);
        if (staging) {
            OwnerOnly.stagingFolder(folder);
        } else {
            OwnerOnly.folder(folder);
        }
        OWN.add(name);
        try {
            Files.createDirectory(folder.resolve(CONTENT));
            return new OwnedFolder(folder, prefix, takeLock(folder));
        } catch (IOException e) {
            ScratchFolder.deleteTree(folder);
            throw e;
        }
    }

    /** The file gets its name once it is locked, so that no other run can find it free. */
    private static FileChannel takeLock(Path folder) throws IOException {
        Path unnamed = folder.resolve(STARTING);
        FileChannel channel = FileChannel.open(unnamed, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        try {
            if (channel.tryLock() != null) {
                Files.move(unnamed, folder.resolve(LOCK));
            }
        } catch (IOException e) {
            // On a disk without locks the folder serves as well, and no other run ever clears it.
        }
        return channel;
    }

    private static String machine() {
        try {
            return Integer.toHexString(
                    Files.readString(Path.of("/proc/sys/kernel/hostname")).hashCode());
        } catch (IOException e) {
            return Integer.toHexString(Objects.hashCode(System.getenv("COMPUTERNAME")));
        }
    }

    Path content() {
        return folder.resolve(CONTENT);
    }

    /** Removes the folders beside this one that dead runs of the same user left. */
    void removeAbandonedSiblings() {
        try (DirectoryStream<Path> siblings =
                Files.newDirectoryStream(requireNonNull(folder.toAbsolutePath().getParent()), prefix + "*")) {
            UserPrincipal user = Files.getOwner(folder);
            for (Path sibling : siblings) {
                removeIfAbandoned(sibling, user);
            }
        } catch (IOException | DirectoryIteratorException e) {
            // A folder that may be written but not listed is no reason to stop the command.
        }
    }

    private void removeIfAbandoned(Path other, UserPrincipal user) {
        String name = String.valueOf(other.getFileName());
        try {
            if (OWN.contains(name)
                    || !name.substring(prefix.length()).matches("\\p{XDigit}{16}")
                    || !Files.isDirectory(other, LinkOption.NOFOLLOW_LINKS)
                    || !Files.getOwner(other, LinkOption.NOFOLLOW_LINKS).equals(user)
                    || !Files.isRegularFile(other.resolve(LOCK), LinkOption.NOFOLLOW_LINKS)) {
                return;
            }
            try (FileChannel channel =
                    FileChannel.open(other.resolve(LOCK), StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS)) {
                if (channel.tryLock() == null) {
                    return;
                }
                ScratchFolder.deleteTree(other.resolve(CONTENT));
            }
            ScratchFolder.deleteTree(other);
        } catch (IOException | UncheckedIOException | OverlappingFileLockException e) {
            // Another run is clearing it, or the next one will.
        }
    }

    /** The lock goes last, so that a removal that is cut short is finished by a later run. */
    void remove() throws IOException {
        try (lock) {
            ScratchFolder.deleteTree(content());
        }
        Files.deleteIfExists(folder.resolve(LOCK));
        Files.deleteIfExists(folder.resolve(STARTING));
        Files.deleteIfExists(folder);
        OWN.remove(String.valueOf(folder.getFileName()));
    }
}
