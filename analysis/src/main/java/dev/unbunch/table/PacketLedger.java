package dev.unbunch.table;

import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Delivery;
import dev.unbunch.session.PacketEvent;
import dev.unbunch.session.SessionDecoder;
import dev.unbunch.session.SessionListener;
import dev.unbunch.source.SessionInfo;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Holds each row of {@code packets} until the peer has given its verdict, then hands the rows on in frame order. The order is exact unless a verdict comes later than its window allows.
 */
public final class PacketLedger implements SessionListener {
    /** A packet's cells, and a few words on what it held. */
    public static final class Entry implements Comparable<Entry> {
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

        @Override
        public int compareTo(Entry other) {
            return Long.compare(number, other.number);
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

    private final SessionInfo session;
    private final int window;
    private final Consumer<Entry> out;
    private final Map<Connection, Map<Direction, Deque<Entry>>> undecided = new HashMap<>();
    private final PriorityQueue<Entry> decided = new PriorityQueue<>();
    private @Nullable Entry current;

    /** {@code window} is in packets. */
    public PacketLedger(SessionInfo session, int window, Consumer<Entry> out) {
        this.window = window;
        this.session = session;
        this.out = out;
    }

    @Override
    public void packet(Connection connection, PacketEvent event) {
        while (decided.size() > window) {
            out.accept(decided.remove());
        }
        Datagram datagram = event.datagram();
        current = new Entry(
                event,
                Tables.PACKETS.cells(new Table.Row<>(
                        new Moment(session, connection.id(), datagram.number(), datagram.time()), connection, event)));
        if (event.order() == PacketEvent.Order.UNNUMBERED) {
            decided.add(current);
            return;
        }
        Deque<Entry> waiting = waiting(connection, event.direction());
        waiting.add(current);
        int share = Math.max(MIN_UNDECIDED, Math.min(MAX_UNDECIDED, ALL_UNDECIDED / undecided.size()));
        while (waiting.size() > share) {
            decided.add(waiting.remove());
        }
    }

    /** Adds to the notes of the packet being decoded. */
    public void note(String text) {
        if (current != null) {
            current.notes = current.notes.isEmpty() ? text : current.notes + ", " + text;
        }
    }

    @Override
    public void verdict(Connection connection, Direction direction, long sequence, Delivery delivery) {
        for (Iterator<Entry> entries = waiting(connection, direction).iterator(); entries.hasNext(); ) {
            Entry entry = entries.next();
            // Verdicts come in order, so an older packet that is still here has been passed over.
            if (entry.sequence <= sequence) {
                entry.cells[DELIVERY] = (entry.sequence == sequence ? delivery : Delivery.UNKNOWN).label();
                entries.remove();
                decided.add(entry);
            }
        }
    }

    private Deque<Entry> waiting(Connection connection, Direction direction) {
        return undecided
                .computeIfAbsent(connection, unused -> new EnumMap<>(Direction.class))
                .computeIfAbsent(direction, unused -> new ArrayDeque<>());
    }

    @Override
    public void connectionEnded(Connection connection) {
        Map<Direction, Deque<Entry>> left = undecided.remove(connection);
        if (left != null) {
            left.values().forEach(decided::addAll);
        }
    }

    /** Hands on what is left, once every connection has ended. */
    public void finish() {
        while (!decided.isEmpty()) {
            out.accept(decided.remove());
        }
    }
}
