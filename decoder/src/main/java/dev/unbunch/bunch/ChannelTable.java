package dev.unbunch.bunch;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Values by channel index. The engine hands out the lowest free index, so an array is dense. */
public final class ChannelTable<T> {
    private static final Object[] NONE = {};

    private @Nullable Object[] values = NONE;
    private int channels;
    private int present;

    /** Roughly the bytes that it holds, and that listeners hold for the same channels. */
    public int weight() {
        return channels * 16 + present * 192;
    }

    @SuppressWarnings("unchecked") // Only values of that type are put in.
    public @Nullable T get(int channel) {
        return channel < values.length ? (T) values[channel] : null;
    }

    public void put(int channel, T value) {
        if (channel >= values.length) {
            values = Arrays.copyOf(values, channel + channel / 2 + 16);
        }
        channels = Math.max(channels, channel + 1);
        present += values[channel] == null ? 1 : 0;
        values[channel] = value;
    }

    /** Returns what the channel had. */
    public @Nullable T remove(int channel) {
        T removed = get(channel);
        if (removed != null) {
            values[channel] = null;
            present--;
        }
        return removed;
    }

    public void clear() {
        values = NONE;
        channels = 0;
        present = 0;
    }

    public List<T> values() {
        List<T> all = new ArrayList<>(present);
        for (int channel = 0; channel < channels; channel++) {
            T value = get(channel);
            if (value != null) {
                all.add(value);
            }
        }
        return all;
    }
}
