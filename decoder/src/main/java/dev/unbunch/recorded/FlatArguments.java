package dev.unbunch.recorded;

import static java.util.Objects.requireNonNull;

import dev.unbunch.codec.Codecs;
import dev.unbunch.profile.Profile;
import dev.unbunch.schema.Member;
import dev.unbunch.schema.ValueType;
import dev.unbunch.value.ArrayUpdate;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** An RPC's arguments under the handles that they would have as properties, which is how a recording holds them. */
final class FlatArguments {
    private FlatArguments() {}

    static Struct spread(List<Member> members, Struct values) {
        List<Struct.Part> flat = new ArrayList<>();
        spread(new ValueType.Struct("", members), values, flat);
        return new Struct(flat);
    }

    private static void spread(ValueType type, Value value, List<Struct.Part> flat) {
        if (type instanceof ValueType.Struct struct) {
            for (int i = 0; i < struct.members().size(); i++) {
                spread(struct.members().get(i).type(), ((Struct) value).get(i), flat);
            }
        } else if (type instanceof ValueType.ArrayType array) {
            NavigableMap<Integer, Struct> elements = new TreeMap<>();
            for (Value element : ((Value.Array) value).elements()) {
                elements.put(elements.size(), spread(List.of(new Member("", array.element())), Struct.of(element)));
            }
            flat.add(new Struct.Part(flat.size() + 1, "", new ArrayUpdate(elements.size(), elements)));
        } else {
            flat.add(new Struct.Part(flat.size() + 1, "", value));
        }
    }

    /** The inverse of {@link #spread}. A value that is left out is zero. */
    static Struct gather(List<Member> members, Struct flat, Profile profile) {
        Map<Integer, Value> byHandle = new HashMap<>();
        flat.parts().forEach(part -> byHandle.put(part.handle(), part.value()));
        return gather(
                members, byHandle, IntStream.iterate(1, handle -> handle + 1).iterator(), profile);
    }

    private static Struct gather(
            List<Member> members, Map<Integer, Value> byHandle, Iterator<Integer> handles, Profile profile) {
        List<Struct.Part> parts = new ArrayList<>();
        for (Member member : members) {
            Value value = member.type() instanceof ValueType.Struct struct
                    ? gather(struct.members(), byHandle, handles, profile)
                    : byHandle.get(handles.next());
            if (value instanceof ArrayUpdate whole && member.type() instanceof ValueType.ArrayType array) {
                value = new Value.Array(IntStream.range(0, whole.length())
                        .mapToObj(index -> gather(
                                        List.of(new Member("", array.element())),
                                        whole.changed().getOrDefault(index, Struct.EMPTY),
                                        profile)
                                .get(0))
                        .toList());
            }
            parts.add(new Struct.Part(
                    parts.size() + 1,
                    member.name(),
                    value != null
                            ? value
                            : requireNonNull(Codecs.of(member.type(), profile)).zero()));
        }
        return new Struct(parts);
    }
}
