package dev.unbunch.replication;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.session.Connection;
import dev.unbunch.session.DecodedBlock;
import dev.unbunch.session.DecodedField;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.ReplicatedObject;
import dev.unbunch.session.SessionListener;
import dev.unbunch.stock.SeenBlock;
import java.util.List;

/** Tells one connection's listener what its content blocks held, in the forms that it asked for. */
final class BlockEvents {
    private final Connection connection;
    private final SessionListener listener;
    private final boolean updates;
    private final boolean blocks;

    BlockEvents(Connection connection, SessionListener listener) {
        this.connection = connection;
        this.listener = listener;
        updates = listener.wantsUpdates();
        blocks = listener.wantsBlocks();
    }

    /** If not, a reader need make no values. */
    boolean areWanted() {
        return updates || blocks;
    }

    /** Whether each block must be reported with its bunch, as {@link SessionListener#block} promises. */
    boolean areDueAtOnce() {
        return blocks;
    }

    /** {@code firstHandle} is as in {@link ObjectUpdate}. */
    void report(SeenBlock received, ReplicatedObject object, int firstHandle, ObjectUpdate.Reading reading) {
        ContentBlock block = received.block;
        if (updates) {
            boolean removed = block.target() == ContentBlock.Target.DELETED_SUBOBJECT;
            ObjectUpdate update = new ObjectUpdate(
                    received.arrival,
                    object,
                    received.reliable,
                    removed,
                    block.payload(),
                    block.hasProperties(),
                    firstHandle,
                    reading);
            listener.updated(connection, update);
            reading.calls().forEach(call -> listener.called(connection, update, call));
        }
        if (blocks) {
            listener.block(
                    connection,
                    received.arrival,
                    new DecodedBlock(
                            object.actor(),
                            block,
                            received.reliable,
                            object.className(),
                            object.objectName(),
                            reading.depth(),
                            reading.knownBits(),
                            reading.error(),
                            plain(reading.properties()),
                            plain(reading.calls())));
        }
    }

    private List<DecodedField> plain(List<MemberValue> members) {
        return members.stream()
                .map(member -> new DecodedField(
                        member.handle(),
                        member.name(),
                        member.type(),
                        member.bits(),
                        member.plain(connection),
                        member.guessed(),
                        member.customDelta()))
                .toList();
    }
}
