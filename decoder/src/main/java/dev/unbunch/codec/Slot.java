package dev.unbunch.codec;

import static java.util.Objects.requireNonNull;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.schema.Member;
import dev.unbunch.schema.TypeNames;
import dev.unbunch.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What takes one handle, or one parameter.
 *
 * @param codec null if its encoding is not known, so that nothing after it can be found
 */
public record Slot(Member member, String typeName, @Nullable Codec codec) {
    Slot(Member member, @Nullable Codec codec) {
        this(member, TypeNames.of(member.type()), codec);
    }

    public String name() {
        return member.name();
    }

    /** For a slot whose encoding is known. */
    public Value read(BitReader in, Encoding encoding) {
        return requireNonNull(codec).read(in, member.name(), encoding);
    }

    /** {@link Value.Raw} is written as it is. */
    public void write(BitWriter out, Value value, Encoding encoding) {
        if (value instanceof Value.Raw raw) {
            out.bits(raw.bits());
        } else {
            requireNonNull(codec).write(out, value, encoding);
        }
    }

    public Value zero() {
        return requireNonNull(codec).zero();
    }

    public static boolean allKnown(List<Slot> slots) {
        return slots.stream().allMatch(slot -> slot.codec != null);
    }
}
