package dev.unbunch.session;

/** Tells a server's ticks from the times of its packets. */
public final class Bursts {
    /** Packets closer together than this left in one tick. */
    public static final long GAP = 4_000_000;

    private long latest;
    private long start;

    /** If the packet starts a tick, returns the nanoseconds since the previous one started; otherwise -1. */
    public long add(long time) {
        long spacing = -1;
        if (time - latest > GAP) {
            spacing = start == 0 ? -1 : Math.max(0, time - start);
            start = time;
        }
        latest = time;
        return spacing;
    }
}
