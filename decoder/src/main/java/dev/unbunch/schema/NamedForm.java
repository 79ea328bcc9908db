package dev.unbunch.schema;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The framing of values in the engine's recordings, where each has a handle and a size. It needs no types. */
public final class NamedForm {
    /** A handle and the bits of its value. */
    public record Entry(int handle, Bits bits) {}

    /** The changed elements of an array, by index. */
    record Elements(int length, NavigableMap<Integer, List<Entry>> changed) {}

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

    static Elements readArray(BitReader in) {
        Elements array = new Elements(in.packed("array length"), new TreeMap<>());
        for (int index = in.packed("index + 1") - 1; index >= 0; index = in.packed("index + 1") - 1) {
            array.changed.put(index, readList(in));
        }
        if (in.remaining() == Byte.SIZE) {
            in.packed("second terminator");
        }
        return array;
    }

    /** Reads the changed items of a fast array, by id. With {@code modeBit}, each starts with the checksum-mode bit. */
    static Map<Integer, List<Entry>> readItems(BitReader in, FastArrayDelta.Header header, boolean modeBit) {
        Map<Integer, List<Entry>> items = new LinkedHashMap<>();
        for (int i = 0; i < header.changedCount(); i++) {
            int id = in.int32("changed id");
            items.put(id, modeBit ? readProperties(in) : readList(in));
        }
        return items;
    }
}
