package dev.unbunch.actor;

import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Values by NetGUID. Every connection has several of these, and a hash map would add two objects for each entry. */
public final class GuidMap<V> {
    /** Unknown to a sender, who therefore cannot pick GUIDs that collide. No order of anything depends on it. */
    private static final long MULTIPLIER = new SplittableRandom().nextLong() | 1;

    private long[] guids = new long[4];
    private @Nullable Object[] values = new Object[4];
    private int size;

    public int size() {
        return size;
    }

    @SuppressWarnings("unchecked") // Only values of that type are put in.
    public @Nullable V get(long guid) {
        return (V) values[slotOf(guid)];
    }

    /** Returns whether the GUID is new. */
    public boolean put(long guid, V value) {
        if (4 * (size + 1) > 3 * values.length) {
            grow();
        }
        int slot = slotOf(guid);
        boolean added = values[slot] == null;
        size += added ? 1 : 0;
        guids[slot] = guid;
        values[slot] = value;
        return added;
    }

    /** Returns what the GUID had. */
    public @Nullable V remove(long guid) {
        V removed = get(guid);
        if (removed != null) {
            int slot = slotOf(guid);
            values[slot] = null;
            size--;
            // A search stops at an empty slot, so the entries behind this one are placed anew.
            for (slot = next(slot); values[slot] != null; slot = next(slot)) {
                Object value = values[slot];
                values[slot] = null;
                place(guids[slot], value);
            }
        }
        return removed;
    }

    private void place(long guid, @Nullable Object value) {
        int slot = slotOf(guid);
        guids[slot] = guid;
        values[slot] = value;
    }

    private int next(int slot) {
        return (slot + 1) & (values.length - 1);
    }

    /** The GUID's slot, or the empty one that it would take. */
    private int slotOf(long guid) {
        long hash = guid * MULTIPLIER;
        int slot = (int) (((hash ^ (hash >>> 32)) * 0x9E3779B97F4A7C15L) >>> 32) & (values.length - 1);
        while (values[slot] != null && guids[slot] != guid) {
            slot = next(slot);
        }
        return slot;
    }

    private void grow() {
        long[] oldGuids = guids;
        @Nullable Object[] old = values;
        guids = new long[2 * old.length];
        values = new Object[2 * old.length];
        for (int slot = 0; slot < old.length; slot++) {
            if (old[slot] != null) {
                place(oldGuids[slot], old[slot]);
            }
        }
    }
}
