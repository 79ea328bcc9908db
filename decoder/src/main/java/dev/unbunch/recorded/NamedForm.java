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
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;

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
        List<Entry> entries = new ArrayList<>();
        for (int handle = in.packed("handle + 1") - 1; handle >= 0; handle = in.packed("handle + 1") - 1) {
            entries.add(new Entry(handle, in.bits("value", in.packed("size"))));
        }
        return entries;
    }

    static Struct members(List<Entry> entries, Members members) {
        return new Struct(entries.stream().map(members::read).toList());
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

    /** Some fast arrays start each item with the checksum-mode bit, and nothing says which. */
    static FastArrayUpdate readFastArray(Bits bits, Profile profile, Members item) {
        try {
            return readFastArray(bits, profile, item, !profile.has(Gate.FAST_ARRAY_DELTA_BIT));
        } catch (WireException e) {
            return readFastArray(bits, profile, item, true);
        }
    }

    private static FastArrayUpdate readFastArray(Bits bits, Profile profile, Members item, boolean modeBit) {
        BitReader in = new BitReader(bits);
        return exactly(
                in,
                FastArrayCodec.read(
                        in, profile, perMember -> members(modeBit ? readProperties(in) : readList(in), item)));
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
