package dev.unbunch.replication;

import dev.unbunch.schema.Schema;
import dev.unbunch.session.Actor;
import dev.unbunch.session.ReplicatedObject;
import dev.unbunch.stock.SeenBlock;

/** Reads the content blocks of one connection in one form, counts what they hold, and reports them. */
sealed interface BlockReader permits WireBlocks, RecordedBlocks {
    /** {@code controller} says whether the actor's spawn record held a player index. */
    void opened(ReplicatedObject actor, boolean controller, Schema schema);

    void read(SeenBlock seen, Schema schema);

    /** Tells the actor its ancestor. */
    void closed(Actor actor);
}
