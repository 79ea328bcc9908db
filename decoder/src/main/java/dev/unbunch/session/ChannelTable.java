package dev.unbunch.session;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Values by channel index. The engine hands out the lowest free index, so a list is dense. */
final class ChannelTable<T> {
    private final List<@Nullable T> values = new ArrayList<>();

    @Nullable
    T get(int channel) {
        return channel < values.size() ? values.get(channel) : null;
    }

    void put(int channel, T value) {
        while (values.size() <= channel) {
            values.add(null);
        }
        values.set(channel, value);
    }

    void clear() {
        values.clear();
    }

    List<T> values() {
        List<T> present = new ArrayList<>();
        for (T value : values) {
            if (value != null) {
                present.add(value);
            }
        }
        return present;
    }
}
