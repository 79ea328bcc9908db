package dev.unbunch.value;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Named values: a call's parameters, a struct's members, or those properties of an object or an element that changed.
 */
public record Struct(List<Part> parts) implements Value {
    public static final Struct EMPTY = new Struct(List.of());

    /** {@code handle} is its number in a list of changes, and otherwise its place, counted from 1. */
    public record Part(int handle, String name, Value value) {}

    /** Every member or parameter in order, for a writer, which needs no names. */
    public static Struct of(Value... values) {
        return new Struct(IntStream.range(0, values.length)
                .mapToObj(i -> new Part(i + 1, "", values[i]))
                .toList());
    }

    /** The value at a place, counted from 0. */
    public Value get(int place) {
        return parts.get(place).value;
    }

    public @Nullable Value find(String name) {
        for (Part part : parts) {
            if (part.name.equals(name)) {
                return part.value;
            }
        }
        return null;
    }

    @Override
    public int unreadBits() {
        int bits = 0;
        for (int i = 0; i < parts.size(); i++) {
            bits += parts.get(i).value.unreadBits();
        }
        return bits;
    }

    /** The same parts with other values. */
    public Struct map(Function<Part, Value> change) {
        return new Struct(parts.stream()
                .map(part -> new Part(part.handle, part.name, change.apply(part)))
                .toList());
    }

    /** These changes and later ones as one list of changes. */
    public Struct overlaid(Struct later) {
        Map<Integer, Part> merged = new TreeMap<>();
        parts.forEach(part -> merged.put(part.handle, part));
        for (Part part : later.parts) {
            merged.merge(
                    part.handle,
                    part,
                    (before, after) -> new Part(after.handle, after.name, before.value.then(after.value)));
        }
        return new Struct(List.copyOf(merged.values()));
    }
}
