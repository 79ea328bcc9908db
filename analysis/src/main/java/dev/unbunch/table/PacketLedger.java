package dev.unbunch.table;

import dev.unbunch.merge.Analysis;
import dev.unbunch.merge.Merger;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.route.Router;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Delivery;
import dev.unbunch.session.PacketEvent;
import dev.unbunch.session.SessionDecoder;
import dev.unbunch.session.SessionListener;
import dev.unbunch.source.SessionInfo;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds each row of {@code packets} until the peer has given its verdict, then hands the rows on in frame order. The
 * order is exact unless a verdict comes later than its window allows.
 */
public final class PacketLedger implements Analysis {
    /** A window that also undoes the decoder's batches. */
    public static final int WIDE_WINDOW = 2 * SessionDecoder.MAX_BATCH;

    /** A window for a table, whose order matters less than its speed. */
    static final int NARROW_WINDOW = 1024;

    /** Twice the longest ack history: no verdict can come for a packet further back. */
    private static final int MAX_UNDECIDED = 512;

    /** In a capture of one direction no verdict ever comes, so a shard's connections share this many. */
    private static final int SHARD_UNDECIDED = (1 << 17) / Router.SHARDS;

    private static final int MIN_UNDECIDED = 32;

    private final SessionInfo info;
    private final int window;
    private final Consumer<PacketRow> out;
    private final PriorityQueue<PacketRow> decided = new PriorityQueue<>();

    /** By shard. Each is touched by its own shard alone, so what it reads does not depend on the threads. */
    private final int[] openConnections = new int[Router.SHARDS];

    /** The rows that have not been handed on, by packet number, for notes that come after their packet. */
    private @Nullable Map<Long, PacketRow> kept;

    /** {@code window} is in packets. */
    public PacketLedger(SessionInfo info, int window, Consumer<PacketRow> out) {
        this.window = window;
        this.info = info;
        this.out = out;
    }

    @Override
    public ConnectionLedger follow(Connection connection, Merger session) {
        int shard = Math.floorMod(connection.id() - 1, Router.SHARDS);
        openConnections[shard]++;
        return new ConnectionLedger(session, shard);
    }

    /** Hands on what is left, once every connection has ended. */
    public void finish() {
        handOnAllBut(0);
    }

    /** Makes {@link ConnectionLedger#noteOn} work. It must be called before the first packet. */
    public void takeLateNotes() {
        kept = new HashMap<>();
    }

    private void handOnAllBut(int count) {
        while (decided.size() > count) {
            PacketRow row = decided.remove();
            if (kept != null) {
                kept.remove(row.number);
            }
            out.accept(row);
        }
    }

    /** Makes one connection's rows. They go to the session once their verdict is in. */
    public final class ConnectionLedger implements SessionListener {
        private final Merger session;
        private final int shard;
        private final Deque<PacketRow> fromClient = new ArrayDeque<>();
        private final Deque<PacketRow> fromServer = new ArrayDeque<>();
        private @Nullable PacketRow current;

        private ConnectionLedger(Merger session, int shard) {
            this.session = session;
            this.shard = shard;
        }

        private Deque<PacketRow> undecided(Direction direction) {
            return direction.fromServer() ? fromServer : fromClient;
        }

        @Override
        public void packet(Connection connection, PacketEvent event) {
            Datagram datagram = event.datagram();
            if (!connection.window().contains(datagram.time())) {
                current = null;
                return;
            }
            PacketRow row = new PacketRow(info, connection, event);
            current = row;
            Map<Long, PacketRow> byNumber = kept;
            if (byNumber != null) {
                session.execute(() -> byNumber.put(row.number, row));
            }
            if (event.order() == PacketEvent.Order.UNNUMBERED) {
                handOver(row);
                return;
            }
            Deque<PacketRow> waiting = undecided(event.direction());
            insertInOrder(waiting, row);
            while (waiting.size() > MIN_UNDECIDED
                    && waiting.size() > Math.min(MAX_UNDECIDED, SHARD_UNDECIDED / openConnections[shard])) {
                handOver(waiting.remove());
            }
        }

        private void handOver(PacketRow row) {
            session.execute(() -> {
                handOnAllBut(window);
                decided.add(row);
            });
        }

        /** Only a packet that came late goes anywhere but last. */
        private static void insertInOrder(Deque<PacketRow> waiting, PacketRow row) {
            if (waiting.isEmpty() || waiting.getLast().sequence <= row.sequence) {
                waiting.add(row);
                return;
            }
            PacketRow later = waiting.removeLast();
            insertInOrder(waiting, row);
            waiting.add(later);
        }

        /** Adds to the notes of an earlier packet of this connection, unless its row has been handed on. */
        public void noteOn(long packetNumber, String text) {
            session.execute(
                    () -> {
                        PacketRow row = kept == null ? null : kept.get(packetNumber);
                        if (row != null) {
                            row.note(text);
                        }
                    },
                    text.length());
        }

        /** Adds to the notes of the packet being decoded. */
        public void note(String text) {
            PacketRow row = current;
            if (row != null) {
                session.execute(() -> row.note(text), text.length());
            }
        }

        @Override
        public void verdict(Connection connection, Direction direction, long sequence, Delivery delivery) {
            Deque<PacketRow> waiting = undecided(direction);
            // Verdicts come in order, so an older packet that is still here has been passed over.
            while (!waiting.isEmpty() && waiting.element().sequence <= sequence) {
                PacketRow row = waiting.remove();
                row.delivery = row.sequence == sequence ? delivery : Delivery.UNKNOWN;
                handOver(row);
            }
        }

        @Override
        public void connectionEnded(Connection connection) {
            Stream.concat(fromClient.stream(), fromServer.stream()).sorted().forEach(this::handOver);
            openConnections[shard]--;
        }
    }
}
