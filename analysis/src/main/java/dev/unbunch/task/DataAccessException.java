package dev.unbunch.task;

import dev.unbunch.api.Internal;
import dev.unbunch.capture.NotACaptureException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** An input cannot be read, or an output cannot be written. */
public final class DataAccessException extends AnalysisException {
    private static final long serialVersionUID = 1L;

    private final @Nullable String subject;

    @Internal
    public DataAccessException(String message) {
        super(message, null);
        subject = null;
    }

    /** A failure while working on {@code subject}, which is named unless the cause names a file itself. */
    @Internal
    public DataAccessException(Object subject, IOException cause) {
        super((namesItsFile(cause) ? "" : subject + ": ") + describe(cause), cause);
        this.subject = subject.toString();
    }

    private static boolean namesItsFile(IOException cause) {
        return cause instanceof FileSystemException || cause instanceof NotACaptureException;
    }

    @Internal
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

    /** Whether it is a failure to read or write that file. */
    @Internal
    public boolean isAbout(String file) {
        return file.equals(subject);
    }
}
