package dev.unbunch.replication;

import dev.unbunch.schema.Schema;

/** Reads content blocks in one form, and counts what they hold. */
sealed interface BlockReader permits WireBlocks, RecordedBlocks {
    /** Whether the counters need the blocks read, even if no listener wants them. */
    boolean counts(Schema schema);

    void read(ReceivedBlock block, BlockEvents events);
}
