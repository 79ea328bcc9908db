package dev.unbunch.codec;

import dev.unbunch.replay.FieldExports;
import java.util.Map;

/** How a project sends gameplay tags. It is a setting of the project, and the width of an index is never sent. */
public sealed interface TagForm {
    /** No index can be read, and before network version 36 no tag at all. */
    TagForm UNKNOWN = new Unknown();

    TagForm NAMES = new Names();

    /** The width of a container's count, unless the project sets another. */
    int DEFAULT_COUNT_BITS = 6;

    record Unknown() implements TagForm {}

    /** By name, which is the engine's default. */
    record Names() implements TagForm {}

    /**
     * As a recording holds the tags of a game that sends indexes: each is a packed number, which an export names.
     *
     * @param tags has a slot for each tag of the project
     * @param countBits the width of a container's count
     */
    record Exported(FieldExports.Group tags, int countBits) implements TagForm {}
    /** By position in the project's list of tags. An index that {@code names} lacks stays a number.
     *
     * @param count how many tags the list with those names has
     */
    record Indexes(int bits, Map<Integer, String> names, int count) implements TagForm {
        public Indexes(int bits) {
            this(bits, Map.of(), Integer.MAX_VALUE);
        }
    }
}
