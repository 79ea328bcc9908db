package dev.unbunch.schema;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.profile.Profile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Values by ascending handle, ended by handle 0. They carry no length or type, so reading needs the layout. */
final class HandleStream {
    private HandleStream() {}

    /** {@code handles} is repeated {@code elements} times, which is once except inside an array. */
    static NavigableMap<Integer, Object> read(BitReader in, List<Member> handles, int elements, Profile profile) {
        NavigableMap<Integer, Object> values = new TreeMap<>();
        for (int handle = in.packed("handle"); handle != 0; handle = in.packed("handle")) {
            if (handle > (long) handles.size() * elements || (!values.isEmpty() && handle <= values.lastKey())) {
                throw in.error("property handle " + handle + " is out of order or not in the class");
            }
            values.put(handle, readValue(in, handles.get((handle - 1) % handles.size()), profile));
        }
        return values;
    }

    static Object readValue(BitReader in, Member member, Profile profile) {
        if (member.type() instanceof ValueType.ArrayType array) {
            int length = in.uint("array length", 16);
            return new ArrayUpdate(length, read(in, handlesOf(array, profile), length, profile));
        }
        return member.type().read(in, member.name(), profile);
    }

    static void write(BitWriter out, NavigableMap<Integer, Object> values, List<Member> handles, Profile profile) {
        values.forEach((handle, value) -> {
            out.packed(handle);
            ValueType type = handles.get((handle - 1) % handles.size()).type();
            if (value instanceof Bits verbatim) {
                out.bits(verbatim);
            } else if (type instanceof ValueType.ArrayType array) {
                ArrayUpdate update = (ArrayUpdate) value;
                write(out.uint(update.length(), 16), update.changes(), handlesOf(array, profile), profile);
            } else {
                type.write(out, value, profile);
            }
        });
        out.packed(0);
    }

    /** Applies an update to the values held. An array keeps the elements that its new length still has. */
    static void merge(
            NavigableMap<Integer, Object> held, Map<Integer, Object> update, List<Member> handles, Profile profile) {
        update.forEach((handle, value) -> {
            if (value instanceof ArrayUpdate next && held.get(handle) instanceof ArrayUpdate before) {
                List<Member> inner = handlesOf(
                        (ValueType.ArrayType)
                                handles.get((handle - 1) % handles.size()).type(),
                        profile);
                NavigableMap<Integer, Object> elements =
                        new TreeMap<>(before.changes().headMap(next.length() * inner.size(), true));
                merge(elements, next.changes(), inner, profile);
                held.put(handle, new ArrayUpdate(next.length(), elements));
            } else {
                held.put(handle, value);
            }
        });
    }

    /** Gives an RPC's arguments the handles that they would have as properties, counting on from those in {@code out}. */
    static void spread(List<Member> members, List<?> values, NavigableMap<Integer, Object> out) {
        for (int i = 0; i < members.size(); i++) {
            Object value = values.get(i);
            if (members.get(i).type() instanceof ValueType.Struct struct) {
                spread(struct.members(), (List<?>) value, out);
            } else if (members.get(i).type() instanceof ValueType.ArrayType array) {
                ArrayUpdate whole = new ArrayUpdate(((List<?>) value).size(), new TreeMap<>());
                ((List<?>) value)
                        .forEach(item ->
                                spread(List.of(new Member("", array.element())), List.of(item), whole.changes()));
                out.put(out.size() + 1, whole);
            } else {
                out.put(out.size() + 1, value);
            }
        }
    }

    /** The inverse of {@link #spread}. {@code taken} counts the handles used so far. */
    static List<Object> gather(List<Member> members, Map<Integer, Object> values, int[] taken) {
        List<Object> gathered = new ArrayList<>();
        for (Member member : members) {
            if (member.type() instanceof ValueType.Struct struct) {
                gathered.add(gather(struct.members(), values, taken));
            } else if (values.get(++taken[0]) instanceof ArrayUpdate whole
                    && member.type() instanceof ValueType.ArrayType array) {
                gathered.add(gather(
                        Collections.nCopies(whole.length(), new Member("", array.element())),
                        whole.changes(),
                        new int[] {0}));
            } else {
                gathered.add(values.getOrDefault(taken[0], member.type().zero()));
            }
        }
        return gathered;
    }

    static List<Member> handlesOf(ValueType.ArrayType array, Profile profile) {
        return Member.flatten(List.of(new Member("element", array.element())), profile);
    }
}
