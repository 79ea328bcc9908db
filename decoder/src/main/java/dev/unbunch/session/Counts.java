package dev.unbunch.session;

import dev.unbunch.api.Internal;

/** A value for each {@link Counter}. */
@SuppressWarnings("EnumOrdinal") // An EnumMap would box on every packet.
public final class Counts {
    private static final int SIZE = Counter.values().length;

    private final long[] values = new long[SIZE];

    Counts() {}

    public long get(Counter counter) {
        return values[counter.ordinal()];
    }

    @Internal
    public void add(Counter counter, long amount) {
        values[counter.ordinal()] += amount;
    }

    @Internal
    public void increment(Counter counter) {
        add(counter, 1);
    }
}
