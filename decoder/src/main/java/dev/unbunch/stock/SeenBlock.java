package dev.unbunch.stock;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.Spawn;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.WireException;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.layout.ClassDecoder;
import dev.unbunch.session.Actor;
import dev.unbunch.session.ReplicatedObject;
import org.jspecify.annotations.Nullable;

/** A content block, and what is known of where it stands. */
public final class SeenBlock implements ClassDecoder.Origin {
    /** For this long after its spawn, an actor is taken to be near where it spawned. */
    private static final long JUST_SPAWNED = 1_000_000_000L;

    public final Arrival arrival;
    public final ReplicatedObject object;
    public final ContentBlock block;
    public final boolean reliable;

    /** Whether the capture has missed something since its actor opened, so that the channel may be another actor's by now. */
    final boolean afterHole;

    /** Each block has one say in the width of tags, however often it is read. */
    boolean votedOnTags;

    public SeenBlock(
            Arrival arrival, ReplicatedObject object, ContentBlock block, boolean reliable, boolean afterHole) {
        this.arrival = arrival;
        this.object = object;
        this.block = block;
        this.reliable = reliable;
        this.afterHole = afterHole;
    }

    /** Where its actor spawned, if that is known. */
    @Override
    public @Nullable Vector spawn() {
        Actor actor = object.actor();
        Spawn spawn = actor == null ? null : actor.spawn();
        return spawn == null || spawn.transform() == null
                ? null
                : spawn.transform().location();
    }

    @Override
    public boolean justSpawned() {
        Actor actor = object.actor();
        return actor != null && arrival.time() - actor.start().time() < JUST_SPAWNED;
    }

    /** Whether it came with its actor's opening, and so holds all that differs from the class's defaults. */
    boolean isOpening() {
        Actor actor = object.actor();
        return actor != null
                && actor.wasOpeningSeen()
                && arrival.number() == actor.start().number();
    }

    /** Its actor's NetGUID, or 0. */
    long actorGuid() {
        Actor actor = object.actor();
        Spawn spawn = actor == null ? null : actor.spawn();
        return spawn == null ? 0 : spawn.actor();
    }

    /** Whether its property list does not even start with a handle. */
    boolean isMalformed() {
        try {
            return block.hasProperties()
                    && (block.payload().get(0) || block.firstHandle() > StockChecks.MAX_GAME_HANDLE);
        } catch (WireException e) {
            return true;
        }
    }

    /** The number that its property list starts with; 0 if there is none. */
    public int firstNumber() {
        try {
            return block.hasProperties() ? block.firstHandle() : 0;
        } catch (WireException e) {
            return 0;
        }
    }
}
