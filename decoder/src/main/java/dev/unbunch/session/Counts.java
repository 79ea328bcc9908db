package dev.unbunch.session;

/** A value for each {@link Counter}. */
@SuppressWarnings("EnumOrdinal") // An EnumMap would box on every packet.
public final class Counts {
    private static final int SIZE = Counter.values().length;

    private final long[] values = new long[SIZE];

    Counts() {}

    public long get(Counter counter) {
        return values[counter.ordinal()];
    }

    void add(Counter counter, long amount) {
        values[counter.ordinal()] += amount;
    }

    void increment(Counter counter) {
        add(counter, 1);
    }
}
