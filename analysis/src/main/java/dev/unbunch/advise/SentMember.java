package dev.unbunch.advise;

import static java.util.Objects.requireNonNull;

import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.session.MemberValue;
import dev.unbunch.value.ArrayUpdate;
import dev.unbunch.value.FastArrayUpdate;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.List;

/** A property's update or a call that was read, and the bits that it still costs on the wire. */
final class SentMember {
    /** A field's index is at least this wide, since Actor has ten fields. */
    private static final int FIELD_INDEX_BITS = 4;

    final SentBlock block;

    /** Tells it from every other member of its actor and the actor's subobjects. */
    final long key;

    final int handle;
    final String name;
    final Value value;

    /** The value or the parameters as they were sent. */
    final Bits encoded;

    final boolean isCall;

    /** Whether the engine declares it, so that a game cannot change its type or its reliability. */
    final boolean isStock;

    /** Its handle, or a field's index and length. */
    final int headerBits;

    private final boolean isField;
    private int bits;

    SentMember(SentBlock block, MemberValue member, boolean isCall, boolean isStock) {
        this.block = block;
        this.isCall = isCall;
        this.isStock = isStock;
        isField = isCall || member.customDelta();
        key = (block.subobject << 24) + 2L * member.handle() + (isField ? 1 : 0);
        handle = member.handle();
        name = requireNonNull(member.name());
        value = requireNonNull(member.value());
        encoded = member.bits().copy();
        headerBits = isField
                ? FIELD_INDEX_BITS + BitWriter.packedWidth(encoded.length())
                : BitWriter.packedWidth(member.handle());
        bits = headerBits + encoded.length();
    }

    int bits() {
        return bits;
    }

    boolean isDropped() {
        return bits == 0;
    }

    /** Whether it is a property whose update replaces the one before, as the change of an array does not. */
    boolean isWholeValue() {
        return !isField && !(value instanceof ArrayUpdate || value instanceof FastArrayUpdate);
    }

    /** A call's parameters, or a property as one part with no name. */
    List<Struct.Part> parts() {
        return isCall && value instanceof Struct parameters
                ? parameters.parts()
                : List.of(new Struct.Part(1, "", value));
    }

    Subject subject(Waste waste) {
        return new Subject(waste, block.className(), name);
    }

    Subject subject(Waste waste, Struct.Part part) {
        return new Subject(waste, block.className(), part.name().isEmpty() ? name : name + "." + part.name());
    }

    /** Where these bits stand in what was sent, at or after {@code from}; -1 if nowhere. A value does not say how it was encoded. */
    int find(Bits wanted, int from) {
        int width = Math.min(wanted.length(), Bits.MAX_PEEK);
        long start = wanted.peek(0, width);
        for (int at = from; at + wanted.length() <= encoded.length(); at++) {
            if (encoded.peek(at, width) == start) {
                return encoded.slice(at, wanted.length()).equals(wanted) ? at : -1;
            }
        }
        return -1;
    }

    /** Leaves it out. Returns the bits saved, with the headers that then have nothing behind them. */
    int drop() {
        int own = bits;
        bits = 0;
        return own + block.dropIfEmpty();
    }

    /** What a value that many bits shorter would save, with the lengths that are written before it. */
    int savingIfShorter(int fewer) {
        int cut = Math.min(fewer, bits - headerBits);
        if (cut <= 0) {
            return 0;
        }
        int length = bits - headerBits;
        int own = cut + (isField ? BitWriter.packedWidth(length) - BitWriter.packedWidth(length - cut) : 0);
        return own + block.lengthSaving(own);
    }

    /** Makes the value that many bits shorter, and returns the bits saved. */
    int shorten(int fewer) {
        int saving = savingIfShorter(fewer);
        if (saving > 0) {
            bits -= Math.min(fewer, bits - headerBits);
            block.noteShortened();
        }
        return saving;
    }
}
