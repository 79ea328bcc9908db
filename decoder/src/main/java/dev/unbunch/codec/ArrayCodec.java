package dev.unbunch.codec;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.List;

/** A dynamic array as a parameter: its length and every element. */
record ArrayCodec(Codec element) implements Codec {
    @Override
    public Value read(BitReader in, String field, Encoding encoding) {
        int count = in.checkCount(field, in.uint(field, 16), 1);
        List<Value> elements = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            elements.add(element.read(in, field, encoding));
        }
        return new Value.Array(elements);
    }

    @Override
    public void write(BitWriter out, Value value, Encoding encoding) {
        List<Value> elements = ((Value.Array) value).elements();
        out.uint(elements.size(), 16);
        elements.forEach(item -> element.write(out, item, encoding));
    }

    @Override
    public Value zero() {
        return new Value.Array(List.of());
    }
}
