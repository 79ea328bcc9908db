package dev.unbunch.json;

import java.io.IOException;

/** A typed file that cannot be used. The message gives the line and the cause. */
public final class JsonFileException extends IOException {
    private static final long serialVersionUID = 1L;

    JsonFileException(int line, String reason) {
        super("line " + line + ": " + reason);
    }
}
