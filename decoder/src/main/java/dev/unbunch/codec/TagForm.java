package dev.unbunch.codec;

/** How a project sends gameplay tags. It is a setting of the project, and the width of an index is never sent. */
public sealed interface TagForm {
    /** No index can be read, and before network version 36 no tag at all. */
    TagForm UNKNOWN = new Unknown();

    TagForm NAMES = new Names();

    record Unknown() implements TagForm {}

    /** By name, which is the engine's default. */
    record Names() implements TagForm {}

    /** By position in the project's list of tags. */
    record Indexes(int bits) implements TagForm {}
}
