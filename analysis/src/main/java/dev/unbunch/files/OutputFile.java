package dev.unbunch.files;

import static java.util.Objects.requireNonNull;

import dev.unbunch.platform.OwnerOnly;
import dev.unbunch.platform.Platform;
import dev.unbunch.task.DataAccessException;
import dev.unbunch.task.InvalidRequestException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.atomic.AtomicBoolean;

/** The rules for a file that a command writes. */
public final class OutputFile {
    private static final AtomicBoolean WARNED = new AtomicBoolean();

    private OutputFile() {}

    /** Fails before any work is done if the file is in the way, or has no folder. */
    public static void check(Path file, boolean force) {
        if (Platform.CURRENT.namesDevice(file)) {
            return;
        }
        Path folder = file.toAbsolutePath().getParent();
        if (Files.isDirectory(file) || file.toString().equals("-")) {
            throw new InvalidRequestException("'" + file + "' is not a file's name");
        } else if (folder != null && !Files.isDirectory(folder)) {
            throw new DataAccessException(file + " cannot be written, since there is no folder " + folder);
        } else if (Files.isRegularFile(file) && !force) {
            throw new InvalidRequestException(file + " exists; choose another name, or replace it with --force");
        }
    }

    /** Whether two outputs would be written into one file, which need not exist yet. A device takes any number. */
    public static boolean collide(Path one, Path other) throws IOException {
        if (Platform.CURRENT.namesDevice(one) || Platform.CURRENT.namesDevice(other)) {
            return false;
        } else if (Files.exists(one) && Files.exists(other)) {
            return Files.isRegularFile(one) && Files.isSameFile(one, other);
        }
        return destination(one).equals(destination(other));
    }

    /** Where a new file of that name would appear, with links followed as far as the system would. */
    private static Path destination(Path file) throws IOException {
        Path path = file.toAbsolutePath();
        for (int links = 0; links < 40 && Files.isSymbolicLink(path); links++) {
            path = path.resolveSibling(Files.readSymbolicLink(path));
        }
        Path folder = path.getParent();
        return folder != null && Files.exists(folder)
                ? folder.toRealPath().resolve(requireNonNull(path.getFileName()))
                : path;
    }

    /** What goes into a file. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Writes a file that appears whole or not at all, and that only its owner can read. */
    public static void writeWhole(Path file, Content content) {
        try {
            Path target = Replacement.hasContent(file) ? file.toRealPath() : file;
            if (Platform.CURRENT.namesDevice(target)
                    || (Files.exists(target) && !Files.isRegularFile(target, LinkOption.NOFOLLOW_LINKS))) {
                // A device, a pipe or a link must not be replaced.
                createPrivate(target);
                write(target, content);
                return;
            }
            try (ScratchFolder staging =
                    ScratchFolder.inside(requireNonNull(target.toAbsolutePath().getParent()))) {
                Path staged = staging.path().resolve("file");
                createPrivate(staged);
                write(staged, content);
                Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException e) {
            throw new DataAccessException(file, e);
        }
    }

    private static void write(Path file, Content content) throws IOException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16)) {
            content.writeTo(out);
        }
    }

    /** Makes sure that a regular file exists, and that only its owner can read it. A device is left as it is. */
    public static void createPrivate(Path file) throws IOException {
        boolean device = Platform.CURRENT.namesDevice(file)
                || (Files.exists(file) && (!Files.isRegularFile(file) || file.startsWith("/dev/")));
        if (!device && !OwnerOnly.file(file) && !WARNED.getAndSet(true)) {
            System.err.println(
                    "warning: permissions cannot be set on this disk, so other users may be able to read the output");
        }
    }
}
