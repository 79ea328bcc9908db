package dev.unbunch.table;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.NetObject;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.diagnose.Diagnoser;
import dev.unbunch.diagnose.Finding;
import dev.unbunch.diagnose.Journey;
import dev.unbunch.net.Direction;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Damage;
import dev.unbunch.session.DecodedBlock;
import dev.unbunch.session.DecodedField;
import dev.unbunch.session.PacketEvent;
import dev.unbunch.session.PerConnection;
import dev.unbunch.session.SessionListener;
import dev.unbunch.source.SessionInfo;
import dev.unbunch.text.RowWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns session events into the rows of the tables that have a writer. */
public final class RowCollector implements SessionListener {
    private final SessionInfo session;
    private final Map<Table<?>, ? extends RowWriter> writers;
    private final PacketLedger ledger;
    private Moment latest;

    public RowCollector(SessionInfo session, Map<Table<?>, ? extends RowWriter> writers) {
        this.session = session;
        this.writers = writers;
        latest = new Moment(session, 0, 0, 0);
        ledger = new PacketLedger(
                session,
                PacketLedger.NARROW_WINDOW,
                entry -> write(requireNonNull(writers.get(Tables.PACKETS)), entry.cells()));
    }

    /** The listener to decode with. */
    public SessionListener listener() {
        SessionListener all = writers.containsKey(Tables.PACKETS) ? andThen(ledger) : this;
        return all.andThen(new PerConnection(this::ledgers));
    }

    private SessionListener ledgers(Connection connection) {
        SessionListener actors = new ActorLedger(
                life -> add(
                        Tables.ACTORS,
                        connection,
                        life.actor().start().number(),
                        life.actor().start().time(),
                        life),
                tally -> add(ContentTables.CLASSES, connection, tally.start.number(), tally.start.time(), tally));
        if (writers.containsKey(TimelineLedger.TABLE)) {
            actors = actors.andThen(new TimelineLedger(
                    session,
                    second -> add(
                            TimelineLedger.TABLE,
                            connection,
                            second.firstPacket,
                            session.startTime() + second.number * 1_000_000_000L,
                            second)));
        }
        return !writers.containsKey(ContentTables.BANDWIDTH)
                ? actors
                : actors.andThen(new BandwidthLedger(
                        session,
                        item -> add(
                                ContentTables.BANDWIDTH,
                                connection,
                                item.firstPacket(),
                                session.startTime() + item.second() * 1_000_000_000L,
                                item)));
    }

    /** Writes the rows that were held back, and those of the diagnosis. */
    public void finish(Diagnoser diagnosis) {
        ledger.finish();
        for (Finding finding : diagnosis.findings()) {
            add(
                    FindingTables.FINDINGS,
                    new Table.Row<>(
                            new Moment(
                                    session,
                                    finding.connectionId(),
                                    finding.packetNumbers().isEmpty()
                                            ? 0
                                            : finding.packetNumbers().get(0),
                                    session.startTime() + Math.round(finding.time() * 1e9)),
                            null,
                            finding));
        }
        for (Journey journey : diagnosis.journeys()) {
            add(
                    FindingTables.JOURNEYS,
                    new Table.Row<>(
                            new Moment(session, journey.connection(), journey.packetNumber(), journey.time()),
                            null,
                            journey));
        }
    }

    @Override
    public void bunch(Connection connection, PacketEvent packet, Bunch bunch, ChannelType type, boolean resent) {
        add(
                Tables.BUNCHES,
                connection,
                packet.datagram().number(),
                packet.datagram().time(),
                new Tables.BunchItem(packet, bunch, type, resent));
    }

    @Override
    public void message(Connection connection, Arrival arrival, ControlMessage message) {
        add(
                Tables.MESSAGES,
                connection,
                arrival.number(),
                arrival.time(),
                new Tables.MessageItem(arrival.direction(), message));
    }

    @Override
    public void objectExported(Connection connection, Arrival arrival, NetObject object) {
        add(Tables.OBJECTS, connection, arrival.number(), arrival.time(), object);
    }

    @Override
    public boolean wantsBlocks() {
        return Stream.of(ContentTables.BLOCKS, ContentTables.PROPERTIES, ContentTables.RPCS, FindingTables.FINDINGS)
                .anyMatch(writers::containsKey);
    }

    @Override
    public void block(Connection connection, Arrival arrival, DecodedBlock block) {
        Direction direction = arrival.direction();
        add(
                ContentTables.BLOCKS,
                connection,
                arrival.number(),
                arrival.time(),
                new ContentTables.BlockItem(direction, block));
        for (DecodedField property : block.properties()) {
            add(
                    ContentTables.PROPERTIES,
                    connection,
                    arrival.number(),
                    arrival.time(),
                    new ContentTables.FieldItem(direction, block, property));
        }
        for (DecodedField call : block.calls()) {
            add(
                    ContentTables.RPCS,
                    connection,
                    arrival.number(),
                    arrival.time(),
                    new ContentTables.FieldItem(direction, block, call));
        }
    }

    @Override
    public void damage(Connection connection, Damage damage) {
        add(
                Tables.DAMAGE,
                connection,
                damage.arrival().number(),
                damage.arrival().time(),
                damage);
    }

    @Override
    public void connectionEnded(Connection connection) {
        add(Tables.CONNECTIONS, connection, connection.firstPacket(), connection.startTime(), connection);
    }

    private <T> void add(Table<T> table, Connection connection, long packetNumber, long time, T item) {
        latest = latest.at(connection.id(), packetNumber, time);
        add(table, new Table.Row<>(latest, connection, item));
    }

    private <T> void add(Table<T> table, Table.Row<T> row) {
        RowWriter writer = writers.get(table);
        if (writer != null) {
            write(writer, table.cells(row));
        }
    }

    private static void write(RowWriter writer, @Nullable Object[] cells) {
        try {
            writer.write(cells);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
