package dev.unbunch.value;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What changed in a fast array between two of its keys.
 *
 * @param changed for each added or changed item's id, its changed members
 */
public record FastArrayUpdate(int arrayKey, int baseKey, List<Integer> deleted, Map<Integer, Struct> changed)
        implements Value {
    @Override
    public int unreadBits() {
        return changed.values().stream().mapToInt(Struct::unreadBits).sum();
    }

    @Override
    public Value then(Value update) {
        if (!(update instanceof FastArrayUpdate next)) {
            return update;
        }
        Map<Integer, Struct> items = new LinkedHashMap<>(changed);
        next.deleted.forEach(items::remove);
        next.changed.forEach((id, members) -> items.merge(id, members, Struct::overlaid));
        return new FastArrayUpdate(next.arrayKey, baseKey, deleted, items);
    }
}
