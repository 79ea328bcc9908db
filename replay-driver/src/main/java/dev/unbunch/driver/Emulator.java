package dev.unbunch.driver;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.function.Consumer;

/** Drops, repeats and delays packets of any type as a {@link NetEmulation} says. The same seed gives the same fates. */
public final class Emulator<T> {
    /** Beyond this many delayed packets, more are dropped, as a router's queue would drop them. */
    private static final int MAX_DELAYED = 100_000;

    private static final long MILLISECOND = 1_000_000;
    private static final long MAX_HOLD = 60 * MILLISECOND;

    private record Delayed<T>(long due, long order, T packet) {}

    private final NetEmulation settings;
    private final Random random;
    private final PriorityQueue<Delayed<T>> delayed = new PriorityQueue<>(
            Comparator.<Delayed<T>>comparingLong(Delayed::due).thenComparingLong(Delayed::order));
    private long submitted;

    public Emulator(NetEmulation settings, long seed) {
        this.settings = settings;
        random = new Random(seed);
    }

    /** Returns false if the packet is lost. */
    public boolean submit(T packet, long now) {
        if (random.nextDouble() * 100 < settings.pktLoss() || delayed.size() >= MAX_DELAYED) {
            return false;
        }
        for (int copies = random.nextDouble() * 100 < settings.pktDup() ? 2 : 1; copies > 0; copies--) {
            long delay = (long)
                    ((settings.pktLag() + (random.nextDouble() * 2 - 1) * settings.pktLagVariance()) * MILLISECOND);
            long hold = settings.pktOrder() && random.nextInt(10) < 3 ? random.nextLong(MAX_HOLD) : 0;
            delayed.add(new Delayed<>(now + Math.max(0, delay) + hold, submitted++, packet));
        }
        return true;
    }

    /** Hands over the packets whose time has come. */
    public void release(long now, Consumer<T> out) {
        while (nextDue() <= now) {
            out.accept(delayed.remove().packet);
        }
    }

    /** When the next packet is due, or {@code Long.MAX_VALUE}. */
    public long nextDue() {
        return delayed.isEmpty() ? Long.MAX_VALUE : delayed.element().due;
    }
}
