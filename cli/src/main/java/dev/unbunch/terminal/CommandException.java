package dev.unbunch.terminal;

import dev.unbunch.task.DataAccessException;
import java.io.IOException;

/** Ends a command with a message for the user: the cause and the next step, in a line or two. */
public final class CommandException extends RuntimeException {
    public static final int USAGE = 2;
    public static final int FAILURE = 3;

    private static final long serialVersionUID = 1L;

    private final int exitCode;

    private CommandException(int exitCode, String message) {
        super(message);
        this.exitCode = exitCode;
    }

    public static CommandException usage(String message) {
        return new CommandException(USAGE, message);
    }

    /** Unreadable input, or a failure of the environment. */
    public static CommandException failure(String message) {
        return new CommandException(FAILURE, message);
    }

    /** A failure while working on {@code subject}. It reads the same as one that the library meets. */
    public static DataAccessException failure(Object subject, IOException cause) {
        return new DataAccessException(subject, cause);
    }

    public int exitCode() {
        return exitCode;
    }
}
