package dev.unbunch.replication;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.Spawn;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.WireException;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.schema.Schema;
import dev.unbunch.session.Actor;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.ReplicatedObject;
import org.jspecify.annotations.Nullable;

/** A content block, and where it stands. */
record ReceivedBlock(Arrival arrival, ReplicatedObject object, ContentBlock block, boolean reliable, Schema schema) {
    /** For this long after its spawn, an actor is taken to be near where it spawned. */
    private static final long JUST_SPAWNED = 1_000_000_000L;

    /** Where its actor spawned, if that is known. */
    @Nullable
    Vector spawn() {
        Actor actor = object.actor();
        Spawn spawn = actor == null ? null : actor.spawn();
        return spawn == null || spawn.transform() == null
                ? null
                : spawn.transform().location();
    }

    boolean justSpawned() {
        Actor actor = object.actor();
        return actor != null && arrival.time() - actor.start().time() < JUST_SPAWNED;
    }

    ObjectUpdate.Reading unread() {
        return block.payload().isEmpty() ? ObjectUpdate.Reading.EMPTY : ObjectUpdate.Reading.OPAQUE;
    }

    /** The number that its property list starts with; 0 if there is none. */
    int firstNumber() {
        try {
            return block.hasProperties() ? block.firstHandle() : 0;
        } catch (WireException e) {
            return 0;
        }
    }
}
