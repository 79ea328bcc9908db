package dev.unbunch.task;

import dev.unbunch.api.Internal;

/** What was asked for cannot be done, such as SQL with a mistake in it or a table that does not exist. */
public final class InvalidRequestException extends AnalysisException {
    private static final long serialVersionUID = 1L;

    @Internal
    public InvalidRequestException(String message) {
        super(message, null);
    }
}
