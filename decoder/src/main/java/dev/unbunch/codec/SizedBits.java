package dev.unbunch.codec;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A value behind its own length, to which a game may add fields. If no stock form ends exactly, its start is read alone,
 * and what follows stays as bits in a part named {@code rest}.
 *
 * @param forms the stock forms that a release may have. The first is the one that is written.
 * @param isSound whether a start looks right. It does not if the game put its fields in front.
 */
record SizedBits(Function<Encoding, List<Codec>> forms, Codec start, Predicate<Struct> isSound) implements Codec {
    private static final String REST = "rest";

    @Override
    public Value read(BitReader in, String field, Encoding encoding) {
        Bits bits = in.bits(field, in.packed("size"));
        for (Codec form : forms.apply(encoding)) {
            BitReader inside = new BitReader(bits);
            Struct whole = attempt(form, inside, encoding);
            if (whole != null && !inside.hasRemaining()) {
                return whole;
            }
        }
        BitReader inside = new BitReader(bits);
        Struct first = attempt(start, inside, encoding);
        boolean sound = first != null && isSound.test(first);
        List<Struct.Part> parts = new ArrayList<>(first != null && sound ? first.parts() : List.of());
        parts.add(new Struct.Part(parts.size() + 1, REST, new Value.Raw((sound ? inside.rest() : bits).copy())));
        return new Struct(parts);
    }

    private static @Nullable Struct attempt(Codec form, BitReader in, Encoding encoding) {
        try {
            return (Struct) form.read(in, "value", encoding);
        } catch (WireException e) {
            return null;
        }
    }

    @Override
    public void write(BitWriter out, Value value, Encoding encoding) {
        Struct struct = (Struct) value;
        BitWriter inside = new BitWriter();
        if (struct.find(REST) instanceof Value.Raw rest) {
            if (struct.parts().size() > 1) {
                start.write(inside, value, encoding);
            }
            inside.bits(rest.bits());
        } else {
            forms.apply(encoding).get(0).write(inside, value, encoding);
        }
        out.packed(inside.length()).bits(inside.toBits());
    }

    @Override
    public Value zero() {
        return Struct.EMPTY;
    }
}
