package dev.unbunch.value;

import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The change of a dynamic array property.
 *
 * @param changed the changed members of each changed element, by index. An element that is no struct has one member,
 *     with an empty name.
 */
public record ArrayUpdate(int length, NavigableMap<Integer, Struct> changed) implements Value {
    @Override
    public int unreadBits() {
        return changed.values().stream().mapToInt(Struct::unreadBits).sum();
    }

    /** The array keeps the elements that its new length still has. */
    @Override
    public Value then(Value update) {
        if (!(update instanceof ArrayUpdate next)) {
            return update;
        }
        NavigableMap<Integer, Struct> elements = new TreeMap<>(changed.headMap(next.length, false));
        next.changed.forEach((index, members) -> elements.merge(index, members, Struct::overlaid));
        return new ArrayUpdate(next.length, elements);
    }
}
