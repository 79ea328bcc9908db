package dev.unbunch.advise;

/** Tells whether something has lately come at a rate or faster. */
final class Pace {
    /** The rate that stands for "about every tick". Servers tick 20 times a second or more. */
    static final int EVERY_TICK = 15;

    private final long[] times;
    private final long span;
    private long count;

    /** It judges by that many gaps. */
    Pace(int perSecond, int gaps) {
        times = new long[gaps];
        span = gaps * 1_000_000_000L / perSecond;
    }

    /** Notes one more, and returns whether the latest ones kept up the rate. */
    boolean keptUp(long time) {
        int oldest = (int) (count % times.length);
        boolean fast = count++ >= times.length && time - times[oldest] <= span;
        times[oldest] = time;
        return fast;
    }
}
