package dev.unbunch.route;

import static java.util.Objects.requireNonNull;

import dev.unbunch.connection.CarriedState;
import dev.unbunch.connection.ConnectionDecoder;
import dev.unbunch.connection.ConnectionIntake;
import dev.unbunch.connection.KeySearch;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.net.PackedDatagrams;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.session.Connection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The router's side of one connection: its flows, its shard, and when it was last heard. */
final class Route {
    /** The route's datagrams in one {@link Round}, as positions there. */
    static final class Queue {
        int first = PackedDatagrams.NONE;
        int last;

        boolean isEmpty() {
            return first == PackedDatagrams.NONE;
        }
    }

    final Connection connection;
    final Shard shard;
    final RouteClock clock;
    final SecondTap secondTap;
    final List<FlowKey> keys = new ArrayList<>(1);

    /** One round is filled while the other is decoded. */
    final Queue[] queues = {new Queue(), new Queue()};

    /** What its connection keeps, as its shard last counted it. */
    long weight;

    private final KeySearch keySearch;
    private final int clientHandshakeBit;
    private final int serverHandshakeBit;
    private @Nullable CarriedState carried;
    private @Nullable ConnectionIntake intake;

    /** The server's address in each flow that is this connection on the other side of a NAT. */
    private Map<FlowKey, Endpoint> translated = Map.of();

    /** The datagrams that turned out to be the next connection's. */
    private List<Datagram> refused = List.of();

    private boolean adoptsNext;
    private boolean hadData;
    private long lastHeard;
    private long idleLimit;

    /** {@code carried} is what an earlier file of a ring knew of the connection. */
    Route(Connection connection, Shard shard, RouteClock clock, KeySearch keySearch, @Nullable CarriedState carried) {
        this.connection = connection;
        this.shard = shard;
        secondTap = new SecondTap(connection);
        this.clock = clock;
        this.keySearch = keySearch;
        this.carried = carried;
        clientHandshakeBit = PacketCodec.handshakeBit(Direction.CLIENT_TO_SERVER, connection.profile());
        serverHandshakeBit = PacketCodec.handshakeBit(Direction.SERVER_TO_CLIENT, connection.profile());
    }

    /** Only the shard may use it while a round is under way. */
    ConnectionIntake intake() {
        return requireNonNull(intake);
    }

    /** The next datagram is the connection's whatever it holds, so that routing a sample always makes progress. */
    void adoptNext() {
        adoptsNext = true;
    }

    /** Takes a flow as this connection under other addresses. The shard must be at rest. */
    void addTranslation(Endpoint client, Endpoint server) {
        translated = new HashMap<>(translated);
        translated.put(FlowKey.of(client, server), server);
        secondTap.expect();
        connection.tapFaults().noteTranslation(client, server);
    }

    /** A datagram of one of its flows, under the connection's own addresses. */
    Datagram untranslate(FlowKey key, Datagram datagram) {
        Endpoint server = translated.isEmpty() ? null : translated.get(key);
        if (server == null) {
            return datagram;
        }
        boolean down = datagram.source().equals(server);
        return new Datagram(
                datagram.number(),
                datagram.time(),
                down ? connection.server() : connection.client(),
                down ? connection.client() : connection.server(),
                datagram.payload(),
                datagram.size());
    }

    /** Runs on the shard. Returns false if another connection has started, and this one must {@link #finish}. */
    boolean offer(Datagram datagram) {
        if (intake == null) {
            ConnectionDecoder decoder = shard.open(connection);
            if (carried != null) {
                decoder.restore(carried, datagram);
                carried = null;
            }
            intake = new ConnectionIntake(decoder, keySearch);
        }
        ConnectionIntake.Reading reading = intake.read(datagram);
        boolean withheld = secondTap.withholds(datagram, reading.packet());
        if (offerReleased() && (withheld || offer(reading))) {
            return true;
        }
        if (!withheld) {
            refuse(datagram);
        }
        return false;
    }

    private boolean offer(ConnectionIntake.Reading reading) {
        if (adoptsNext) {
            adoptsNext = false;
            intake().adopt(reading);
        } else if (!intake().offer(reading)) {
            return false;
        }
        shard.endTime = Math.max(shard.endTime, reading.datagram().time());
        return true;
    }

    /** Passes on the repeats that proved to be no tap's. Returns false if one starts another connection. */
    private boolean offerReleased() {
        for (Datagram repeat = secondTap.nextReleased(); repeat != null; repeat = secondTap.nextReleased()) {
            if (!refused.isEmpty() || !offer(intake().read(repeat))) {
                refuse(repeat);
            }
        }
        return refused.isEmpty();
    }

    private void refuse(Datagram datagram) {
        if (refused.isEmpty()) {
            refused = new ArrayList<>(intake().takeHeld());
        }
        refused.add(datagram.copy());
    }

    /** Ends the connection. Returns the datagrams that it was offered and that are not its own. */
    List<Datagram> finish() {
        secondTap.finish();
        offerReleased();
        List<Datagram> leftovers = new ArrayList<>(refused);
        leftovers.addAll(intake().finish());
        leftovers.sort(Comparator.comparingLong(Datagram::number));
        return leftovers;
    }

    /** Whether it is a handshake packet that follows data, as when a client connects again from the same port. */
    boolean mayStartAnother(Datagram datagram) {
        boolean handshake = isHandshake(datagram);
        hadData |= !handshake;
        return handshake && hadData;
    }

    boolean isHandshake(Datagram datagram) {
        int bit = datagram.source().equals(connection.server()) ? serverHandshakeBit : clientHandshakeBit;
        return bit >= 0
                && bit < datagram.payload().length()
                && datagram.payload().get(bit);
    }

    void heardAt(long now) {
        lastHeard = now;
        idleLimit = ConnectionIntake.CLOSED_IDLE;
    }

    /** Needs nothing of the shard. */
    boolean mayBeIdle(long now) {
        return now - lastHeard > idleLimit;
    }

    /** Once its datagrams have been decoded. */
    boolean isIdle(long now) {
        idleLimit = intake().idleLimit();
        return mayBeIdle(now);
    }
}
