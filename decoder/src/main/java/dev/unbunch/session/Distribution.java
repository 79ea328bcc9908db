package dev.unbunch.session;

import org.jspecify.annotations.Nullable;

/** A histogram of durations in nanoseconds, in fixed memory. A percentile is within 2% of the true one. */
public final class Distribution {
    /** The percentiles that reports give, in milliseconds. */
    public record Percentiles(long count, double p50, double p90, double p99, double max) {}

    private static final int STEPS_PER_DOUBLING = 32;
    private static final int FINEST_BITS = 13;

    private static final long[] NONE = {};

    /** Only the buckets from {@code lowest} on are kept, since every connection has two of these. */
    private long[] counts = NONE;

    private int lowest;
    private long count;
    private long max;

    public void add(long nanos) {
        long units = Math.max(0, nanos) >> FINEST_BITS;
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(units / STEPS_PER_DOUBLING) - 1);
        add(shift * STEPS_PER_DOUBLING + (int) (units >> shift), 1);
        max = Math.max(max, nanos);
    }

    private void add(int bucket, long amount) {
        if (bucket < lowest || bucket >= lowest + counts.length) {
            widen(bucket);
        }
        counts[bucket - lowest] += amount;
        count += amount;
    }

    private void widen(int bucket) {
        int from = counts.length == 0 ? bucket : Math.min(lowest, bucket);
        long[] wider = new long[Math.max(lowest + counts.length, bucket + 1) - from];
        System.arraycopy(counts, 0, wider, Math.max(0, lowest - from), counts.length);
        counts = wider;
        lowest = from;
    }

    public void addAll(Distribution other) {
        for (int bucket = other.counts.length - 1; bucket >= 0; bucket--) {
            add(other.lowest + bucket, other.counts[bucket]);
        }
        max = Math.max(max, other.max);
    }

    public long count() {
        return count;
    }

    /** The milliseconds that this share of the values does not exceed; 0 if there are none. */
    public double millis(double share) {
        long rank = (long) Math.ceil(share * count);
        for (int bucket = lowest; bucket < lowest + counts.length; bucket++) {
            rank -= counts[bucket - lowest];
            if (rank <= 0) {
                int shift = Math.max(0, bucket / STEPS_PER_DOUBLING - 1);
                double middle = Math.scalb(bucket - shift * STEPS_PER_DOUBLING + 0.5, shift + FINEST_BITS);
                return Math.round(Math.min(middle, (double) max) / 1e4) / 100.0;
            }
        }
        return 0;
    }

    /** Null if there are no values. */
    public @Nullable Percentiles percentiles() {
        return count == 0
                ? null
                : new Percentiles(count, millis(0.5), millis(0.9), millis(0.99), Math.round(max / 1e4) / 100.0);
    }
}
