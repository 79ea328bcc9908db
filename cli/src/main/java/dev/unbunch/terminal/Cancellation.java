package dev.unbunch.terminal;

import java.util.function.BooleanSupplier;

/** The shell's Ctrl-C: it ends the running command and leaves the process. */
public final class Cancellation {
    /** Unwinds the command that was cancelled. */
    public static final class CancelledException extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private volatile boolean requested;
    private volatile boolean polled;
    private volatile Runnable action = () -> {};

    /** Called from the signal's thread. */
    public void request() {
        requested = true;
        action.run();
    }

    /** Before each command. */
    public void reset() {
        requested = false;
        polled = false;
    }

    /** For a command that stops in its own way and then writes its result. {@link #check} leaves it alone from now on. */
    BooleanSupplier poll() {
        polled = true;
        return () -> requested;
    }

    public void check() {
        if (requested && !polled) {
            throw new CancelledException();
        }
    }

    /** Sets what wakes a command that is blocked, as in a query. */
    public void onRequest(Runnable wake) {
        action = wake;
    }
}
