package dev.unbunch.live;

import java.util.concurrent.locks.LockSupport;

/** Nanoseconds since the Unix epoch that never jump, even if the system's clock is set. */
public final class WallClock {
    private static final long OFFSET = System.currentTimeMillis() * 1_000_000 - System.nanoTime();

    private WallClock() {}

    public static long now() {
        return System.nanoTime() + OFFSET;
    }

    /** Sleeps until that time, or a little less. */
    public static void pauseUntil(long time) {
        LockSupport.parkNanos(time - now());
    }
}
