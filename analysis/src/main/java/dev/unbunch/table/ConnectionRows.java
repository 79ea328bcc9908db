package dev.unbunch.table;

import dev.unbunch.actor.NetObject;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.net.Datagram;
import dev.unbunch.players.PlayerState;
import dev.unbunch.players.PositionLog;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Damage;
import dev.unbunch.session.Gap;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.Move;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.PacketEvent;
import dev.unbunch.session.SessionListener;
import dev.unbunch.session.Window;
import dev.unbunch.source.SessionInfo;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns one connection's events into rows. The cells are computed on its thread, and written by the session. */
final class ConnectionRows implements SessionListener {
    private final SessionInfo info;
    private final Set<Table<?>> tables;
    private final Supplier<OpenBatches> batches;
    private @Nullable OpenBatches latest;

    /** {@code batches} gives those that the calling thread may fill. */
    ConnectionRows(SessionInfo info, Set<Table<?>> tables, Supplier<OpenBatches> batches) {
        this.info = info;
        this.tables = tables;
        this.batches = batches;
    }

    /** This listener, followed by those for the tables whose rows add up many events. */
    SessionListener withLedgers(Connection connection) {
        SessionListener all = andThen(new ActorLedger(
                life -> write(ActorTable.TABLE, connection, life.actor().start(), life),
                tally -> write(ContentTables.CLASSES, connection, tally.start, tally)));
        if (tables.contains(TimelineLedger.TABLE)) {
            all = all.andThen(new TimelineLedger(
                    info,
                    second -> write(
                            TimelineLedger.TABLE, connection, second.firstPacket, startOf(second.number), second)));
        }
        if (tables.contains(ContentTables.BANDWIDTH)) {
            all = all.andThen(new BandwidthLedger(
                    info,
                    item -> write(
                            ContentTables.BANDWIDTH, connection, item.firstPacket(), startOf(item.second()), item)));
        }
        if (tables.contains(PlayerTables.PLAYERS) || tables.contains(PlayerTables.POSITIONS)) {
            all = all.andThen(playerRows(connection));
        }
        return all;
    }

    private SessionListener playerRows(Connection connection) {
        PositionLog log =
                new PositionLog(position -> add(PlayerTables.POSITIONS, connection, position.arrival(), position));
        return log.roster().andThen(new SessionListener() {
            @Override
            public void connectionEnded(Connection ended) {
                log.finish();
                for (PlayerState player : log.roster().players()) {
                    write(PlayerTables.PLAYERS, ended, player.actor().start(), player);
                }
            }
        });
    }

    private long startOf(long second) {
        return info.startTime() + second * 1_000_000_000L;
    }

    @Override
    public void bunch(Connection connection, PacketEvent packet, Bunch bunch, ChannelType type, boolean resent) {
        Datagram datagram = packet.datagram();
        if (connection.window().contains(datagram.time())) {
            write(
                    Tables.BUNCHES,
                    connection,
                    datagram.number(),
                    datagram.time(),
                    new Tables.BunchItem(packet, bunch, type, resent));
        }
    }

    @Override
    public void message(Connection connection, Arrival arrival, ControlMessage message) {
        add(Tables.MESSAGES, connection, arrival, new Tables.MessageItem(arrival.direction(), message));
    }

    @Override
    public void objectExported(Connection connection, Arrival arrival, NetObject object) {
        write(Tables.OBJECTS, connection, arrival, object);
    }

    @Override
    public boolean wantsUpdates() {
        return Stream.of(ContentTables.BLOCKS, ContentTables.PROPERTIES, ContentTables.RPCS, FindingTables.FINDINGS)
                .anyMatch(tables::contains);
    }

    @Override
    public void updated(Connection connection, ObjectUpdate update) {
        add(ContentTables.BLOCKS, connection, update.arrival(), new ContentTables.Content(update, null));
        List<MemberValue> properties = update.reading().properties();
        for (int i = 0; i < properties.size(); i++) {
            add(
                    ContentTables.PROPERTIES,
                    connection,
                    update.arrival(),
                    new ContentTables.Content(update, properties.get(i)));
        }
    }

    @Override
    public void called(Connection connection, ObjectUpdate update, MemberValue call) {
        add(ContentTables.RPCS, connection, update.arrival(), new ContentTables.Content(update, call));
    }

    @Override
    public void moved(Connection connection, Move move) {
        add(MoveTable.MOVES, connection, move.arrival(), move);
    }

    @Override
    public void damage(Connection connection, Damage damage) {
        add(Tables.DAMAGE, connection, damage.arrival(), damage);
    }

    @Override
    public void connectionEnded(Connection connection) {
        Window window = connection.window();
        for (Gap gap : connection.gaps().all()) {
            if (window.overlaps(gap.from(), gap.to())) {
                write(GapTable.GAPS, connection, gap.fromPacket(), gap.from(), gap);
            }
        }
        if (connection.isInWindow()) {
            write(
                    Tables.CONNECTIONS,
                    connection,
                    connection.firstPacket(),
                    window.clip(connection.startTime()),
                    connection);
        }
    }

    /** A row for one moment, which stands only if that is in the window. */
    private <T> void add(Table<T> table, Connection connection, Arrival arrival, T item) {
        if (connection.window().contains(arrival.time())) {
            write(table, connection, arrival, item);
        }
    }

    private <T> void write(Table<T> table, Connection connection, Arrival arrival, T item) {
        write(table, connection, arrival.number(), arrival.time(), item);
    }

    private <T> void write(Table<T> table, Connection connection, long packetNumber, long time, T item) {
        OpenBatches open = latest;
        if (open == null || !open.isShardsOwn()) {
            open = batches.get();
            latest = open;
        }
        open.add(table, new Row<>(info, connection, packetNumber, time, item));
    }
}
