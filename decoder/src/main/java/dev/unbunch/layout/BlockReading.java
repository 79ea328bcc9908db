package dev.unbunch.layout;

import static java.util.Objects.requireNonNull;

import dev.unbunch.bits.Bits;
import dev.unbunch.codec.Slot;
import dev.unbunch.schema.Movement;
import dev.unbunch.value.ArrayUpdate;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * As much of a content block's payload as its layout can tell.
 *
 * @param knownBits where the part that could be framed ends
 * @param stop the property at which reading had to stop; null if the property list was read to its end
 * @param inferred whether the fields were framed by an inferred count
 */
public record BlockReading(
        BlockCodec codec,
        Bits payload,
        List<Property> properties,
        List<FieldValue> fields,
        int knownBits,
        @Nullable Stop stop,
        boolean inferred) {
    /** {@code bits} are those of the value. */
    public record Property(int handle, Slot slot, Value value, Bits bits) {}

    /** {@code needsTags} is set if the property is known, and only the width of the game's tags is not. */
    public record Stop(int handle, boolean needsTags) {}

    /**
     * An RPC's call or a custom-delta property's change.
     *
     * @param field null if the layout has nothing at that index
     * @param value null if the payload cannot be read
     * @param headerBits those of its index and its length
     * @param needsTags whether it has no value only because the width of the game's tags is not known
     */
    public record FieldValue(
            int index, @Nullable Field field, @Nullable Value value, Bits bits, int headerBits, boolean needsTags) {
        /** The same bits with no name. */
        public FieldValue anonymous() {
            return new FieldValue(index, null, null, bits, headerBits, false);
        }
    }

    /** Whether the payload was framed to its last bit. */
    public boolean isFramed() {
        return stop == null && knownBits == payload.length();
    }

    /** Whether it was framed, and everything in it has a value. */
    public boolean exact() {
        for (FieldValue field : fields) {
            if (field.value == null) {
                return false;
            }
        }
        return isFramed();
    }

    public BlockReading withFields(List<FieldValue> framed) {
        return new BlockReading(codec, payload, properties, framed, payload.length(), null, true);
    }

    /** With only its first properties, and nothing after them. */
    public BlockReading cutAt(int count, int nextHandle) {
        Bits last = count == 0 ? null : properties.get(count - 1).bits;
        return new BlockReading(
                codec,
                payload,
                properties.subList(0, count),
                List.of(),
                last == null ? 1 : last.offsetIn(payload) + last.length(),
                new Stop(nextHandle, false),
                false);
    }

    /** What this and another layout's reading of the same block agree on. */
    public BlockReading agreedWith(BlockReading other) {
        int same = 0;
        while (same < properties.size()
                && same < other.properties.size()
                && properties
                        .get(same)
                        .slot
                        .name()
                        .equals(other.properties.get(same).slot.name())
                && properties.get(same).value.equals(other.properties.get(same).value)) {
            same++;
        }
        if (same < properties.size()) {
            return cutAt(same, properties.get(same).handle);
        }
        List<FieldValue> agreed = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            FieldValue one = fields.get(i);
            FieldValue theirs = i < other.fields.size() ? other.fields.get(i) : null;
            boolean alike = theirs != null
                    && one.field != null
                    && theirs.field != null
                    && one.field.name().equals(theirs.field.name())
                    && Objects.equals(one.value, theirs.value);
            agreed.add(alike ? one : one.anonymous());
        }
        return new BlockReading(codec, payload, properties, agreed, knownBits, stop, inferred);
    }

    public @Nullable Value find(String property) {
        for (Property read : properties) {
            if (read.slot.name().equals(property)) {
                return read.value;
            }
        }
        return null;
    }

    public @Nullable Movement movement() {
        for (int i = 0; i < properties.size(); i++) {
            if (properties.get(i).value instanceof Value.Move move) {
                return move.movement();
            }
        }
        return null;
    }

    /** What an exact reading holds. With {@code verbatim}, a property that is no array stays the bits that were sent. */
    public BlockContent content(boolean hasProperties, boolean verbatim) {
        List<Struct.Part> parts = new ArrayList<>();
        for (Property property : properties) {
            boolean raw = verbatim && !(property.value instanceof ArrayUpdate);
            parts.add(new Struct.Part(
                    property.handle, property.slot.name(), raw ? new Value.Raw(property.bits.copy()) : property.value));
        }
        return new BlockContent(
                hasProperties ? new Struct(parts) : null,
                fields.stream()
                        .map(sent ->
                                new BlockContent.Sent(requireNonNull(sent.field).name(), requireNonNull(sent.value)))
                        .toList());
    }
}
