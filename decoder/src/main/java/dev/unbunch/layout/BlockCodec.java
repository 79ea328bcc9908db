package dev.unbunch.layout;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.bits.WireFault;
import dev.unbunch.codec.Codec;
import dev.unbunch.codec.Encoding;
import dev.unbunch.codec.FastArrayCodec;
import dev.unbunch.codec.HandleStream;
import dev.unbunch.codec.NativeSerializers;
import dev.unbunch.codec.Slot;
import dev.unbunch.codec.TagForm;
import dev.unbunch.schema.Movement;
import dev.unbunch.schema.Schema;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads and writes the payload of one class's content blocks, as they are on the wire. */
public record BlockCodec(ClassLayout layout, Encoding encoding) {
    public BlockCodec moving(Movement.Precision precision) {
        return new BlockCodec(layout, encoding.moving(precision));
    }

    public BlockCodec with(TagForm tags) {
        return tags.equals(encoding.tags()) ? this : new BlockCodec(layout, encoding.with(tags));
    }

    /**
     * Reads a block's payload whole.
     *
     * @throws WireException unless it, and each field in it, ends exactly
     */
    public BlockContent read(ContentBlock block) {
        BlockReading reading = scan(block);
        if (!reading.exact()) {
            throw new WireException(
                    reading.knownBits(), "the block holds a property or field that is not in " + layout.name());
        }
        return reading.content(block.hasProperties(), false);
    }

    /**
     * Reads a block's payload up to the first thing that the layout does not know.
     *
     * @throws WireException if the payload contradicts the layout
     */
    public BlockReading scan(ContentBlock block) {
        if (layout.conflict() != null) {
            throw new WireException(0, layout.conflict());
        }
        Bits payload = block.payload();
        BlockReading properties = block.hasProperties() && !payload.isEmpty()
                ? scanProperties(payload)
                : BlockReading.upTo(this, payload, BlockReading.NO_PROPERTIES, 0, null);
        return properties.stop() == null && layout.counted() ? scanFields(properties) : properties;
    }

    private BlockReading scanFields(BlockReading before) {
        BitReader in = new BitReader(before.payload());
        in.bits("properties", before.knownBits());
        List<BlockReading.FieldValue> fields = new ArrayList<>();

        while (in.hasRemaining()) {
            int start = in.position();
            int index = in.bounded("field index", indexBound());
            if (!layout.partial() && !layout.doubtful() && !layout.fields().containsKey(index)) {
                throw in.error("field " + index + " is no RPC or fast array of " + layout.name());
            }
            Bits payload = in.bits("field", in.packed("field length"));
            try {
                fields.add(readField(index, payload, in.position() - payload.length() - start));
            } catch (WireException e) {
                throw new WireException(in.position() - payload.length() + e.bitOffset(), e.reason());
            }
        }
        return new BlockReading(
                this,
                before.payload(),
                before.properties(),
                fields.toArray(BlockReading.NO_FIELDS),
                in.position(),
                null,
                false);
    }

    private int indexBound() {
        return Math.max(2, layout.fieldCount() + 1);
    }

    private BlockReading scanProperties(Bits payload) {
        BitReader in = new BitReader(payload);
        if (in.bit("debug checksums")) {
            throw in.error("properties with debug checksums are not supported");
        }
        List<Slot> handles = layout.handles();
        int known = handles.size();
        BlockReading.Property[] found = BlockReading.NO_PROPERTIES;
        int count = 0;
        for (int last = 0; ; ) {
            int start = in.position();
            int handle = in.packed("handle");
            if (handle == 0) {
                return upTo(payload, found, count, in.position(), null);
            } else if (handle <= last || handle > (layout.partial() ? Schema.MAX_HANDLE : known)) {
                throw misplaced(handle, start, count == 0 ? null : found[count - 1]);
            }
            Slot slot = handle > known ? null : handles.get(handle - 1);
            if (slot == null || slot.codec() == null) {
                return upTo(payload, found, count, start, new BlockReading.Stop(handle, false));
            }
            int from = in.position();
            Value value;
            try {
                value = slot.read(in, encoding);
            } catch (WireException e) {
                if (!e.fault().isIgnorance()
                        && !NativeSerializers.mayVary(slot.member().type())) {
                    throw e;
                }
                return upTo(
                        payload, found, count, start, new BlockReading.Stop(handle, e.fault() == WireFault.TAG_WIDTH));
            }
            found = count < found.length ? found : copy(found, count, 2 * count + 2);
            found[count++] = new BlockReading.Property(handle, slot, value, payload.slice(from, in.position() - from));
            last = handle;
        }
    }

    private BlockReading upTo(
            Bits payload, BlockReading.Property[] found, int count, int knownBits, BlockReading.@Nullable Stop stop) {
        return BlockReading.upTo(
                this, payload, count == found.length ? found : copy(found, count, count), knownBits, stop);
    }

    /** {@code Arrays.copyOf} makes its array by reflection until the optimising compiler has got to it. */
    private static BlockReading.Property[] copy(BlockReading.Property[] found, int count, int room) {
        BlockReading.Property[] copy = new BlockReading.Property[room];
        System.arraycopy(found, 0, copy, 0, count);
        return copy;
    }

    private WireException misplaced(int handle, int at, BlockReading.@Nullable Property before) {
        return new WireException(
                at,
                "property handle " + handle
                        + (before != null && handle <= before.handle()
                                ? " is out of order"
                                : " is not in " + layout.name())
                        + (before == null
                                ? ""
                                : "; the property before it is " + before.slot().name()));
    }

    /**
     * Reads a field that has been framed.
     *
     * @throws WireException if its definition is known, does not end exactly with it, and is none that a game can change
     */
    public BlockReading.FieldValue readField(int index, Bits payload, int headerBits) {
        Field field = layout.fields().get(index);
        Codec codec = field == null ? null : field.codec();
        if (field == null || codec == null) {
            return new BlockReading.FieldValue(index, field, null, payload, headerBits, false);
        }
        try {
            return new BlockReading.FieldValue(
                    index, field, readInEitherForm(codec, field.name(), payload), payload, headerBits, false);
        } catch (WireException e) {
            if (!e.fault().isIgnorance() && !field.mayVary()) {
                throw e;
            }
            return new BlockReading.FieldValue(
                    index, field, null, payload, headerBits, e.fault() == WireFault.TAG_WIDTH);
        }
    }

    /** Nothing says whether a fast array has opted out of sending members by handle, so both forms are tried. */
    private Value readInEitherForm(Codec codec, String name, Bits payload) {
        try {
            return readExactly(codec, name, payload);
        } catch (WireException asUsual) {
            if (!(codec instanceof FastArrayCodec array) || asUsual.fault() == WireFault.TAG_WIDTH) {
                throw asUsual;
            }
            try {
                return readExactly(new FastArrayCodec(array.item(), true), name, payload);
            } catch (WireException optedOut) {
                throw optedOut.fault() == WireFault.TAG_WIDTH ? optedOut : asUsual;
            }
        }
    }

    private Value readExactly(Codec codec, String name, Bits payload) {
        BitReader in = new BitReader(payload);
        Value value = codec.read(in, name, encoding);
        if (in.hasRemaining()) {
            throw in.error(in.remaining() + " bits are left after " + name);
        }
        return value;
    }

    public Bits write(BlockContent content) {
        BitWriter out = new BitWriter();
        Struct properties = content.properties();
        if (properties != null) {
            HandleStream.write(out.bit(false), Map.of(0, properties), layout.handles(), encoding);
        }
        for (BlockContent.Sent sent : content.fields()) {
            int index = layout.fieldIndex(sent.name());
            BitWriter payload = new BitWriter();
            requireNonNull(requireNonNull(layout.fields().get(index), sent.name())
                            .codec())
                    .write(payload, sent.value(), encoding);
            out.bounded(index, indexBound()).packed(payload.length()).bits(payload.toBits());
        }
        return out.toBits();
    }
}
