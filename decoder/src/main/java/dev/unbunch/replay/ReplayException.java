package dev.unbunch.replay;

/** A part of a replay that cannot be read. The message is the cause; the caller knows the place. */
public final class ReplayException extends Exception {
    private static final long serialVersionUID = 1L;

    ReplayException(String cause) {
        super(cause);
    }
}
