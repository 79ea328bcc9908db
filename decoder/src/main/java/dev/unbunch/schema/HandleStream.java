package dev.unbunch.schema;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.profile.Profile;
import java.util.List;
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
            Member member = handles.get((handle - 1) % handles.size());
            if (member.type() instanceof ValueType.ArrayType array) {
                int length = in.uint("array length", 16);
                values.put(handle, new ArrayUpdate(length, read(in, handlesOf(array, profile), length, profile)));
            } else {
                values.put(handle, member.type().read(in, member.name(), profile));
            }
        }
        return values;
    }

    static void write(BitWriter out, NavigableMap<Integer, Object> values, List<Member> handles, Profile profile) {
        values.forEach((handle, value) -> {
            out.packed(handle);
            ValueType type = handles.get((handle - 1) % handles.size()).type();
            if (type instanceof ValueType.ArrayType array) {
                ArrayUpdate update = (ArrayUpdate) value;
                write(out.uint(update.length(), 16), update.changes(), handlesOf(array, profile), profile);
            } else {
                type.write(out, value, profile);
            }
        });
        out.packed(0);
    }

    private static List<Member> handlesOf(ValueType.ArrayType array, Profile profile) {
        return Member.flatten(List.of(new Member("element", array.element())), profile);
    }
}
