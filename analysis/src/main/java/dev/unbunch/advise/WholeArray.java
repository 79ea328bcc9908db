package dev.unbunch.advise;

import dev.unbunch.bits.BitWriter;
import dev.unbunch.codec.FastArrayCodec;
import dev.unbunch.profile.Profile;
import dev.unbunch.session.Actor;
import dev.unbunch.text.Units;
import dev.unbunch.value.ArrayUpdate;
import dev.unbunch.value.FastArrayUpdate;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An array that is sent whole, or nearly, for a small change. The saving is against a fast array of the same elements. */
final class WholeArray implements Rule {
    private static final int MIN_ELEMENTS = 4;

    /** How many bits of arrays a connection remembers, and the least that an element counts as. */
    private static final long MAX_HELD_BITS = 1 << 22;

    private static final int HELD_ELEMENT_BITS = 256;

    /** The length before an array. */
    private static final int LENGTH_BITS = 16;

    /** The most that a plain parameter beside the array can take, with its presence bit. */
    private static final int OTHER_PARAMETER_BITS = 1 + Long.SIZE;

    /** What a recording writes before each value: a handle and a size. */
    private static final int NAMED_BITS = 2 * Byte.SIZE;

    private static final class Held {
        @Nullable
        Value array;

        long bits;
    }

    private final Tallies tallies;
    private final MemberStates<Held> arrays = new MemberStates<>(Held::new);
    private long heldBits;

    WholeArray(Tallies tallies) {
        this.tallies = tallies;
    }

    @Override
    public void bunch(SentBunch bunch) {
        for (int i = 0; i < bunch.members.size(); i++) {
            SentMember member = bunch.members.get(i);
            Struct.Part array = member.isStock ? null : onlyArray(member);
            if (array != null) {
                note(bunch, member, array);
            }
        }
    }

    /** Null unless there is one, and whatever stands beside it is small, so that the size of an element can be told. */
    private static Struct.@Nullable Part onlyArray(SentMember member) {
        Struct.Part array = null;
        for (Struct.Part part : member.parts()) {
            Value value = part.value();
            if (array == null && (value instanceof ArrayUpdate || (member.isCall && value instanceof Value.Array))) {
                array = part;
            } else if (!(value instanceof Value.Bool
                    || value instanceof Value.Int
                    || value instanceof Value.Float32
                    || value instanceof Value.Float64
                    || value instanceof Value.Enumerated
                    || value instanceof Value.Reference)) {
                return null;
            }
        }
        return array;
    }

    private static Collection<? extends Value> elements(Value array) {
        return array instanceof ArrayUpdate update ? update.changed().values() : ((Value.Array) array).elements();
    }

    private void note(SentBunch bunch, SentMember member, Struct.Part part) {
        Held held = arrays.of(bunch.actor, member);
        Value before = held.array;
        Value after = before == null || member.isCall ? part.value() : before.then(part.value());
        Collection<? extends Value> sent = elements(part.value());
        long each = Math.max(HELD_ELEMENT_BITS, member.encoded.length() / Math.max(1, sent.size()));
        heldBits -= held.bits;
        boolean room = heldBits + each * elements(after).size() <= MAX_HELD_BITS;
        held.array = room ? after : null;
        held.bits = room ? each * elements(after).size() : 0;
        heldBits += held.bits;
        if (before == null || bunch.opens) {
            return;
        }
        Waste waste = member.isCall ? Waste.WHOLE_ARRAY : Waste.SHIFTED_ARRAY;
        Found found = tallies.of(bunch.time(), member.subject(waste, part), Found::new);
        found.seen++;
        if (sent.size() < MIN_ELEMENTS) {
            return;
        }
        int added = countNew(elements(after), elements(before));
        int removed = countNew(elements(before), elements(after));
        int values = sent.stream().mapToInt(WholeArray::valuesIn).sum();
        // A property's elements have a handle for each value, as a fast array's do. A parameter's have none.
        int handleBits = member.isCall ? 0 : values * Byte.SIZE;
        int whole = member.encoded.length()
                - (member.parts().size() - 1) * OTHER_PARAMETER_BITS
                - (bunch.isNamedForm ? (values + sent.size()) * NAMED_BITS - handleBits : 0);
        int item = (whole - LENGTH_BITS - handleBits + values * Byte.SIZE) / sent.size();
        int fewer = whole - deltaBits(added, Math.max(0, removed - added), item, bunch.wire);
        if (2 * added < sent.size() && 2 * fewer > whole) {
            found.save(member.shorten(fewer));
            found.sent += sent.size();
            found.changed += Math.max(added, removed);
        }
    }

    private static int valuesIn(Value element) {
        return element instanceof Struct struct ? struct.parts().size() : 1;
    }

    /** How many of the elements have no equal among the others. */
    private static int countNew(Collection<? extends Value> elements, Collection<? extends Value> others) {
        Map<Value, Integer> left = new HashMap<>();
        others.forEach(other -> left.merge(other, 1, Integer::sum));
        int count = 0;
        for (Value element : elements) {
            count += left.merge(element, -1, Integer::sum) < 0 ? 1 : 0;
        }
        return count;
    }

    private static int deltaBits(int changed, int deleted, int itemBits, Profile wire) {
        Map<Integer, Struct> items = new HashMap<>();
        IntStream.range(0, changed).forEach(id -> items.put(id, Struct.EMPTY));
        BitWriter out = new BitWriter();
        // Around an item's members stand a bit and the handle that ends them.
        FastArrayCodec.write(
                out,
                new FastArrayUpdate(1, 0, Collections.nCopies(deleted, 0), items),
                wire,
                item -> out.bit(true).packed(0));
        return out.length() + changed * itemBits;
    }

    @Override
    public void ended(Actor actor) {
        arrays.forget(actor).forEach(held -> heldBits -= held.bits);
    }

    private static final class Found extends Tally {
        long sent;
        long changed;

        @Override
        Tally plus(Tally other) {
            if (other instanceof Found found) {
                sent += found.sent;
                changed += found.changed;
            }
            return super.plus(other);
        }

        @Override
        Advice advice(Subject subject, Span span) {
            boolean isCall = subject.waste() == Waste.WHOLE_ARRAY;
            return new Advice(
                    saved,
                    isCall
                            ? "The whole array is sent for a small change."
                            : "Most elements that are sent have not changed, or have only moved to other indexes.",
                    share(isCall ? "call" : "update") + " sent " + Units.count(sent, "element") + " for "
                            + Units.count(changed, "change") + ".",
                    isCall
                            ? "Replicate it as an FFastArraySerializer property, and call MarkItemDirty for what changes."
                            : "Make it an FFastArraySerializer. If its order does not matter, RemoveAtSwap and Add also leave the other elements alone.");
        }
    }
}
