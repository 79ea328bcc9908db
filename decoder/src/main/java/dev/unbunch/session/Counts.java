package dev.unbunch.session;

import dev.unbunch.api.Internal;
import org.jspecify.annotations.Nullable;

/** A value for each {@link Counter}. */
@SuppressWarnings("EnumOrdinal") // An EnumMap would box on every packet.
public final class Counts {
    private static final int SIZE = Counter.values().length;

    private final long[] values;
    private final long @Nullable [] also;

    Counts() {
        this(new long[SIZE], null);
    }

    private Counts(long[] values, long @Nullable [] also) {
        this.values = values;
        this.also = also;
    }

    /** These counts, but what is added to them is added to the others too. */
    Counts alsoAddingTo(Counts others) {
        return new Counts(values, others.values);
    }

    public long get(Counter counter) {
        return values[counter.ordinal()];
    }

    @Internal
    public void add(Counter counter, long amount) {
        values[counter.ordinal()] += amount;
        if (also != null) {
            also[counter.ordinal()] += amount;
        }
    }

    @Internal
    public void increment(Counter counter) {
        add(counter, 1);
    }
}
