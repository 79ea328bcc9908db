package dev.unbunch.merge;

import java.util.Collections;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Sums by key, for a bounded number of keys. The keys that sort last are added up as one, so the result does not
 * depend on which came first, provided that the sum itself does not.
 */
public final class Totals<K extends Comparable<K>, V> {
    private final int maxKeys;
    private final BinaryOperator<V> sum;
    private final NavigableMap<K, V> totals = new TreeMap<>();
    private @Nullable V others;

    public Totals(int maxKeys, BinaryOperator<V> sum) {
        this.maxKeys = maxKeys;
        this.sum = sum;
    }

    public void add(K key, V value) {
        totals.merge(key, value, sum);
        if (totals.size() > maxKeys) {
            addToOthers(totals.pollLastEntry().getValue());
        }
    }

    public <T> void addAll(Totals<K, T> more, Function<T, V> convert) {
        more.totals.forEach((key, value) -> add(key, convert.apply(value)));
        if (more.others != null) {
            addToOthers(convert.apply(more.others));
        }
    }

    private void addToOthers(V value) {
        others = others == null ? value : sum.apply(others, value);
    }

    public SortedMap<K, V> byKey() {
        return Collections.unmodifiableSortedMap(totals);
    }

    /** The sum of the keys for which there was no room; null if there was room for all. */
    public @Nullable V others() {
        return others;
    }
}
