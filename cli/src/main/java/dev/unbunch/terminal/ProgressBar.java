package dev.unbunch.terminal;

import dev.unbunch.task.Progress;
import dev.unbunch.text.Escapes;
import dev.unbunch.text.Units;
import java.util.function.LongSupplier;

/** A progress bar that appears only once the work has turned out to be long. */
public final class ProgressBar implements Progress {
    private static final long DELAY = 500_000_000L;
    private static final long INTERVAL = 100_000_000L;
    private static final int WIDTH = 24;

    private final Console console;
    private final String label;
    private final long total;
    private final LongSupplier clock;
    private long due;
    private long done;

    /** {@code total} is in bytes, or 0 if it is not known. {@code clock} gives nanoseconds. */
    public ProgressBar(Console console, String label, long total, LongSupplier clock) {
        this.console = console;
        this.label = Abbreviations.of(Escapes.visible(label), 28);
        this.total = total;
        this.clock = clock;
        due = clock.getAsLong() + DELAY;
    }

    @Override
    public void advance(long bytes) {
        console.cancellation().check();
        done += bytes;
        long now = clock.getAsLong();
        if (now - due < 0) {
            return;
        }
        due = now + INTERVAL;
        if (total == 0) {
            console.status(label + "  " + Units.bytes((double) done));
            return;
        }
        double share = Math.min(1, (double) done / total);
        int filled = (int) (share * WIDTH);
        console.status(label + " [" + "#".repeat(filled) + " ".repeat(WIDTH - filled) + "] " + (int) (share * 100)
                + "% of " + Units.bytes((double) total));
    }

    @Override
    public void close() {
        console.clearStatus();
    }
}
