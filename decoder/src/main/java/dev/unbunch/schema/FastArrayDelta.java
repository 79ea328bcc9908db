package dev.unbunch.schema;

import static java.util.Objects.requireNonNull;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * What changed in a fast array between two of its keys.
 *
 * @param changed for each added or changed item's id, its changed members by handle
 */
public record FastArrayDelta(
        int arrayKey, int baseKey, List<Integer> deleted, Map<Integer, NavigableMap<Integer, Object>> changed) {
    /** What comes before the changed items, on the wire and in a recording alike. */
    record Header(boolean perMember, int arrayKey, int baseKey, List<Integer> deleted, int changedCount) {
        static Header read(BitReader in, Profile profile) {
            boolean perMember = profile.has(Gate.FAST_ARRAY_DELTA_BIT) && in.bit("per-member deltas");
            int arrayKey = in.int32("array key");
            int baseKey = in.int32("base key");
            int deletedCount = in.checkCount("deleted count", in.int32("deleted count"), 32);
            int changedCount = in.checkCount("changed count", in.int32("changed count"), 32);
            List<Integer> deleted = new ArrayList<>();
            for (int i = 0; i < deletedCount; i++) {
                deleted.add(in.int32("deleted id"));
            }
            return new Header(perMember, arrayKey, baseKey, deleted, changedCount);
        }
    }

    /** This change and the next as one. */
    FastArrayDelta then(FastArrayDelta next) {
        Map<Integer, NavigableMap<Integer, Object>> items = new LinkedHashMap<>(changed);
        next.deleted.forEach(items::remove);
        next.changed.forEach((id, members) ->
                items.computeIfAbsent(id, unused -> new TreeMap<>()).putAll(members));
        return new FastArrayDelta(next.arrayKey, baseKey, deleted, items);
    }

    void writeHeader(BitWriter out, Profile profile) {
        if (profile.has(Gate.FAST_ARRAY_DELTA_BIT)) {
            out.bit(true);
        }
        out.int32(arrayKey).int32(baseKey).int32(deleted.size()).int32(changed.size());
        deleted.forEach(out::int32);
    }

    static FastArrayDelta read(BitReader in, ValueType.Struct item, Profile profile) {
        Header header = Header.read(in, profile);
        List<Member> handles = Member.flatten(item.members(), profile);
        Map<Integer, NavigableMap<Integer, Object>> changed = new LinkedHashMap<>();
        for (int i = 0; i < header.changedCount; i++) {
            int id = in.int32("changed id");
            NavigableMap<Integer, Object> members = new TreeMap<>();
            if (!header.perMember) {
                handles.forEach(
                        member -> members.put(members.size() + 1, member.type().read(in, member.name(), profile)));
            } else if (in.bit("anything changed")) {
                members.putAll(HandleStream.read(in, handles, 1, profile));
            }
            changed.put(id, members);
        }
        return new FastArrayDelta(header.arrayKey, header.baseKey, header.deleted, changed);
    }

    /** An engine with no per-member deltas sends whole items, so there every changed item must have all its members. */
    void write(BitWriter out, ValueType.Struct item, Profile profile) {
        boolean perMember = profile.has(Gate.FAST_ARRAY_DELTA_BIT);
        writeHeader(out, profile);
        List<Member> handles = Member.flatten(item.members(), profile);
        changed.forEach((id, members) -> {
            out.int32(id);
            if (!perMember) {
                for (int i = 0; i < handles.size(); i++) {
                    handles.get(i).type().write(out, requireNonNull(members.get(i + 1)), profile);
                }
            } else if (members.isEmpty()) {
                out.bit(false);
            } else {
                HandleStream.write(out.bit(true), members, handles, profile);
            }
        });
    }
}
