package dev.unbunch.session;

import dev.unbunch.actor.ContentBlock;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A content block, and what could be told of its inside.
 *
 * @param className that of the block's own object; null if it is neither sent nor in the schema
 * @param objectName the name of a placed actor or a stably named subobject, without its instance number
 * @param knownBits where the part of the payload that could be read ends
 * @param error why the block contradicts its schema
 */
public record DecodedBlock(
        @Nullable Actor actor,
        ContentBlock block,
        boolean reliable,
        @Nullable String className,
        @Nullable String objectName,
        Depth depth,
        int knownBits,
        @Nullable String error,
        List<DecodedField> properties,
        List<DecodedField> calls) {
    /** How far a block was read. */
    public enum Depth {
        /** Everything in it has a value. */
        EXACT,
        /** Something in it has a value or was framed, and something is not known. */
        PARTIAL,
        OPAQUE,
        /** It contradicts its schema, so nothing in it is believed. */
        UNFIT;

        private final String label = name().toLowerCase(Locale.ROOT);

        public String label() {
            return label;
        }
    }

    /** The class, or else the object's own name. */
    public @Nullable String label() {
        return className != null ? className : objectName;
    }
}
