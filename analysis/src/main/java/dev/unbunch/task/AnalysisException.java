package dev.unbunch.task;

import org.jspecify.annotations.Nullable;

/** Why an analysis ended early. The message gives the cause and the next step, in a line or two. */
public abstract sealed class AnalysisException extends RuntimeException
        permits DataAccessException, InvalidRequestException, CancelledException {
    private static final long serialVersionUID = 1L;

    AnalysisException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
