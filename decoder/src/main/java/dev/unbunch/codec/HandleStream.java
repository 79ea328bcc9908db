package dev.unbunch.codec;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.value.ArrayUpdate;
import dev.unbunch.value.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Values by ascending handle, ended by handle 0. They carry no length or type, so reading needs the slots. With k slots
 * an element, handle h is member {@code (h - 1) % k} of element {@code (h - 1) / k}. An object is one element.
 */
public final class HandleStream {
    private HandleStream() {}

    /** The changed members of each changed element. */
    static NavigableMap<Integer, Struct> read(BitReader in, List<Slot> slots, int elements, Encoding encoding) {
        NavigableMap<Integer, List<Struct.Part>> parts = new TreeMap<>();
        int last = 0;
        for (int handle = in.packed("handle"); handle != 0; handle = in.packed("handle")) {
            if (handle > (long) slots.size() * elements || handle <= last) {
                throw in.error("property handle " + handle + " is out of order or not in the class");
            }
            int member = (handle - 1) % slots.size();
            Slot slot = slots.get(member);
            parts.computeIfAbsent((handle - 1) / slots.size(), unused -> new ArrayList<>())
                    .add(new Struct.Part(member + 1, slot.name(), slot.read(in, encoding)));
            last = handle;
        }
        NavigableMap<Integer, Struct> changed = new TreeMap<>();
        parts.forEach((index, members) -> changed.put(index, new Struct(members)));
        return changed;
    }

    /** {@code changed} must go through its elements in order. */
    public static void write(BitWriter out, Map<Integer, Struct> changed, List<Slot> slots, Encoding encoding) {
        changed.forEach((index, members) -> {
            for (Struct.Part part : members.parts()) {
                out.packed((long) index * slots.size() + part.handle());
                slots.get(part.handle() - 1).write(out, part.value(), encoding);
            }
        });
        out.packed(0);
    }

    /** The form with no handles, in which every member is sent, and every element of an array. */
    static Struct readWhole(BitReader in, List<Slot> slots, Encoding encoding) {
        return StructCodec.each(
                slots,
                slot -> slot.codec() instanceof ArrayUpdateCodec array
                        ? array.readWhole(in, encoding)
                        : slot.read(in, encoding));
    }

    static void writeWhole(BitWriter out, Struct members, List<Slot> slots, Encoding encoding) {
        for (int i = 0; i < slots.size(); i++) {
            if (slots.get(i).codec() instanceof ArrayUpdateCodec array) {
                array.writeWhole(out, (ArrayUpdate) members.get(i), encoding);
            } else {
                slots.get(i).write(out, members.get(i), encoding);
            }
        }
    }
}
