package dev.unbunch.recorded;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.codec.Codec;
import dev.unbunch.codec.Encoding;
import dev.unbunch.codec.FastArrayCodec;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import dev.unbunch.value.ArrayUpdate;
import dev.unbunch.value.FastArrayUpdate;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** The framing of values in the engine's recordings, where each has a handle and a size. It needs no types. */
public final class NamedForm {
    /** A handle and the bits of its value. */
    public record Entry(int handle, Bits bits) {}

    /** Says what the value under a handle is. Whoever reads a list knows that: by a layout, or by the exports. */
    interface Members {
        Struct.Part read(Entry entry);
    }

    private NamedForm() {}

    /** Reads the properties at the start of a block. */
    public static List<Entry> readProperties(BitReader in) {
        in.bit("checksum mode");
        return readList(in);
    }

    /** Reads one of the RPCs and custom-delta properties that fill the rest of a block. */
    public static Entry readField(BitReader in, int fieldCount) {
        return new Entry(
                in.bounded("field handle", Math.max(2, fieldCount)), in.bits("field", in.packed("field size")));
    }

    static List<Entry> readList(BitReader in) {
        List<Entry> entries = new ArrayList<>(4);
        for (int handle = in.packed("handle + 1") - 1; handle >= 0; handle = in.packed("handle + 1") - 1) {
            entries.add(new Entry(handle, in.bits("value", in.packed("size"))));
        }
        return entries;
    }

    static Struct members(List<Entry> entries, Members members) {
        List<Struct.Part> parts = new ArrayList<>(entries.size());
        for (int i = 0; i < entries.size(); i++) {
            parts.add(members.read(entries.get(i)));
        }
        return new Struct(parts);
    }

    /** {@code entries} turns each part into its recorded handle and bits. */
    static void writeList(BitWriter out, Struct members, Function<Struct.Part, Entry> entries) {
        for (Struct.Part part : members.parts()) {
            Entry entry = entries.apply(part);
            out.packed(entry.handle + 1L).packed(entry.bits.length()).bits(entry.bits);
        }
        out.packed(0);
    }

    static ArrayUpdate readArray(Bits bits, Members element) {
        BitReader in = new BitReader(bits);
        ArrayUpdate array = new ArrayUpdate(in.packed("array length"), new TreeMap<>());
        for (int index = in.packed("index + 1") - 1; index >= 0; index = in.packed("index + 1") - 1) {
            array.changed().put(index, members(readList(in), element));
        }
        if (in.remaining() == Byte.SIZE) {
            in.packed("second terminator");
        }
        return exactly(in, array);
    }

    static void writeArray(BitWriter out, ArrayUpdate array, Function<Struct.Part, Entry> element) {
        out.packed(array.length());
        array.changed().forEach((index, members) -> writeList(out.packed(index + 1L), members, element));
        out.packed(0);
    }

    /**
     * A fast array whose items' members are still bits.
     *
     * @param wholeItems whether each item is a property list of its own struct. Otherwise the items' members have
     *     handles of the class that holds the array.
     */
    record FastArray(FastArrayUpdate update, boolean wholeItems) {
        static List<Entry> entries(Struct item) {
            List<Entry> entries = new ArrayList<>(item.parts().size());
            for (Struct.Part part : item.parts()) {
                entries.add(new Entry(part.handle(), ((Value.Raw) part.value()).bits()));
            }
            return entries;
        }

        FastArrayUpdate read(Members item) {
            Map<Integer, Struct> changed = new LinkedHashMap<>();
            update.changed().forEach((id, members) -> changed.put(id, members(entries(members), item)));
            return new FastArrayUpdate(update.arrayKey(), update.baseKey(), update.deleted(), changed);
        }
    }

    static FastArray readFastArray(Bits bits, Profile profile) {
        return readFastArray(bits, profile, handle -> true);
    }

    /**
     * Whole items start with the checksum-mode bit, and nothing else says which form an array has. They can frame in the
     * other form by chance, so that one needs handles which the array's class has exported.
     */
    static FastArray readFastArray(Bits bits, Profile profile, IntPredicate isExported) {
        if (!profile.has(Gate.FAST_ARRAY_DELTA_BIT)) {
            return readItems(bits, profile, true);
        }
        try {
            FastArray array = readItems(bits, profile, false);
            for (Struct item : array.update.changed().values()) {
                for (Struct.Part part : item.parts()) {
                    if (!isExported.test(part.handle())) {
                        return readItems(bits, profile, true);
                    }
                }
            }
            return array;
        } catch (WireException e) {
            return readItems(bits, profile, true);
        }
    }

    private static FastArray readItems(Bits bits, Profile profile, boolean wholeItems) {
        BitReader in = new BitReader(bits);
        Members raw = entry -> new Struct.Part(entry.handle, "", new Value.Raw(entry.bits));
        FastArrayUpdate update = FastArrayCodec.read(
                in, profile, perMember -> members(wholeItems ? readProperties(in) : readList(in), raw));
        return new FastArray(exactly(in, update), wholeItems);
    }

    /** The bits that a list spends on an entry's handle and size. */
    public static int headerBits(int handle, int size) {
        return BitWriter.packedWidth(handle + 1L) + BitWriter.packedWidth(size);
    }

    /** How many of a value's bits belong to members that were not read, with the handles and sizes of those. */
    public static int unreadBits(Value value) {
        if (value instanceof Struct struct) {
            return unreadBitsOf(struct);
        } else if (value instanceof ArrayUpdate array) {
            return unreadBitsOf(array.changed().values());
        }
        return value instanceof FastArrayUpdate array
                ? unreadBitsOf(array.changed().values())
                : 0;
    }

    private static int unreadBitsOf(Collection<Struct> elements) {
        int bits = 0;
        for (Struct members : elements) {
            bits += unreadBitsOf(members);
        }
        return bits;
    }

    private static int unreadBitsOf(Struct members) {
        int bits = 0;
        for (int i = 0; i < members.parts().size(); i++) {
            Struct.Part part = members.parts().get(i);
            bits += part.value() instanceof Value.Raw raw
                    ? headerBits(part.handle(), raw.bits().length())
                            + raw.bits().length()
                    : unreadBits(part.value());
        }
        return bits;
    }

    static void writeFastArray(
            BitWriter out, FastArrayUpdate update, Profile profile, Function<Struct.Part, Entry> item) {
        FastArrayCodec.write(
                out,
                update,
                profile,
                members -> writeList(out.uint(0, profile.has(Gate.FAST_ARRAY_DELTA_BIT) ? 0 : 1), members, item));
    }

    /** A call's parameters. The engine leaves out those that are zero. */
    static List<Entry> readParameters(Bits payload) {
        BitReader in = new BitReader(payload);
        return exactly(in, payload.isEmpty() || in.bit("checksum mode") ? List.of() : readList(in));
    }

    static Value readValue(Bits bits, Codec codec, Encoding encoding) {
        BitReader in = new BitReader(bits);
        return exactly(in, codec.read(in, "value", encoding));
    }

    private static <T> T exactly(BitReader in, T value) {
        if (in.hasRemaining()) {
            throw in.error(in.remaining() + " bits are left after the value");
        }
        return value;
    }
}
