package dev.unbunch.codec;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.value.ArrayUpdate;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A dynamic array as a property: its new length, and what changed in its elements. */
record ArrayUpdateCodec(List<Slot> element) implements Codec {
    @Override
    public Value read(BitReader in, String field, Encoding encoding) {
        int length = in.uint("array length", 16);
        return new ArrayUpdate(length, HandleStream.read(in, element, length, encoding));
    }

    @Override
    public void write(BitWriter out, Value value, Encoding encoding) {
        ArrayUpdate update = (ArrayUpdate) value;
        HandleStream.write(out.uint(update.length(), 16), update.changed(), element, encoding);
    }

    ArrayUpdate readWhole(BitReader in, Encoding encoding) {
        int length = in.checkCount("array length", in.uint("array length", 16), 1);
        NavigableMap<Integer, Struct> elements = new TreeMap<>();
        for (int index = 0; index < length; index++) {
            elements.put(index, HandleStream.readWhole(in, element, encoding));
        }
        return new ArrayUpdate(length, elements);
    }

    void writeWhole(BitWriter out, ArrayUpdate array, Encoding encoding) {
        out.uint(array.length(), 16);
        array.changed().values().forEach(members -> HandleStream.writeWhole(out, members, element, encoding));
    }

    @Override
    public Value zero() {
        return new ArrayUpdate(0, Collections.emptyNavigableMap());
    }
}
