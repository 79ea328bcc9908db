package dev.unbunch.codec;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * A whole array: its length and every element.
 *
 * @param length reads and writes the number of elements
 */
record ArrayCodec(Codec length, Codec element) implements Codec {
    /** Behind a length of that many bits. A dynamic array's has 16. */
    static Codec counted(int width, Codec element) {
        return new ArrayCodec(Scalars.integer(width, false), element);
    }

    /** Of a length that was sent earlier. */
    static Codec of(int count, Codec element) {
        return new ArrayCodec(Scalars.constant(new Value.Int(count)), element);
    }

    @Override
    public Value read(BitReader in, String field, Encoding encoding) {
        int count = in.checkCount(field, ((Value.Int) length.read(in, field, encoding)).value(), 1);
        List<Value> elements = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            elements.add(element.read(in, field, encoding));
        }
        return new Value.Array(elements);
    }

    @Override
    public void write(BitWriter out, Value value, Encoding encoding) {
        List<Value> elements = ((Value.Array) value).elements();
        length.write(out, new Value.Int(elements.size()), encoding);
        elements.forEach(item -> element.write(out, item, encoding));
    }

    @Override
    public Value zero() {
        return new Value.Array(List.of());
    }
}
