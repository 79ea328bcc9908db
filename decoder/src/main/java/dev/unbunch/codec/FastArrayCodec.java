package dev.unbunch.codec;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;
import dev.unbunch.value.FastArrayUpdate;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * An array whose items have ids, and of which only changes are sent.
 *
 * @param optsOut whether it sends whole items even where the connection allows less. Nothing on the wire says so.
 */
public record FastArrayCodec(List<Slot> item, boolean optsOut) implements Codec {
    /** Reads one changed item. {@code perMember} says whether the connection allows sending only what changed in it. */
    public interface ItemReader {
        Struct read(boolean perMember);
    }

    /** Reads what stands around the items, which is the same on the wire and in a recording. */
    public static FastArrayUpdate read(BitReader in, Profile profile, ItemReader items) {
        boolean perMember = profile.has(Gate.FAST_ARRAY_DELTA_BIT) && in.bit("per-member deltas");
        int arrayKey = in.int32("array key");
        int baseKey = in.int32("base key");
        int deletedCount = in.checkCount("deleted count", in.int32("deleted count"), 32);
        int changedCount = in.checkCount("changed count", in.int32("changed count"), 32);
        List<Integer> deleted = new ArrayList<>();
        for (int i = 0; i < deletedCount; i++) {
            deleted.add(in.int32("deleted id"));
        }
        Map<Integer, Struct> changed = new LinkedHashMap<>();
        for (int i = 0; i < changedCount; i++) {
            changed.put(in.int32("changed id"), items.read(perMember));
        }
        return new FastArrayUpdate(arrayKey, baseKey, deleted, changed);
    }

    public static void write(BitWriter out, FastArrayUpdate update, Profile profile, Consumer<Struct> items) {
        if (profile.has(Gate.FAST_ARRAY_DELTA_BIT)) {
            out.bit(true);
        }
        out.int32(update.arrayKey())
                .int32(update.baseKey())
                .int32(update.deleted().size())
                .int32(update.changed().size());
        update.deleted().forEach(out::int32);
        update.changed().forEach((id, members) -> {
            out.int32(id);
            items.accept(members);
        });
    }

    @Override
    public Value read(BitReader in, String field, Encoding encoding) {
        return read(in, encoding.profile(), perMember -> {
            if (!perMember || optsOut) {
                return HandleStream.readWhole(in, item, encoding);
            }
            return in.bit("anything changed")
                    ? HandleStream.read(in, item, 1, encoding).getOrDefault(0, Struct.EMPTY)
                    : Struct.EMPTY;
        });
    }

    /** An engine with no per-member deltas sends whole items, so there every changed item must have all its members. */
    @Override
    public void write(BitWriter out, Value value, Encoding encoding) {
        write(out, (FastArrayUpdate) value, encoding.profile(), members -> {
            if (!encoding.profile().has(Gate.FAST_ARRAY_DELTA_BIT) || optsOut) {
                HandleStream.writeWhole(out, members, item, encoding);
            } else if (members.parts().isEmpty()) {
                out.bit(false);
            } else {
                HandleStream.write(out.bit(true), Map.of(0, members), item, encoding);
            }
        });
    }

    @Override
    public Value zero() {
        return new FastArrayUpdate(0, 0, List.of(), Map.of());
    }
}
