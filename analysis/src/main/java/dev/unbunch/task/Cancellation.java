package dev.unbunch.task;

import java.util.function.BooleanSupplier;

/** Lets another thread end the running work, as the shell's Ctrl-C does. */
public final class Cancellation {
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
    public BooleanSupplier poll() {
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
