package dev.unbunch.layout;

import static java.util.Objects.requireNonNull;

import dev.unbunch.bits.Bits;
import dev.unbunch.codec.Slot;
import dev.unbunch.schema.Movement;
import dev.unbunch.value.ArrayUpdate;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * As much of a content block's payload as its layout can tell. Its arrays are never changed. They are no lists because
 * every block is walked several times, and a call to a list of no fixed class costs more than the step itself.
 *
 * @param knownBits where the part that could be framed ends
 * @param stop the property at which reading had to stop; null if the property list was read to its end
 * @param inferred whether the fields were framed by an inferred count
 */
@SuppressWarnings("ArrayRecordComponent") // Readings are never compared.
public record BlockReading(
        BlockCodec codec,
        Bits payload,
        Property[] properties,
        FieldValue[] fields,
        int knownBits,
        @Nullable Stop stop,
        boolean inferred) {
    static final Property[] NO_PROPERTIES = {};
    public static final FieldValue[] NO_FIELDS = {};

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

    /** A reading that has got no further than these properties. */
    static BlockReading upTo(
            BlockCodec codec, Bits payload, Property[] properties, int knownBits, @Nullable Stop stop) {
        return new BlockReading(codec, payload, properties, NO_FIELDS, knownBits, stop, false);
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

    public BlockReading withFields(FieldValue[] framed) {
        return new BlockReading(codec, payload, properties, framed, payload.length(), null, true);
    }

    /** With only the properties before that one, and nothing after them. */
    public BlockReading cutAt(int place) {
        Bits last = place == 0 ? null : properties[place - 1].bits;
        return upTo(
                codec,
                payload,
                Arrays.copyOf(properties, place),
                last == null ? 1 : last.offsetIn(payload) + last.length(),
                new Stop(properties[place].handle, false));
    }

    /** What this and another layout's reading of the same block agree on. */
    public BlockReading agreedWith(BlockReading other) {
        for (int i = 0; i < properties.length; i++) {
            if (i == other.properties.length
                    || !properties[i].slot.name().equals(other.properties[i].slot.name())
                    || !properties[i].value.equals(other.properties[i].value)) {
                return cutAt(i);
            }
        }
        FieldValue[] agreed = null;
        for (int i = 0; i < fields.length; i++) {
            if (fields[i].field != null && (i >= other.fields.length || !areAlike(fields[i], other.fields[i]))) {
                agreed = agreed == null ? fields.clone() : agreed;
                agreed[i] = fields[i].anonymous();
            }
        }
        return agreed == null ? this : new BlockReading(codec, payload, properties, agreed, knownBits, stop, inferred);
    }

    private static boolean areAlike(FieldValue one, FieldValue other) {
        return one.field != null
                && other.field != null
                && one.field.name().equals(other.field.name())
                && Objects.equals(one.value, other.value);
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
        for (Property property : properties) {
            if (property.value instanceof Value.Move move) {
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
                Stream.of(fields)
                        .map(sent ->
                                new BlockContent.Sent(requireNonNull(sent.field).name(), requireNonNull(sent.value)))
                        .toList());
    }
}
