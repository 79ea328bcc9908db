package dev.unbunch.codec;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.value.Value;

/** The codec of a type whose values are one kind of {@link Value}, made from a reader and a writer. */
record Leaf<V extends Value>(Class<V> kind, V zero, Reader<V> reader, Writer<V> writer) implements Codec {
    interface Reader<V> {
        V read(BitReader in, String field, Encoding encoding);
    }

    interface Writer<V> {
        void write(BitWriter out, V value, Encoding encoding);
    }

    @Override
    public Value read(BitReader in, String field, Encoding encoding) {
        return reader.read(in, field, encoding);
    }

    @Override
    public void write(BitWriter out, Value value, Encoding encoding) {
        writer.write(out, kind.cast(value), encoding);
    }
}
