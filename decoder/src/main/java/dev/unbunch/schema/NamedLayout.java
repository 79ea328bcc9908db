package dev.unbunch.schema;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import dev.unbunch.replay.FieldExports;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * A fully known class in the form of the engine's recordings, where every value has a size and every handle an export.
 * Its net cache numbers the fields as the wire does.
 */
public final class NamedLayout {
    private static final String PACKAGE = "/Script/Recorded.";

    /** What one wire handle became. {@code inner} is a slot for each handle of an array's element or a fast array's item. */
    private record Slot(int handle, ValueType type, List<Slot> inner) {}

    private final ClassLayout layout;
    private final Profile profile;
    private final List<FieldExports.Group> groups = new ArrayList<>();
    private final List<Slot> properties;
    private final Map<Integer, List<Slot>> fields = new HashMap<>();

    /** {@code name} is that under which a reader will look for the class. */
    public NamedLayout(String name, ClassLayout layout) {
        this.layout = layout;
        profile = layout.profile();
        properties = group(PACKAGE + name, layout.properties());
        NavigableMap<Integer, FieldExports.Field> cache = new TreeMap<>();
        layout.fields().forEach((index, definition) -> {
            if (definition instanceof Rpc rpc) {
                cache.put(index, new FieldExports.Field(index, rpc.name(), FunctionFlags.checksum(rpc), ""));
                fields.put(index, group(PACKAGE + name + ":" + rpc.name(), rpc.parameters()));
            } else {
                Member property = (Member) definition;
                String type = TypeNames.of(property.type());
                cache.put(
                        index,
                        new FieldExports.Field(
                                index, property.name(), ExportChecksum.text(0, property.name() + type + "1"), type));
                fields.put(
                        index, List.of(new Slot(index, property.type(), items((ValueType.FastArray) property.type()))));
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

    private List<Slot> group(String path, List<Member> members) {
        NavigableMap<Integer, FieldExports.Field> exports = new TreeMap<>();
        int[] next = {0};
        List<Slot> slots = new ArrayList<>();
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

    private List<Slot> items(ValueType.FastArray array) {
        return group(PACKAGE + array.item().name().substring(1), array.item().members());
    }

    private void place(
            String name,
            ValueType type,
            int seed,
            int index,
            int[] next,
            Map<Integer, FieldExports.Field> exports,
            List<Slot> slots) {
        String typeName = type instanceof ValueType.ArrayType
                ? TypeRecovery.ARRAY
                : type instanceof ValueType.EnumType ? "TEnumAsByte<" + TypeNames.of(type) + ">" : TypeNames.of(type);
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
        Slot slot =
                new Slot(next[0]++, type, type instanceof ValueType.FastArray array ? items(array) : new ArrayList<>());
        exports.put(slot.handle, new FieldExports.Field(slot.handle, name, checksum, typeName));
        slots.add(slot);
        if (type instanceof ValueType.ArrayType array) {
            place(name, array.element(), checksum, 0, next, exports, slot.inner);
            next[0]++;
        }
    }

    public Bits write(ClassLayout.Content content) {
        BitWriter out = new BitWriter();
        if (content.properties() != null) {
            writeList(out.bit(false), content.properties(), properties, 0);
        }
        for (ClassLayout.Field field : content.fields()) {
            int index = layout.fieldIndex(field.name());
            List<Slot> slots = requireNonNull(fields.get(index));
            Rpc rpc = layout.rpc(field.name());
            BitWriter payload = new BitWriter();
            if (rpc == null) {
                writeValue(payload, field.values().get(0), slots.get(0));
            } else if (!slots.isEmpty()) {
                NavigableMap<Integer, Object> arguments = new TreeMap<>();
                HandleStream.spread(rpc.parameters(), field.values(), arguments);
                writeList(payload.bit(false), arguments, slots, 0);
            }
            out.bounded(index, Math.max(2, layout.fieldCount()))
                    .packed(payload.length())
                    .bits(payload.toBits());
        }
        return out.toBits();
    }

    /** {@code values} are by wire handle, counted on from {@code base}. */
    private void writeList(BitWriter out, Map<Integer, Object> values, List<Slot> slots, int base) {
        values.forEach((handle, value) -> {
            Slot slot = slots.get(handle - base - 1);
            BitWriter bits = new BitWriter();
            writeValue(bits, value, slot);
            out.packed(slot.handle + 1L).packed(bits.length()).bits(bits.toBits());
        });
        out.packed(0);
    }

    private void writeValue(BitWriter out, Object value, Slot slot) {
        if (value instanceof Bits verbatim) {
            out.bits(verbatim);
        } else if (value instanceof ArrayUpdate array) {
            int width = slot.inner.size();
            out.packed(array.length());
            array.changes().keySet().stream()
                    .map(handle -> (handle - 1) / width)
                    .distinct()
                    .forEach(index -> writeList(
                            out.packed(index + 1L),
                            array.changes().subMap(index * width + 1, (index + 1) * width + 1),
                            slot.inner,
                            index * width));
            out.packed(0);
        } else if (value instanceof FastArrayDelta delta) {
            delta.writeHeader(out, profile);
            delta.changed()
                    .forEach((id, members) -> writeList(
                            out.int32(id).uint(0, profile.has(Gate.FAST_ARRAY_DELTA_BIT) ? 0 : 1),
                            members,
                            slot.inner,
                            0));
        } else {
            slot.type.write(out, value, profile);
        }
    }

    /**
     * Reads what {@link #write} wrote. A property that is no array stays as its bits.
     *
     * @throws WireException if the block was written for another layout
     */
    public ClassLayout.Content read(ContentBlock block) {
        BitReader in = new BitReader(block.payload());
        NavigableMap<Integer, Object> values = null;
        if (block.hasProperties()) {
            values = valuesOf(NamedForm.readProperties(in), properties, 0, true);
        }
        List<ClassLayout.Field> found = new ArrayList<>();
        while (in.hasRemaining()) {
            NamedForm.Entry field = NamedForm.readField(in, layout.fieldCount());
            int index = field.handle();
            BitReader payload = new BitReader(field.bits());
            Object definition = layout.fields().get(index);
            List<Slot> slots = fields.getOrDefault(index, List.of());
            if (definition instanceof Rpc rpc) {
                NavigableMap<Integer, Object> arguments = slots.isEmpty() || payload.bit("checksum mode")
                        ? new TreeMap<>()
                        : valuesOf(NamedForm.readList(payload), slots, 0, false);
                found.add(new ClassLayout.Field(
                        rpc.name(), HandleStream.gather(rpc.parameters(), arguments, new int[] {0})));
            } else if (definition instanceof Member property) {
                found.add(new ClassLayout.Field(property.name(), List.of(readValue(payload, slots.get(0), false))));
            } else {
                throw in.error("field " + index + " is not in " + layout.name());
            }
        }
        return new ClassLayout.Content(values, found);
    }

    private NavigableMap<Integer, Object> valuesOf(
            List<NamedForm.Entry> entries, List<Slot> slots, int base, boolean verbatim) {
        NavigableMap<Integer, Object> values = new TreeMap<>();
        for (NamedForm.Entry entry : entries) {
            int place = IntStream.range(0, slots.size())
                    .filter(i -> slots.get(i).handle == entry.handle())
                    .findFirst()
                    .orElseThrow(
                            () -> new WireException(0, "handle " + entry.handle() + " is not in " + layout.name()));
            values.put(base + place + 1, readValue(new BitReader(entry.bits()), slots.get(place), verbatim));
        }
        return values;
    }

    private Object readValue(BitReader in, Slot slot, boolean verbatim) {
        if (slot.type instanceof ValueType.ArrayType) {
            NamedForm.Elements elements = NamedForm.readArray(in);
            ArrayUpdate array = new ArrayUpdate(elements.length(), new TreeMap<>());
            elements.changed().forEach((index, entries) -> {
                if (index >= array.length() || array.length() > 0xFFFF) {
                    throw in.error("element " + index + " is not in an array of " + array.length());
                }
                array.changes().putAll(valuesOf(entries, slot.inner, index * slot.inner.size(), verbatim));
            });
            return array;
        } else if (slot.type instanceof ValueType.FastArray) {
            FastArrayDelta.Header header = FastArrayDelta.Header.read(in, profile);
            Map<Integer, NavigableMap<Integer, Object>> changed = new LinkedHashMap<>();
            NamedForm.readItems(in, header, !profile.has(Gate.FAST_ARRAY_DELTA_BIT))
                    .forEach((id, entries) -> changed.put(id, valuesOf(entries, slot.inner, 0, false)));
            return new FastArrayDelta(header.arrayKey(), header.baseKey(), header.deleted(), changed);
        }
        return verbatim ? in.rest() : slot.type.read(in, "value", profile);
    }
}
