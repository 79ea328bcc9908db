package dev.unbunch.codec;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.WireException;
import dev.unbunch.value.Value;

/** Reads and writes the values of one type. */
public interface Codec {
    /** Throws {@link WireException} if the bits are no such value. */
    Value read(BitReader in, String field, Encoding encoding);

    /** {@code value} must be of the kind that {@link #read} gives. */
    void write(BitWriter out, Value value, Encoding encoding);

    /** What a property holds before it is set, and what an RPC's parameter is when it is left out. */
    Value zero();
}
