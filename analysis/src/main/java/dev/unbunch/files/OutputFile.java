package dev.unbunch.files;

import static java.util.Objects.requireNonNull;

import dev.unbunch.task.DataAccessException;
import dev.unbunch.task.InvalidRequestException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;

/** The rules for a file that a command writes. */
public final class OutputFile {
    private OutputFile() {}

    /** Fails before any work is done if the file is in the way, is one of the inputs, or has no folder. */
    public static void check(Path file, boolean force, List<Path> inputs) {
        Path folder = file.toAbsolutePath().getParent();
        try {
            if (Files.isDirectory(file) || file.toString().equals("-")) {
                throw new InvalidRequestException("'" + file + "' is not a file's name");
            } else if (folder != null && !Files.isDirectory(folder)) {
                throw new DataAccessException(file + " cannot be written, since there is no folder " + folder);
            }
            for (Path input : inputs) {
                if (Files.exists(file) && Files.exists(input) && Files.isSameFile(file, input)) {
                    throw new InvalidRequestException(file + " is also the input; choose another name");
                }
            }
        } catch (IOException e) {
            throw new DataAccessException(file, e);
        }
        if (Files.isRegularFile(file) && !force) {
            throw new InvalidRequestException(file + " exists; choose another name, or replace it with --force");
        }
    }

    /** What goes into a file. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Writes a file that appears whole or not at all, and that only its owner can read. */
    public static void writeWhole(Path file, Content content) {
        try {
            if (Files.exists(file) && !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                // A device, a pipe or a link must not be replaced.
                createPrivate(file);
                write(file, content);
                return;
            }
            try (ScratchFolder staging =
                    ScratchFolder.inside(requireNonNull(file.toAbsolutePath().getParent()))) {
                Path staged = staging.path().resolve("file");
                createPrivate(staged);
                write(staged, content);
                Files.move(staged, file, StandardCopyOption.ATOMIC_MOVE);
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
        if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Set<PosixFilePermission> owner = PosixFilePermissions.fromString("rw-------");
            if (!Files.exists(file)) {
                Files.createFile(file, PosixFilePermissions.asFileAttribute(owner));
            } else if (Files.isRegularFile(file) && !file.startsWith("/dev/")) {
                Files.setPosixFilePermissions(file, owner);
            }
        }
    }
}
