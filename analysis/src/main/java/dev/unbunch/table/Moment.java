package dev.unbunch.table;

import dev.unbunch.diagnose.Finding;
import dev.unbunch.source.SessionInfo;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The cells that every table starts with. The rows of one packet share them, so they are computed once. */
final class Moment {
    static final List<Column> COLUMNS = List.of(
            new Column(
                    "session",
                    Column.Type.TEXT,
                    "The session: the file's name and a hash of its size and first packet."),
            new Column("connection_id", Column.Type.INTEGER, "The connection, counted from 1 within its session."),
            new Column("packet_number", Column.Type.LONG, "Wireshark's frame number."),
            new Column("time", Column.Type.DOUBLE, "Seconds from the session's first packet."),
            new Column("timestamp", Column.Type.TIMESTAMP, "The same moment in UTC, to the microsecond."),
            new Column("time_ns", Column.Type.LONG, "The same moment in nanoseconds since the Unix epoch."));

    private final SessionInfo session;
    private final int connectionId;
    private final long packetNumber;
    private final long time;
    private final @Nullable Object[] cells;

    Moment(SessionInfo session, int connectionId, long packetNumber, long time) {
        this.session = session;
        this.connectionId = connectionId;
        this.packetNumber = packetNumber;
        this.time = time;
        cells = new @Nullable Object[] {
            session.id(),
            connectionId,
            packetNumber,
            session.seconds(time),
            Instant.ofEpochSecond(time / 1_000_000_000, time % 1_000_000_000 / 1000 * 1000),
            time
        };
    }

    /** For a row about a whole session, which has no connection or packet. */
    static Moment startOf(SessionInfo session) {
        Moment start = new Moment(session, 0, 0, session.startTime());
        Arrays.fill(start.cells, 1, 3, null);
        return start;
    }

    /** The moment of a finding, which may be about the whole session. */
    static Moment of(SessionInfo session, Finding finding) {
        if (finding.connectionId() == Finding.NO_CONNECTION) {
            return startOf(session);
        }
        long packet =
                finding.packetNumbers().isEmpty() ? 0 : finding.packetNumbers().get(0);
        return new Moment(
                session, finding.connectionId(), packet, session.startTime() + Math.round(finding.time() * 1e9));
    }

    SessionInfo session() {
        return session;
    }

    /** This moment if it is the one described, and otherwise a new one. */
    Moment at(int otherConnection, long otherPacket, long otherTime) {
        return otherConnection == connectionId && otherPacket == packetNumber && otherTime == time
                ? this
                : new Moment(session, otherConnection, otherPacket, otherTime);
    }

    /** Returns how many cells it filled. */
    int fill(@Nullable Object[] row) {
        System.arraycopy(cells, 0, row, 0, cells.length);
        return cells.length;
    }
}
