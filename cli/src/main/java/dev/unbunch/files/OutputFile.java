package dev.unbunch.files;

import static java.util.Objects.requireNonNull;

import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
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
                throw CommandException.usage("'" + file + "' is not a file's name");
            } else if (folder != null && !Files.isDirectory(folder)) {
                throw CommandException.failure(file + " cannot be written, since there is no folder " + folder);
            }
            for (Path input : inputs) {
                if (Files.exists(file) && Files.exists(input) && Files.isSameFile(file, input)) {
                    throw CommandException.usage(file + " is also the input; choose another name");
                }
            }
        } catch (IOException e) {
            throw CommandException.failure(file, e);
        }
        if (Files.isRegularFile(file) && !force) {
            throw CommandException.usage(file + " exists; choose another name, or replace it with --force");
        }
    }

    /** Says what was written. A file that is a pipe or a device may be standard output itself, so then it goes to standard error. */
    public static void announce(Path file, Console console, String line) {
        if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            console.println(line);
        } else {
            console.note(line);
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
            throw CommandException.failure(file, e);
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
