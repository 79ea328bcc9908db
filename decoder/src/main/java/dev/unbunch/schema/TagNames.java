package dev.unbunch.schema;

import dev.unbunch.api.Internal;
import java.util.Map;

/**
 * The gameplay tags of a build that sends them as indexes.
 *
 * @param count how many the build has, which decides the width of an index; 0 if nothing is known
 * @param names by index. Some may be missing.
 */
@Internal
public record TagNames(int count, Map<Integer, String> names) {
    public static final TagNames NONE = new TagNames(0, Map.of());

    /** The engine holds an index in 16 bits. */
    public static final int MAX_COUNT = 65_534;

    /** The width of an index. */
    public int bits() {
        return Integer.SIZE - Integer.numberOfLeadingZeros(count);
    }
}
