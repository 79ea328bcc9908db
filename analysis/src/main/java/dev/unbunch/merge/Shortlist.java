package dev.unbunch.merge;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The items that sort first, up to a limit, in whatever order they are added. Items that compare as equal stay in the
 * order of their adding, so the order must tell different connections apart.
 */
public final class Shortlist<T> {
    private final int limit;
    private final Comparator<? super T> order;
    private final List<T> items = new ArrayList<>();

    public Shortlist(int limit, Comparator<? super T> order) {
        this.limit = limit;
        this.order = order;
    }

    public void add(T item) {
        items.add(item);
        // The slack spares a sort for every item once the list is full.
        if (items.size() > limit + limit / 8 + 32) {
            trim();
        }
    }

    private void trim() {
        items.sort(order);
        items.subList(Math.min(limit, items.size()), items.size()).clear();
    }

    /** In order. */
    public List<T> toList() {
        trim();
        return List.copyOf(items);
    }
}
