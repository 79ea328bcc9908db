package dev.unbunch.codec;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A struct with no serializer of its own, as a parameter: its members one after another. */
record StructCodec(List<Slot> members) implements Codec {
    @Override
    public Value read(BitReader in, String field, Encoding encoding) {
        return each(members, member -> member.read(in, encoding));
    }

    @Override
    public void write(BitWriter out, Value value, Encoding encoding) {
        for (int i = 0; i < members.size(); i++) {
            members.get(i).write(out, ((Struct) value).get(i), encoding);
        }
    }

    @Override
    public Value zero() {
        return each(members, Slot::zero);
    }

    /** A value for each slot, made in order. */
    static Struct each(List<Slot> slots, Function<Slot, Value> value) {
        List<Struct.Part> parts = new ArrayList<>(slots.size());
        for (int i = 0; i < slots.size(); i++) {
            Slot slot = slots.get(i);
            parts.add(new Struct.Part(i + 1, slot.name(), value.apply(slot)));
        }
        return new Struct(parts);
    }
}
