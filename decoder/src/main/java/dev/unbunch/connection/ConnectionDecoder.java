package dev.unbunch.connection;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.ObjectRef;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelSequencer;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.handshake.Cookie;
import dev.unbunch.infer.Versions;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.packet.AckRecord;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketHeader;
import dev.unbunch.replication.ClassSources;
import dev.unbunch.replication.ReplicationFormat;
import dev.unbunch.replication.ReplicationLink;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Counts;
import dev.unbunch.session.Damage;
import dev.unbunch.session.Delivery;
import dev.unbunch.session.Fault;
import dev.unbunch.session.Login;
import dev.unbunch.session.PacketEvent;
import dev.unbunch.session.SessionListener;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Follows the packets of one connection: counts them, applies their acks, and passes their bunches on. */
public final class ConnectionDecoder implements ReplicationLink {
    /** An ack record says of one packet what bit 0 of a history does. */
    private static final Bits ONE_ACK = Bits.ofBinary("1");

    final Connection connection;
    private final SessionListener listener;
    private final ReplicationFormat replication;
    private final ChannelDecoder channels;
    private final ObservedStream fromClient;
    private final ObservedStream fromServer;
    private final GapFinder gaps;

    private ConnectionDecoder(
            Connection connection,
            SessionListener listener,
            ClassSources classes,
            Function<ReplicationLink, ReplicationFormat> format) {
        this.connection = connection;
        this.listener = listener;
        gaps = new GapFinder(connection);
        replication = format.apply(this);
        channels = new ChannelDecoder(connection, listener, replication, () -> ReplicationFormat.iris(this, classes));
        fromClient = new ObservedStream(connection, Direction.CLIENT_TO_SERVER, listener, channels);
        fromServer = new ObservedStream(connection, Direction.SERVER_TO_CLIENT, listener, channels);
    }

    /** Tells the session's listener of a new connection, and returns that connection's decoder. */
    public static ConnectionDecoder start(
            Connection connection,
            SessionListener session,
            ClassSources classes,
            Function<ReplicationLink, ReplicationFormat> format) {
        SessionListener listener = session.forConnection(connection);
        listener.connectionStarted(connection);
        return new ConnectionDecoder(connection, listener, classes, format);
    }

    @Override
    public Connection connection() {
        return connection;
    }

    @Override
    public SessionListener listener() {
        return listener;
    }

    /** Roughly the bytes that a sender has made it keep. */
    long weight() {
        return connection.objects().weight()
                + channels.weight()
                + replication.weight()
                + fromClient.weight()
                + fromServer.weight();
    }

    Direction direction(Datagram datagram) {
        return datagram.direction(connection.server());
    }

    ObservedStream stream(Direction direction) {
        return direction.fromServer() ? fromServer : fromClient;
    }

    public Packet read(Datagram datagram) {
        return connection.tracker().read(datagram, direction(datagram));
    }

    /** Whether a data packet's number follows on from this connection's. */
    boolean isContinuedBy(Datagram datagram, PacketHeader header) {
        return stream(direction(datagram)).window.isContinuedBy(header.sequence());
    }

    /** Takes the first packet numbers from the cookie, unless packets have already shown them. */
    void expect(Cookie cookie) {
        for (Direction direction : Direction.values()) {
            stream(direction).window.expect(cookie.firstSequence(direction));
        }
    }

    void accept(Datagram datagram, Packet packet) {
        Direction direction = direction(datagram);
        ObservedStream stream = stream(direction);
        ObservedStream peer = stream(direction.reverse());
        followJoin(datagram, packet);
        Counts counts = connection.counts(direction, datagram.time());
        connection.noteTime(datagram.time());
        stream.window.countIn(counts);
        peer.window.countIn(connection.counts(direction.reverse(), datagram.time()));
        counts.add(Counter.BYTES, datagram.size());
        gaps.packet(datagram, packet, stream, peer);
        counts.increment(packet.isHandshake() ? Counter.HANDSHAKE_PACKETS : Counter.DATA_PACKETS);
        if (datagram.decrypted()) {
            counts.increment(Counter.DECRYPTED_PACKETS);
        }

        PacketHeader header = packet.header();
        PacketEvent.Order order = PacketEvent.Order.UNNUMBERED;
        // The header of a damaged packet may be damaged too, so it cannot start or move a sequence.
        if (header != null && (!(packet instanceof Packet.Damaged) || stream.window.isContinuedBy(header.sequence()))) {
            order = stream.window.see(header.sequence(), packet instanceof Packet.Data);
        } else if (!packet.isHandshake()) {
            stream.window.seeUnnumbered();
        }
        long sequence = header == null ? 0 : stream.window.unwrap(header.sequence());
        if (order == PacketEvent.Order.NEWEST) {
            stream.clock.note(header, datagram.time());
            connection.timing().packet(direction, sequence, datagram.time(), connection.window());
        } else if (order != PacketEvent.Order.UNNUMBERED) {
            counts.increment(order == PacketEvent.Order.LATE ? Counter.REORDERED_PACKETS : Counter.DUPLICATE_PACKETS);
        }
        PacketEvent event = new PacketEvent(datagram, direction, packet, sequence, order);
        listener.packet(connection, event);

        if (order != PacketEvent.Order.UNNUMBERED) {
            Delivery known = stream.window.delivery(sequence);
            if (known != Delivery.UNKNOWN) {
                listener.verdict(connection, direction, sequence, known);
            }
            if (!(packet instanceof Packet.Damaged)) {
                acknowledge(packet, peer.window, stream.window.followsWithoutGap(sequence));
            }
        }
        // The peer's gaps go first: this packet may answer bunches that wait behind one.
        peer.releaseHopeless(datagram.time(), stream.window.hasSeenAny());
        receive(event, counts);
        stream.releaseHopeless(datagram.time(), peer.window.hasSeenAny());
    }

    private void followJoin(Datagram datagram, Packet packet) {
        if (packet instanceof Packet.Greeting greeting && !greeting.handshake().restart()) {
            connection.window().noteJoining();
        } else if (packet instanceof Packet.Opaque) {
            connection.window().notePlay(datagram.time(), false);
        }
    }

    /** Takes a packet in internal-ack mode: numbered by counting, and delivered by definition. */
    public void acceptRecorded(Datagram datagram, Packet packet) {
        connection.window().noteJoining();
        Counts counts = connection.counts(Direction.SERVER_TO_CLIENT, datagram.time());
        connection.noteTime(datagram.time());
        counts.add(Counter.BYTES, datagram.size());
        counts.increment(Counter.DATA_PACKETS);
        counts.increment(Counter.ACKNOWLEDGED_PACKETS);
        PacketEvent event = new PacketEvent(
                datagram, Direction.SERVER_TO_CLIENT, packet, datagram.number(), PacketEvent.Order.NEWEST);
        listener.packet(connection, event);
        listener.verdict(connection, Direction.SERVER_TO_CLIENT, event.sequence(), Delivery.ACKNOWLEDGED);
        receive(event, counts);
    }

    /** Takes a whole bunch that a recording holds beside its packets. */
    public void acceptSide(Arrival arrival, Bunch bunch) {
        connection.noteTime(arrival.time());
        if (bunch.channel() < connection.profile().limits().maxChannels()) {
            channels.deliver(arrival, bunch, 0);
        }
    }

    /** Takes the exports that a recording holds beside its packets. */
    public void acceptExports(Arrival arrival, List<ObjectRef> exports) {
        channels.register(arrival, exports);
    }

    private void receive(PacketEvent event, Counts counts) {
        Datagram datagram = event.datagram();
        Packet packet = event.packet();
        Arrival arrival = new Arrival(event.direction(), datagram.number(), datagram.time(), event.sequence());
        if (packet instanceof Packet.Data data) {
            counts.increment(Counter.DECODED_PACKETS);
            for (int i = 0; i < data.bunches().size(); i++) {
                receive(event, arrival, data.bunches().get(i), counts);
            }
        } else {
            noteUndecoded(arrival, datagram, packet, counts);
        }
    }

    private static void acknowledge(Packet packet, DeliveryWindow peer, boolean complete) {
        PacketHeader header = requireNonNull(packet.header());
        if (header.ack() != PacketHeader.NO_ACK) {
            peer.acknowledge(header.ack(), header.anchor(), header.history(), complete);
        } else if (packet instanceof Packet.Data data) {
            for (AckRecord ack : data.acks()) {
                peer.acknowledge(ack.sequence(), ack.sequence(), ONE_ACK, complete);
            }
        }
    }

    private void receive(PacketEvent event, Arrival arrival, Bunch bunch, Counts counts) {
        counts.increment(Counter.BUNCHES);
        ChannelType type = channels.typeOf(bunch, arrival.direction());
        boolean resent = false;
        if (type == ChannelType.CONTROL && bunch.closes() && acknowledgesUnseen(event)) {
            connection.noteCloseMayAnswer();
        }
        if (event.order() != PacketEvent.Order.DUPLICATE) {
            Bunch rest = bunch.is(Bunch.HAS_EXPORTS) ? channels.readExports(arrival, bunch) : bunch;
            resent = stream(arrival.direction()).receive(arrival, rest) == ChannelSequencer.Receipt.REPEATED;
        }
        if (resent) {
            counts.increment(Counter.RESENT_BUNCHES);
        }
        listener.bunch(connection, event, bunch, type, resent);
    }

    private boolean acknowledgesUnseen(PacketEvent event) {
        PacketHeader header = event.packet().header();
        return header != null
                && header.ack() != PacketHeader.NO_ACK
                && stream(event.direction().reverse()).window.lead(header.ack()) > 0;
    }

    private void noteUndecoded(Arrival arrival, Datagram datagram, Packet packet, Counts counts) {
        counts.add(Counter.CUT_PACKETS, datagram.isCut() ? 1 : 0);
        if (packet instanceof Packet.Greeting greeting) {
            connection.login().note(arrival.time(), greeting.handshake());
        } else if (packet instanceof Packet.Authentication auth) {
            connection.login().note(arrival.time(), auth.message());
        } else if (packet instanceof Packet.Opaque) {
            counts.increment(Counter.ENCRYPTED_PACKETS);
            connection.opaquePackets().add(datagram, arrival.direction(), connection.profile());
        } else if (packet instanceof Packet.Damaged damaged) {
            counts.increment(Counter.DAMAGED_PACKETS);
            listener.damage(
                    connection,
                    new Damage(arrival, Fault.Unreadable.PACKET, -1, damaged.bitOffset(), damaged.reason()));
        }
    }

    CarriedState carriedState() {
        Login login = connection.login();
        List<Endpoint> addresses = connection.clientAddresses();
        return new CarriedState(
                addresses.get(addresses.size() - 1),
                connection.server(),
                connection.profile(),
                connection.tracker().possibleVersions(),
                Objects.toString(login.player(), ""),
                Objects.toString(login.map(), ""),
                connection.objects().all(),
                replication.openActors());
    }

    /** Takes what an earlier file of a ring knew, before the first datagram. */
    public void restore(CarriedState state, Datagram first) {
        Arrival arrival = new Arrival(Direction.SERVER_TO_CLIENT, first.number(), first.time(), 0);
        Versions possible = state.versions();
        if (possible == null) {
            connection.tracker().learnAll(state.profile());
        } else {
            connection.tracker().resume(state.profile(), possible);
        }
        connection.login().restore(state.player(), state.map());
        state.objects().forEach(connection.objects()::restore);
        state.objects().forEach(object -> listener.objectExported(connection, arrival, object));
        state.actors().forEach((channel, spawn) -> channels.restore(arrival, channel, spawn));
    }

    /** Reports whatever waits for later bytes, to free its memory. */
    void flush() {
        replication.flush();
    }

    public void finish() {
        fromServer.releaseAll();
        fromClient.releaseAll();
        channels.finish();
        gaps.finish();
        listener.connectionEnded(connection);
    }

    @Override
    public long holes() {
        return fromServer.window.holes()
                + connection.counts(Direction.SERVER_TO_CLIENT).get(Counter.SKIPPED_BUNCHES);
    }

    @Override
    public boolean isHolding(int channel) {
        return fromServer.isHolding(channel);
    }
}
