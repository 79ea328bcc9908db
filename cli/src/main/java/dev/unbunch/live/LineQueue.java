package dev.unbunch.live;

import dev.unbunch.terminal.Console;
import dev.unbunch.text.Units;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Prints lines on a thread of its own, so that a paused pager never holds up the packets of a relay. */
final class LineQueue {
    private static final int CAPACITY = 20_000;
    private static final int PATIENCE_MILLIS = 200;

    private final BlockingQueue<Optional<String>> lines = new LinkedBlockingQueue<>();
    private final Console console;
    private final Thread printer = new Thread(this::print, "events");
    private volatile @Nullable RuntimeException failure;
    private long dropped;

    LineQueue(Console console) {
        this.console = console;
        printer.setDaemon(true);
        printer.start();
    }

    void add(String line) {
        if (lines.size() < CAPACITY) {
            lines.add(Optional.of(line));
        } else {
            dropped++;
        }
    }

    private void print() {
        try {
            for (Optional<String> line = lines.take(); line.isPresent(); line = lines.take()) {
                console.println(line.get());
                if (lines.isEmpty()) {
                    console.flush();
                }
            }
            console.flush();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            failure = e;
        }
    }

    /** Throws whatever stopped the printing, such as a closed pipe. */
    void check() {
        if (failure != null) {
            throw failure;
        }
    }

    /** Waits until everything is printed, unless the user wants to stop. */
    void finish(BooleanSupplier stop) {
        lines.add(Optional.empty());
        try {
            do {
                printer.join(PATIENCE_MILLIS);
            } while (printer.isAlive() && !stop.getAsBoolean());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (printer.isAlive()) {
            console.abandonOutput();
            dropped += lines.size();
        }
        check();
        if (dropped > 0) {
            console.warn(Units.count(dropped, "event")
                    + " were not printed, as standard output did not keep up; capture to a file with -o");
        }
    }
}
