package dev.unbunch.route;

import dev.unbunch.connection.CarriedState;
import dev.unbunch.connection.ConnectionIntake;
import dev.unbunch.connection.KeySearch;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.net.PackedDatagrams;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.session.Connection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The router's side of one connection: its flows, its shard, and when it was last heard. */
final class Route {
    final Connection connection;
    final Shard shard;
    final RouteClock clock;
    final List<FlowKey> keys = new ArrayList<>(1);

    /** The connection's first addresses, kept at hand since every datagram is compared with them. */
    final Endpoint client;

    final Endpoint server;

    /** Only the shard may use it while a round is under way. */
    final RouteDecoder decoder;

    /** The position of its latest datagram in the {@link Round} that is being filled. */
    int lastQueued;

    /** The position of its first datagram in each of the two rounds. One is filled while the other is decoded. */
    private int firstInEven = PackedDatagrams.NONE;

    private int firstInOdd = PackedDatagrams.NONE;

    private final int clientHandshakeBit;
    private final int serverHandshakeBit;

    /** The server's address in each flow that is this connection on the other side of a NAT. */
    private @Nullable Map<FlowKey, Endpoint> translated;

    private boolean hadData;
    private long lastHeard;
    private long idleLimit;

    /** {@code carried} is what an earlier file of a ring knew of the connection. */
    Route(Connection connection, Shard shard, RouteClock clock, KeySearch keySearch, @Nullable CarriedState carried) {
        this.connection = connection;
        this.shard = shard;
        this.clock = clock;
        client = connection.client();
        server = connection.server();
        decoder = new RouteDecoder(connection, shard, keySearch, carried);
        clientHandshakeBit = PacketCodec.handshakeBit(Direction.CLIENT_TO_SERVER, connection.profile());
        serverHandshakeBit = PacketCodec.handshakeBit(Direction.SERVER_TO_CLIENT, connection.profile());
    }

    int firstIn(int round) {
        return round == 0 ? firstInEven : firstInOdd;
    }

    void setFirstIn(int round, int position) {
        if (round == 0) {
            firstInEven = position;
        } else {
            firstInOdd = position;
        }
    }

    /** Only the shard may use it while a round is under way. */
    ConnectionIntake intake() {
        return decoder.intake();
    }

    /** Takes a flow as this connection under other addresses. The shard must be at rest. */
    void addTranslation(Endpoint otherClient, Endpoint otherServer) {
        translated = translated == null ? new HashMap<>() : translated;
        translated.put(FlowKey.of(otherClient, otherServer), otherServer);
        decoder.secondTap.expect();
        connection.tapFaults().noteTranslation(otherClient, otherServer);
    }

    /** A datagram of one of its flows, under the connection's own addresses. */
    Datagram untranslate(Datagram datagram) {
        Endpoint otherServer = translated == null ? null : translated.get(FlowKey.of(datagram));
        if (otherServer == null) {
            return datagram;
        }
        boolean down = datagram.source().equals(otherServer);
        return new Datagram(
                datagram.number(),
                datagram.time(),
                down ? server : client,
                down ? client : server,
                datagram.payload(),
                datagram.size());
    }

    /** Whether it is a handshake packet that follows data, as when a client connects again from the same port. */
    boolean mayStartAnother(Datagram datagram) {
        boolean handshake = isHandshake(datagram);
        hadData |= !handshake;
        return handshake && hadData;
    }

    boolean isHandshake(Datagram datagram) {
        int bit = datagram.source().equals(server) ? serverHandshakeBit : clientHandshakeBit;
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
