package dev.unbunch.recorded;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.codec.Codec;
import dev.unbunch.codec.Codecs;
import dev.unbunch.codec.Encoding;
import dev.unbunch.layout.BlockCodec;
import dev.unbunch.layout.BlockContent;
import dev.unbunch.layout.ClassLayout;
import dev.unbunch.layout.Field;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import dev.unbunch.replay.FieldExports;
import dev.unbunch.schema.Member;
import dev.unbunch.schema.Rpc;
import dev.unbunch.schema.TypeNames;
import dev.unbunch.schema.ValueType;
import dev.unbunch.value.ArrayUpdate;
import dev.unbunch.value.FastArrayUpdate;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A fully known class in the form of the engine's recordings, where every value has a size and every handle an export.
 * Its net cache numbers the fields as the wire does.
 */
public final class NamedLayout {
    private static final String PACKAGE = "/Script/Recorded.";

    /** What one wire handle became. {@code inner} has one for each handle of an array's element or a fast array's item. */
    private record Export(
            int handle, ValueType type, @Nullable Codec codec, List<Export> inner) {}

    private final ClassLayout layout;
    private final Encoding encoding;
    private final Profile profile;
    private final List<FieldExports.Group> groups = new ArrayList<>();
    private final List<Export> properties;
    private final Map<Integer, List<Export>> fields = new HashMap<>();

    /** {@code name} is that under which a reader will look for the class. */
    public NamedLayout(String name, BlockCodec wire) {
        layout = wire.layout();
        encoding = wire.encoding();
        profile = encoding.profile();
        properties = group(PACKAGE + name, layout.properties());
        NavigableMap<Integer, FieldExports.Field> cache = new TreeMap<>();
        layout.fields().forEach((index, definition) -> {
            if (definition instanceof Field.Call call) {
                Rpc rpc = call.rpc();
                cache.put(index, new FieldExports.Field(index, rpc.name(), FunctionFlags.checksum(rpc), ""));
                fields.put(index, group(PACKAGE + name + ":" + rpc.name(), rpc.parameters()));
            } else {
                Member property = ((Field.Delta) definition).slot().member();
                String type = TypeNames.of(property.type());
                cache.put(
                        index,
                        new FieldExports.Field(
                                index, property.name(), ExportChecksum.text(0, property.name() + type + "1"), type));
                fields.put(index, List.of(new Export(index, property.type(), null, items((ValueType.FastArray)
                        property.type()))));
            }
        });
        groups.add(new FieldExports.Group(
                (profile.has(Gate.NET_CACHE_PATHS) ? PACKAGE : "") + name + FieldExports.NET_CACHE,
                layout.fieldCount(),
                cache));
    }

    /** The exports that a recording needs for this class. */
    public List<FieldExports.Group> groups() {
        return groups;
    }

    private List<Export> group(String path, List<Member> members) {
        NavigableMap<Integer, FieldExports.Field> exports = new TreeMap<>();
        int[] next = {0};
        List<Export> slots = new ArrayList<>();
        for (Member member : members) {
            if (!(member.type() instanceof ValueType.FastArray)
                    || path.contains(":")
                    || profile.has(Gate.FAST_ARRAY_DELTA_BIT)) {
                place(member.name(), member.type(), 0, 0, next, exports, slots);
            }
        }
        // The engine's list ends in an entry that stands for no property, as each array's does.
        groups.add(new FieldExports.Group(path, next[0] + 1, exports));
        return slots;
    }

    private List<Export> items(ValueType.FastArray array) {
        return group(PACKAGE + array.item().name().substring(1), array.item().members());
    }

    private void place(
            String name,
            ValueType type,
            int seed,
            int index,
            int[] next,
            Map<Integer, FieldExports.Field> exports,
            List<Export> slots) {
        String typeName = type instanceof ValueType.ArrayType
                ? TypeRecovery.ARRAY
                : type instanceof ValueType.EnumType
                        ? TypeNames.ENUM_AS_BYTE + "<" + TypeNames.of(type) + ">"
                        : TypeNames.of(type);
        int checksum = ExportChecksum.property(seed, name, typeName, index);
        if (type instanceof ValueType.Struct struct) {
            for (int i = 0; i < struct.members().size(); i++) {
                Member member = struct.members().get(i);
                boolean fixed = struct.isFixedArray();
                place(
                        fixed ? name : member.name(),
                        member.type(),
                        fixed ? seed : checksum,
                        fixed ? i : 0,
                        next,
                        exports,
                        slots);
            }
            return;
        }
        if (type instanceof ValueType.EnumType enumeration
                && profile.networkVersion() >= TypeRecovery.ENUM_WIDTH_IN_CHECKSUM) {
            checksum = ExportChecksum.withWidth(checksum, enumeration.width());
        }
        Export slot = new Export(
                next[0]++,
                type,
                Codecs.of(type, profile),
                type instanceof ValueType.FastArray array ? items(array) : new ArrayList<>());
        exports.put(slot.handle, new FieldExports.Field(slot.handle, name, checksum, typeName));
        slots.add(slot);
        if (type instanceof ValueType.ArrayType array) {
            place(name, array.element(), checksum, 0, next, exports, slot.inner);
            next[0]++;
        }
    }

    public Bits write(BlockContent content) {
        BitWriter out = new BitWriter();
        Struct changed = content.properties();
        if (changed != null) {
            NamedForm.writeList(out.bit(false), changed, writer(properties));
        }
        for (BlockContent.Sent field : content.fields()) {
            int index = layout.fieldIndex(field.name());
            List<Export> slots = requireNonNull(fields.get(index));
            Rpc rpc = layout.rpc(field.name());
            BitWriter payload = new BitWriter();
            if (rpc == null) {
                writeValue(payload, field.value(), slots.get(0));
            } else if (!slots.isEmpty()) {
                NamedForm.writeList(
                        payload.bit(false),
                        FlatArguments.spread(rpc.parameters(), (Struct) field.value()),
                        writer(slots));
            }
            out.bounded(index, Math.max(2, layout.fieldCount()))
                    .packed(payload.length())
                    .bits(payload.toBits());
        }
        return out.toBits();
    }

    private Function<Struct.Part, NamedForm.Entry> writer(List<Export> slots) {
        return part -> {
            Export slot = slots.get(part.handle() - 1);
            BitWriter bits = new BitWriter();
            writeValue(bits, part.value(), slot);
            return new NamedForm.Entry(slot.handle, bits.toBits());
        };
    }

    private void writeValue(BitWriter out, Value value, Export slot) {
        if (value instanceof Value.Raw raw) {
            out.bits(raw.bits());
        } else if (value instanceof ArrayUpdate array) {
            NamedForm.writeArray(out, array, writer(slot.inner));
        } else if (value instanceof FastArrayUpdate update) {
            NamedForm.writeFastArray(out, update, profile, writer(slot.inner));
        } else {
            requireNonNull(slot.codec).write(out, value, encoding);
        }
    }

    /**
     * Reads what {@link #write} wrote. A property that is no array stays as its bits.
     *
     * @throws WireException if the block was written for another layout
     */
    public BlockContent read(ContentBlock block) {
        BitReader in = new BitReader(block.payload());
        Struct changed = block.hasProperties()
                ? NamedForm.members(NamedForm.readProperties(in), reader(properties, true))
                : null;
        List<BlockContent.Sent> sent = new ArrayList<>();
        while (in.hasRemaining()) {
            NamedForm.Entry entry = NamedForm.readField(in, layout.fieldCount());
            Field field = layout.fields().get(entry.handle());
            List<Export> slots = fields.get(entry.handle());
            if (field == null || slots == null) {
                throw in.error("field " + entry.handle() + " is not in " + layout.name());
            }
            Value value = field instanceof Field.Call call
                    ? FlatArguments.gather(
                            call.rpc().parameters(),
                            NamedForm.members(NamedForm.readParameters(entry.bits()), reader(slots, false)),
                            profile)
                    : readValue(entry.bits(), slots.get(0), false);
            sent.add(new BlockContent.Sent(field.name(), value));
        }
        return new BlockContent(changed, sent);
    }

    private NamedForm.Members reader(List<Export> slots, boolean verbatim) {
        return entry -> {
            for (int place = 0; place < slots.size(); place++) {
                if (slots.get(place).handle == entry.handle()) {
                    return new Struct.Part(place + 1, "", readValue(entry.bits(), slots.get(place), verbatim));
                }
            }
            throw new WireException(0, "handle " + entry.handle() + " is not in " + layout.name());
        };
    }

    private Value readValue(Bits bits, Export slot, boolean verbatim) {
        if (slot.type instanceof ValueType.ArrayType) {
            ArrayUpdate array = NamedForm.readArray(bits, reader(slot.inner, verbatim));
            if (array.length() > 0xFFFF || array.changed().ceilingKey(array.length()) != null) {
                throw new WireException(
                        0, "an array of " + array.length() + " is too long, or has an element beyond its end");
            }
            return array;
        } else if (slot.type instanceof ValueType.FastArray) {
            return NamedForm.readFastArray(bits, profile).read(reader(slot.inner, false));
        }
        return verbatim ? new Value.Raw(bits) : NamedForm.readValue(bits, requireNonNull(slot.codec), encoding);
    }
}
