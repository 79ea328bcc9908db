package dev.unbunch.session;

import dev.unbunch.net.Datagram;
import dev.unbunch.net.PackedDatagrams;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Datagrams that have been routed and wait for their connection's turn. */
final class Batches {
    private static final int DATAGRAMS_A_CONNECTION = 16;
    private static final int MAX_BYTES = 8 << 20;

    /** The waiting datagrams of one connection. */
    static final class Batch {
        private int first = PackedDatagrams.NONE;
        private int last;

        boolean isEmpty() {
            return first == PackedDatagrams.NONE;
        }
    }

    private final PackedDatagrams datagrams = new PackedDatagrams();
    private final Deque<Conversation> turns = new ArrayDeque<>();
    private int count;

    void add(Conversation conversation, Datagram datagram) {
        Batch batch = conversation.batch;
        int at = datagrams.add(datagram);
        if (batch.isEmpty()) {
            turns.add(conversation);
            batch.first = at;
        } else {
            datagrams.link(batch.last, at);
        }
        batch.last = at;
        count++;
    }

    boolean isDue(int connections) {
        return count > 0
                && (count >= Math.min(SessionDecoder.MAX_BATCH, DATAGRAMS_A_CONNECTION * connections)
                        || datagrams.byteLength() > MAX_BYTES);
    }

    @Nullable
    Conversation nextTurn() {
        return turns.poll();
    }

    /** The batch's oldest datagram, which lasts until {@link #clear}. */
    Datagram take(Batch batch) {
        Datagram datagram = datagrams.get(batch.first);
        batch.first = datagrams.successor(batch.first);
        return datagram;
    }

    /** Once every batch is empty, and none of their datagrams is in use. */
    void clear() {
        datagrams.clear();
        count = 0;
    }
}
