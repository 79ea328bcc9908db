package dev.unbunch.table;

import static java.util.Objects.requireNonNull;

import dev.unbunch.session.Connection;
import dev.unbunch.source.SessionInfo;
import org.jspecify.annotations.Nullable;

/** An item, and where and when it happened: what the cells of one row are computed from. */
final class Row<T> {
    /** In place of a connection's id, for a row about a whole session. It has no packet either. */
    static final int NO_CONNECTION = 0;

    final int connectionId;
    final long packetNumber;
    final long time;

    private final SessionInfo session;
    private final @Nullable Connection open;
    private final T item;
    private boolean isNull;

    Row(SessionInfo session, Connection connection, long packetNumber, long time, T item) {
        this(session, connection, connection.id(), packetNumber, time, item);
    }

    /** For a row that is made away from its connection. */
    Row(SessionInfo session, int connectionId, long packetNumber, long time, T item) {
        this(session, null, connectionId, packetNumber, time, item);
    }

    private Row(
            SessionInfo session, @Nullable Connection open, int connectionId, long packetNumber, long time, T item) {
        this.session = session;
        this.open = open;
        this.connectionId = connectionId;
        this.packetNumber = packetNumber;
        this.time = time;
        this.item = item;
    }

    T item() {
        return item;
    }

    SessionInfo session() {
        return session;
    }

    Connection connection() {
        return requireNonNull(open);
    }

    /** What a cell of numbers returns in order to be null. No number could stand for that, as the wire can send any. */
    int none() {
        isNull = true;
        return 0;
    }

    /** Null for a negative number. */
    int unlessNegative(int value) {
        return value < 0 ? none() : value;
    }

    long unlessZero(long value) {
        return value == 0 ? none() : value;
    }

    long unboxed(@Nullable Long value) {
        return value == null ? none() : value;
    }

    double unboxed(@Nullable Double value) {
        return value == null ? none() : value;
    }

    boolean unboxed(@Nullable Boolean value) {
        isNull = value == null;
        return value != null && value;
    }

    /** Whether the cell that was just computed is null. */
    boolean takeNull() {
        boolean was = isNull;
        isNull = false;
        return was;
    }
}
