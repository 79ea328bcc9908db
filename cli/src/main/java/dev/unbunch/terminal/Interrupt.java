package dev.unbunch.terminal;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;

/** Lets a command that runs until Ctrl-C finish its work, and end with its own exit status. */
public final class Interrupt implements AutoCloseable {
    private static final long GRACE_SECONDS = 5;
    private static final CompletableFuture<Integer> STATUS = new CompletableFuture<>();

    private final Thread hook = new Thread(this::awaitCommand);
    private volatile boolean requested;

    private final BooleanSupplier cancelled;

    public Interrupt(Console console) {
        cancelled = console.cancellation().poll();
        Runtime.getRuntime().addShutdownHook(hook);
    }

    public boolean isRequested() {
        return requested || cancelled.getAsBoolean();
    }

    /** Ends the process. After a signal, the hook that is waiting ends it instead. */
    public static void exit(int status) {
        STATUS.complete(status);
        System.exit(status);
    }

    private void awaitCommand() {
        requested = true;
        try {
            Runtime.getRuntime().halt(STATUS.get(GRACE_SECONDS, TimeUnit.SECONDS));
        } catch (InterruptedException | ExecutionException | TimeoutException e) {
            System.err.println("unbunch: stopped before the command had finished");
        }
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException e) {
            // The signal has come, and the hook is waiting for the exit status.
        }
    }
}
