package dev.unbunch.route;

import static java.util.Objects.requireNonNull;

import dev.unbunch.net.Endpoint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * A map from flows to their routes, which is asked for every datagram. A slot holds its flow as numbers, side by side,
 * so a lookup touches one stretch of memory where a hash map would follow four pointers.
 */
final class FlowTable<T> {
    private static final int WORDS = 5;

    /** Unknown to a sender, who therefore cannot pick addresses that collide. No order of anything depends on it. */
    private final long seed = new SplittableRandom().nextLong();

    private long[] flows = new long[16 * WORDS];
    private List<@Nullable T> values = emptySlots(16);
    private int size;

    private static <T> List<@Nullable T> emptySlots(int count) {
        return new ArrayList<>(Collections.<@Nullable T>nCopies(count, null));
    }

    int size() {
        return size;
    }

    @Nullable
    T get(FlowKey key) {
        return values.get(slotOf(key));
    }

    void put(FlowKey key, T value) {
        if (2 * (size + 1) > values.size()) {
            grow();
        }
        int slot = slotOf(key);
        size += values.set(slot, value) == null ? 1 : 0;
        int at = slot * WORDS;
        flows[at] = key.one().high();
        flows[at + 1] = key.one().low();
        flows[at + 2] = key.other().high();
        flows[at + 3] = key.other().low();
        flows[at + 4] = ports(key);
    }

    void remove(FlowKey key) {
        int slot = slotOf(key);
        if (values.set(slot, null) == null) {
            return;
        }
        size--;
        // A search stops at an empty slot, so the flows behind this one are placed anew.
        for (slot = next(slot); values.get(slot) != null; slot = next(slot)) {
            size--;
            put(keyAt(flows, slot), requireNonNull(values.set(slot, null)));
        }
    }

    private int next(int slot) {
        return (slot + 1) & (values.size() - 1);
    }

    private static long ports(FlowKey key) {
        return (long) key.one().port() << Integer.SIZE
                | Integer.toUnsignedLong(key.other().port());
    }

    private static FlowKey keyAt(long[] flows, int slot) {
        int at = slot * WORDS;
        return new FlowKey(
                new Endpoint(flows[at], flows[at + 1], (int) (flows[at + 4] >>> Integer.SIZE)),
                new Endpoint(flows[at + 2], flows[at + 3], (int) flows[at + 4]));
    }

    private static long mix(long hash, long word) {
        long mixed = (hash ^ word) * 0x9E3779B97F4A7C15L;
        return mixed ^ (mixed >>> Integer.SIZE);
    }

    /** The flow's slot, or the empty one that it would take. */
    private int slotOf(FlowKey key) {
        Endpoint one = key.one();
        Endpoint other = key.other();
        long ports = ports(key);
        long hash = mix(mix(mix(mix(mix(seed, one.high()), one.low()), other.high()), other.low()), ports);
        for (int slot = (int) hash & (values.size() - 1); ; slot = next(slot)) {
            int at = slot * WORDS;
            if (values.get(slot) == null
                    || (flows[at + 4] == ports
                            && flows[at + 1] == one.low()
                            && flows[at + 3] == other.low()
                            && flows[at] == one.high()
                            && flows[at + 2] == other.high())) {
                return slot;
            }
        }
    }

    private void grow() {
        long[] oldFlows = flows;
        List<@Nullable T> old = values;
        flows = new long[2 * oldFlows.length];
        values = emptySlots(2 * old.size());
        size = 0;
        for (int slot = 0; slot < old.size(); slot++) {
            T value = old.get(slot);
            if (value != null) {
                put(keyAt(oldFlows, slot), value);
            }
        }
    }
}
