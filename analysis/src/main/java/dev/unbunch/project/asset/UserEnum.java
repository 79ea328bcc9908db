package dev.unbunch.project.asset;

import java.util.List;

/**
 * A Blueprint enum.
 *
 * @param entries those that its author made, without the engine's closing {@code _MAX} entry
 * @param max the largest stored value, which is that of the {@code _MAX} entry
 */
public record UserEnum(ObjectPath path, List<Entry> entries, long max) {
    public UserEnum {
        entries = List.copyOf(entries);
    }

    /** An entry, by the name that the editor shows, or failing that {@code NewEnumerator0}. */
    public record Entry(String name, long value) {}
}
