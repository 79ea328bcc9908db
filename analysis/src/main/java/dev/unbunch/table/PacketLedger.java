package dev.unbunch.table;

import dev.unbunch.merge.Analysis;
import dev.unbunch.merge.Merger;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Delivery;
import dev.unbunch.session.PacketEvent;
import dev.unbunch.session.SessionDecoder;
import dev.unbunch.session.SessionListener;
import dev.unbunch.source.SessionInfo;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Holds each row of {@code packets} until the peer has given its verdict, then hands the rows on in frame order. The
 * order is exact unless a verdict comes later than its window allows.
 */
public final class PacketLedger implements Analysis {
    /** A packet's cells, and a few words on what it held. */
    public static final class Entry {
        private final long number;
        private final long sequence;
        private final @Nullable Object[] cells;
        private String notes = "";

        private Entry(PacketEvent event, @Nullable Object[] cells) {
            number = event.datagram().number();
            sequence = event.sequence();
            this.cells = cells;
        }

        public @Nullable Object[] cells() {
            return cells;
        }

        public String notes() {
            return notes;
        }

        private void add(String note) {
            notes = notes.isEmpty() ? note : notes + ", " + note;
        }
    }

    /** A window that also undoes the decoder's batches. */
    public static final int WIDE_WINDOW = 2 * SessionDecoder.MAX_BATCH;

    /** A window for a table, whose order matters less than its speed. */
    static final int NARROW_WINDOW = 1024;

    /** Twice the longest ack history: no verdict can come for a packet further back. */
    private static final int MAX_UNDECIDED = 512;

    /** In a capture of one direction no verdict ever comes, so a crowd's connections share this many. */
    private static final int ALL_UNDECIDED = 1 << 17;

    private static final int MIN_UNDECIDED = 32;
    private static final int DELIVERY = Tables.PACKETS.indexOf("delivery");

    private final SessionInfo info;
    private final int window;
    private final Consumer<Entry> out;
    private final PriorityQueue<Entry> decided = new PriorityQueue<>(Comparator.comparingLong(entry -> entry.number));
    private int openConnections;

    /** The rows that have not been handed on, by packet number, for notes that come after their packet. */
    private @Nullable Map<Long, Entry> kept;

    /** {@code window} is in packets. */
    public PacketLedger(SessionInfo info, int window, Consumer<Entry> out) {
        this.window = window;
        this.info = info;
        this.out = out;
    }

    @Override
    public ConnectionLedger follow(Connection connection, Merger session) {
        session.execute(() -> openConnections++);
        return new ConnectionLedger(session);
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
            Entry entry = decided.remove();
            if (kept != null) {
                kept.remove(entry.number);
            }
            out.accept(entry);
        }
    }

    /** Makes one connection's rows. They wait on the session's side, since all connections share the room for that. */
    public final class ConnectionLedger implements SessionListener {
        private final Merger session;
        private final Deque<Entry> fromClient = new ArrayDeque<>();
        private final Deque<Entry> fromServer = new ArrayDeque<>();
        private @Nullable Entry current;

        private ConnectionLedger(Merger session) {
            this.session = session;
        }

        private Deque<Entry> undecided(Direction direction) {
            return direction.fromServer() ? fromServer : fromClient;
        }

        @Override
        public void packet(Connection connection, PacketEvent event) {
            Datagram datagram = event.datagram();
            if (!connection.window().contains(datagram.time())) {
                current = null;
                return;
            }
            Moment moment = new Moment(info, connection.id(), datagram.number(), datagram.time());
            Entry entry = new Entry(event, Tables.PACKETS.cells(new Table.Row<>(moment, connection, event)));
            Deque<Entry> waiting = event.order() == PacketEvent.Order.UNNUMBERED ? null : undecided(event.direction());
            current = entry;
            session.execute(() -> add(entry, waiting));
        }

        /** {@code waiting} is null for a packet that can get no verdict. */
        private void add(Entry entry, @Nullable Deque<Entry> waiting) {
            handOnAllBut(window);
            if (kept != null) {
                kept.put(entry.number, entry);
            }
            if (waiting == null) {
                decided.add(entry);
                return;
            }
            insertInOrder(waiting, entry);
            int share = Math.max(MIN_UNDECIDED, Math.min(MAX_UNDECIDED, ALL_UNDECIDED / openConnections));
            while (waiting.size() > share) {
                decided.add(waiting.remove());
            }
        }

        /** Only a packet that came late goes anywhere but last. */
        private static void insertInOrder(Deque<Entry> waiting, Entry entry) {
            if (waiting.isEmpty() || waiting.getLast().sequence <= entry.sequence) {
                waiting.add(entry);
                return;
            }
            Entry later = waiting.removeLast();
            insertInOrder(waiting, entry);
            waiting.add(later);
        }

        /** Adds to the notes of an earlier packet of this connection, unless its row has been handed on. */
        public void noteOn(long packetNumber, String text) {
            session.execute(
                    () -> {
                        Entry entry = kept == null ? null : kept.get(packetNumber);
                        if (entry != null) {
                            entry.add(text);
                        }
                    },
                    text.length());
        }

        /** Adds to the notes of the packet being decoded. */
        public void note(String text) {
            Entry entry = current;
            if (entry != null) {
                session.execute(() -> entry.add(text), text.length());
            }
        }

        @Override
        public void verdict(Connection connection, Direction direction, long sequence, Delivery delivery) {
            session.execute(() -> decide(undecided(direction), sequence, delivery));
        }

        private void decide(Deque<Entry> waiting, long sequence, Delivery delivery) {
            // Verdicts come in order, so an older packet that is still here has been passed over.
            while (!waiting.isEmpty() && waiting.element().sequence <= sequence) {
                Entry entry = waiting.remove();
                entry.cells[DELIVERY] = (entry.sequence == sequence ? delivery : Delivery.UNKNOWN).label();
                decided.add(entry);
            }
        }

        @Override
        public void connectionEnded(Connection connection) {
            session.execute(() -> {
                decided.addAll(fromClient);
                decided.addAll(fromServer);
                openConnections--;
            });
        }
    }
}
