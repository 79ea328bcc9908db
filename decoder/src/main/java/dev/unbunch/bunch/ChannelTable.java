package dev.unbunch.bunch;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Values by channel index. The engine hands out the lowest free index, so a list is dense. */
public final class ChannelTable<T> {
    private final List<@Nullable T> values = new ArrayList<>();

    private int present;

    /** Roughly the bytes that it holds, and that listeners hold for the same channels. */
    public int weight() {
        return values.size() * 16 + present * 192;
    }

    public @Nullable T get(int channel) {
        return channel < values.size() ? values.get(channel) : null;
    }

    public void put(int channel, T value) {
        while (values.size() <= channel) {
            values.add(null);
        }
        present += values.set(channel, value) == null ? 1 : 0;
    }

    /** Returns what the channel had. */
    public @Nullable T remove(int channel) {
        T removed = channel < values.size() ? values.set(channel, null) : null;
        present -= removed == null ? 0 : 1;
        return removed;
    }

    public void clear() {
        values.clear();
        present = 0;
    }

    public List<T> values() {
        List<T> all = new ArrayList<>();
        for (T value : values) {
            if (value != null) {
                all.add(value);
            }
        }
        return all;
    }
}
