package dev.unbunch.terminal;

import dev.unbunch.capture.NotACaptureException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** Ends a command with a message for the user: the cause and the next step, in a line or two. */
public final class CommandException extends RuntimeException {
    public static final int USAGE = 2;
    public static final int FAILURE = 3;

    private static final long serialVersionUID = 1L;

    private final int exitCode;
    private final @Nullable String subject;

    private CommandException(int exitCode, String message, @Nullable String subject, @Nullable Throwable cause) {
        super(message, cause);
        this.subject = subject;
        this.exitCode = exitCode;
    }

    public static CommandException usage(String message) {
        return new CommandException(USAGE, message, null, null);
    }

    /** Unreadable input, or a failure of the environment. */
    public static CommandException failure(String message) {
        return new CommandException(FAILURE, message, null, null);
    }

    /** A failure while working on {@code subject}, which is named unless the cause names a file itself. */
    public static CommandException failure(Object subject, IOException cause) {
        boolean named = cause instanceof FileSystemException || cause instanceof NotACaptureException;
        return new CommandException(
                FAILURE, (named ? "" : subject + ": ") + describe(cause), subject.toString(), cause);
    }

    public static String describe(IOException cause) {
        if (cause instanceof NoSuchFileException missing) {
            return missing.getFile() + ": no such file or folder";
        } else if (cause instanceof AccessDeniedException denied) {
            return denied.getFile() + ": permission denied";
        } else if (cause instanceof FileAlreadyExistsException existing) {
            return existing.getFile() + ": a file of that name is in the way";
        }
        return String.valueOf(cause.getMessage());
    }

    public int exitCode() {
        return exitCode;
    }

    /** Whether it is a failure to read or write that file. */
    public boolean isAbout(String file) {
        return file.equals(subject);
    }
}
