package dev.unbunch.codec;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.schema.ValueType;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.List;

/** An RPC's parameters. Each is left out if it has its default, and a bool is its own presence bit. */
public record Parameters(List<Slot> slots) implements Codec {
    @Override
    public Struct read(BitReader in, String field, Encoding encoding) {
        return StructCodec.each(
                slots, slot -> isFlag(slot) || in.bit("present") ? slot.read(in, encoding) : slot.zero());
    }

    @Override
    public void write(BitWriter out, Value arguments, Encoding encoding) {
        for (int i = 0; i < slots.size(); i++) {
            Value argument = ((Struct) arguments).get(i);
            boolean present = !argument.equals(slots.get(i).zero());
            out.bit(present);
            if (present && !isFlag(slots.get(i))) {
                slots.get(i).write(out, argument, encoding);
            }
        }
    }

    @Override
    public Struct zero() {
        return StructCodec.each(slots, Slot::zero);
    }

    private static boolean isFlag(Slot slot) {
        return slot.member().type() instanceof ValueType.Bool;
    }
}
