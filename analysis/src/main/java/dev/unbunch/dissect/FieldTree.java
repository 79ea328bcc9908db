package dev.unbunch.dissect;

import dev.unbunch.api.Internal;
import java.util.List;

/**
 * A field or a group of fields: one line of {@code unbunch show}, and the lines under it. Its texts are meant for
 * people and may change between releases. They hold text from the wire as it came, control characters included.
 *
 * @param offset its first bit in the bits of its {@link PacketTree.Section}
 * @param width in bits; -1 where reading failed before its end
 * @param value empty if it has none
 * @param tags what a program can find it by
 */
public record FieldTree(String name, int offset, int width, String value, List<Tag> tags, List<FieldTree> children) {
    @Internal
    public FieldTree {}

    /** What a tag says. */
    public enum Kind {
        /** A bunch's channel index. */
        CHANNEL,
        /** The class of an actor or a subobject, or its own name where the class is not sent. */
        CLASS,
        /** The name of a control message. */
        MESSAGE,
        /** The name of a property, or its handle as {@code #7} if it has none. */
        PROPERTY,
        /** The name of an RPC, or its index as {@code #7} if it has none. */
        RPC,
        /** Why the bits from here on break the protocol or the schema. */
        FAULT
    }

    /** A fact about a field. */
    public record Tag(Kind kind, String value) {}

    /** Its name and value, as {@code show} prints them. */
    public String text() {
        return value.isEmpty() ? name : name + ": " + value;
    }
}
