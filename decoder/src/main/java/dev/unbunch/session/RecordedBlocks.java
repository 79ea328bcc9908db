package dev.unbunch.session;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.NetObject;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.profile.Gate;
import dev.unbunch.replay.FieldExports;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import static java.util.Objects.requireNonNull;


/** Walks the content blocks of a recording, whose properties and calls can be told apart without their types. */
final class RecordedBlocks implements SessionListener {
    /** A call with no parameters holds at most the checksum bit and an empty handle list. */
    private static final int EMPTY_CALL_BITS = 9;

    private final FieldExports exports;
    private final SessionListener listener;
    long propertyUpdates;
    long unreadableBlocks;

    RecordedBlocks(FieldExports exports, SessionListener listener) {
        this.exports = exports;
        this.listener = listener;
    }

    @Override
    public void actorBunch(
            Connection connection, Arrival arrival, @Nullable Actor actor, Bunch bunch, @Nullable ActorBunch content) {
        if (content == null || connection.profile().has(Gate.SCRAMBLED_BLOCKS)) {
            return;
        }
        for (ContentBlock block : content.blocks()) {
            NetObject type = connection.objects().get(block.classGuid());
            String className = block.target() == ContentBlock.Target.ACTOR
                    ? (actor == null ? null : actor.className())
                    : type == null ? null : type.name();
            RecordedField place = new RecordedField(
                    actor, block.subobject().guid(), className, 0, null, bunch.isReliable(), Bits.EMPTY);
            BitReader in = new BitReader(block.payload());
            try {
                if (block.hasProperties() && in.hasRemaining()) {
                    List<RecordedField> properties = readProperties(in, place);
                    propertyUpdates += properties.size();
                    properties.forEach(property -> listener.property(connection, arrival, property));
                }
                readCalls(in, place).forEach(call -> listener.rpc(connection, arrival, call));
            } catch (WireException e) {
                unreadableBlocks++;
            }
        }
    }

    private List<RecordedField> readProperties(BitReader in, RecordedField place) {
        FieldExports.Group group = place.className() == null ? null : exports.properties(place.className());
        in.bit("checksum mode");
        List<RecordedField> properties = new ArrayList<>();
        for (int handle = in.packed("handle + 1") - 1; handle >= 0; handle = in.packed("handle + 1") - 1) {
            properties.add(field(place, group, handle, in));
        }
        return properties;
    }

    /** The width of a field's handle depends on the class, so without it the rest of the block stays unread. */
    private List<RecordedField> readCalls(BitReader in, RecordedField place) {
        FieldExports.Group group =
                place.className() == null || !in.hasRemaining() ? null : exports.netCache(place.className());
        List<RecordedField> calls = new ArrayList<>();
        while (group != null && in.hasRemaining()) {
            RecordedField field = field(place, group, in.bounded("field handle", Math.max(2, group.slots())), in);
            // The other fields are custom-delta properties.
            if (field.payload().length() <= EMPTY_CALL_BITS
                    || (field.name() != null && !exports.functions(field.name()).isEmpty())) {
                calls.add(field);
            }
        }
        return calls;
    }

    private static RecordedField field(
            RecordedField place, FieldExports.@Nullable Group group, int handle, BitReader in) {
        String name = group == null ? null : group.fields().containsKey(handle) ? requireNonNull(group.fields().get(handle)).name() : null;
        return new RecordedField(
                place.actor(),
                place.subobject(),
                place.className(),
                handle,
                name,
                place.reliable(),
                in.bits("value", in.packed("size")));
    }
}
