package dev.unbunch.capture;

import java.io.IOException;

/** A file that is no capture or recording at all. The message names it and says what it is instead. */
public final class NotACaptureException extends IOException {
    private static final long serialVersionUID = 1L;

    public NotACaptureException(String name, String reason) {
        super(name + ": " + reason);
    }
}
