package dev.unbunch.diagnose;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.NetObject;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.control.MessageType;
import dev.unbunch.handshake.HandshakeType;
import dev.unbunch.iris.IrisBunch;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.packet.Packet;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Counts;
import dev.unbunch.session.Damage;
import dev.unbunch.session.Delivery;
import dev.unbunch.session.Gap;
import dev.unbunch.session.Login;
import dev.unbunch.session.Move;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.PacketEvent;
import dev.unbunch.session.SessionListener;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Passes one connection's events to the watchers that need them. It calls them directly, as this runs for every packet. */
final class ConnectionWatch implements SessionListener {
    /** Is told of each object that the connection gets a name for. */
    interface Exports {
        void exported(Arrival arrival, NetObject object);
    }

    private final Reporter reporter;
    private final Exports exports;
    private final Consumer<EndedConnection> ended;
    private final LinkWatch link;
    private final BacklogWatch fromClient;
    private final BacklogWatch fromServer;
    private final RateWatch rate;
    private final ActorWatch actors;
    private final MoveWatch movement = new MoveWatch();
    private final ReadingWatch reading = new ReadingWatch();
    private final List<EndedConnection.Move> moves = new ArrayList<>(0);
    private final Evidence login = new Evidence();
    private @Nullable Evidence close;
    private Endpoint client;
    private long firstUpdate;
    private long lastUpdate;
    private int initials;

    /** How many of the server's packets the capture held at the login's latest message. */
    private long capturedAtLogin;

    ConnectionWatch(
            Connection connection,
            Reporter reporter,
            ServerActivity.Recorder server,
            Overrides overrides,
            Exports exports,
            Consumer<EndedConnection> ended) {
        this.reporter = reporter;
        this.exports = exports;
        this.ended = ended;
        client = connection.client();
        link = new LinkWatch(connection, reporter, server);
        fromClient = new BacklogWatch(connection, Direction.CLIENT_TO_SERVER, overrides);
        fromServer = new BacklogWatch(connection, Direction.SERVER_TO_CLIENT, overrides);
        rate = new RateWatch(connection, overrides.rate());
        actors = new ActorWatch(connection, reporter, overrides);
    }

    private BacklogWatch backlog(Direction direction) {
        return direction.fromServer() ? fromServer : fromClient;
    }

    @Override
    public void packet(Connection connection, PacketEvent event) {
        if (connection.isRecording()) {
            return;
        }
        reading.packet(connection, event);
        Datagram datagram = event.datagram();
        if (event.packet() instanceof Packet.Greeting greeting && firstUpdate == 0) {
            login.add(datagram.number(), datagram.time());
            initials += greeting.handshake().type() == HandshakeType.INITIAL ? 1 : 0;
        } else if (event.packet() instanceof Packet.Authentication) {
            login.addLatest(new Arrival(event.direction(), datagram.number(), datagram.time(), 0));
        } else if (event.direction().fromServer() && !event.packet().isHandshake()) {
            if (!datagram.destination().equals(client)
                    && connection.clientAddresses().indexOf(datagram.destination()) > moves.size()) {
                moves.add(new EndedConnection.Move(
                        client,
                        datagram.destination(),
                        Evidence.of(datagram.number(), datagram.time()),
                        lastUpdate == 0 ? 0 : datagram.time() - lastUpdate));
                client = datagram.destination();
            }
            rate.sent(datagram);
        }
        link.packet(event, firstUpdate != 0 || login.count == 0);
    }

    @Override
    public void verdict(Connection connection, Direction direction, long sequence, Delivery delivery) {
        backlog(direction).verdict(sequence, delivery);
    }

    @Override
    public void bunch(Connection connection, PacketEvent packet, Bunch bunch, ChannelType type, boolean resent) {
        if (bunch.isReliable() && packet.order() != PacketEvent.Order.DUPLICATE && !connection.isRecording()) {
            backlog(packet.direction()).sent(packet, bunch.channel(), resent, actors.on(bunch.channel()));
        }
        if (bunch.isPartial()) {
            actors.fragment(packet, bunch);
        }
    }

    @Override
    public void objectExported(Connection connection, Arrival arrival, NetObject object) {
        exports.exported(arrival, object);
    }

    @Override
    public void controlBunch(Connection connection, Arrival arrival, Bunch bunch) {
        if (bunch.closes() && close == null) {
            close = new Evidence().add(arrival);
        }
    }

    @Override
    public void message(Connection connection, Arrival arrival, ControlMessage message) {
        switch (message.type()) {
            case NETSPEED -> rate.request((int) message.number("rate"));
            case ACTOR_CHANNEL_FAILURE -> actors.failed(arrival, (int) message.number("channel"));
            case HELLO, UPGRADE, CHALLENGE, LOGIN, WELCOME, FAILURE, JOIN -> {
                login.addLatest(arrival);
                capturedAtLogin = connection.counts(Direction.SERVER_TO_CLIENT).get(Counter.DATA_PACKETS);
            }
            default -> {}
        }
    }

    @Override
    public void actorOpened(Connection connection, Actor actor) {
        actors.opened(actor);
    }

    @Override
    public void actorBunch(
            Connection connection, Arrival arrival, @Nullable Actor actor, Bunch bunch, @Nullable ActorBunch content) {
        noteUpdate(arrival);
        if (actor != null) {
            actors.bunch(arrival, actor, bunch, content);
            rate.updated(arrival, actor);
        }
    }

    @Override
    public void irisBunch(Connection connection, Arrival arrival, Bunch bunch, @Nullable IrisBunch content) {
        if (content == null && !bunch.payload().isEmpty()) {
            reading.unreadIris(connection, arrival);
        }
    }

    @Override
    public void irisBatch(Connection connection, Arrival arrival, Actor actor) {
        noteUpdate(arrival);
        rate.updated(arrival, actor);
    }

    private void noteUpdate(Arrival arrival) {
        if (arrival.direction().fromServer()) {
            firstUpdate = firstUpdate == 0 ? arrival.time() : firstUpdate;
            lastUpdate = arrival.time();
        }
    }

    @Override
    public void updated(Connection connection, ObjectUpdate update) {
        backlog(update.arrival().direction()).name(update);
        actors.name(update);
    }

    @Override
    public void moved(Connection connection, Move move) {
        if (connection.window().contains(move.arrival().time())) {
            movement.moved(move);
        }
    }

    @Override
    public void actorEnded(Connection connection, Actor actor) {
        actors.ended(actor);
    }

    @Override
    public void damage(Connection connection, Damage damage) {
        actors.damage(damage);
        reading.damage(connection, damage);
    }

    private static long unreadIris(Connection connection) {
        return connection.total(Counter.IRIS_BUNCHES) - connection.total(Counter.IRIS_EXACT_BUNCHES);
    }

    private long playingFrom(Connection connection) {
        // Where actors cannot be read, nothing shows when the join ended.
        if (login.count == 0 || connection.total(Counter.ENCRYPTED_PACKETS) + unreadIris(connection) > 0) {
            return 0;
        }
        return firstUpdate != 0
                ? firstUpdate
                : connection.login().steps().stream()
                        .filter(step -> step.name().equals(MessageType.JOIN.toString()))
                        .mapToLong(Login.Step::time)
                        .findFirst()
                        .orElse(Long.MAX_VALUE);
    }

    @Override
    public void connectionEnded(Connection connection) {
        link.finish();
        CaptureFaults capture = new CaptureFaults(connection, reporter);
        capture.judgeClock();
        capture.judgeTaps();
        capture.judgeSilences(playingFrom(connection));
        fromClient.finish(reporter);
        fromServer.finish(reporter);
        rate.finish(reporter);
        actors.finish();
        reading.finish(connection, reporter);
        movement.finish(connection, link.troubles, reporter);

        boolean opaque = connection.total(Counter.ENCRYPTED_PACKETS)
                        + unreadIris(connection)
                        + connection.total(Counter.CUT_PACKETS)
                        + connection.total(Counter.DAMAGED_PACKETS)
                > 0;
        Counts served = connection.counts(Direction.SERVER_TO_CLIENT);
        List<Gap> holes = connection.gaps().of(Gap.Kind.CAPTURE_DROP);
        ended.accept(new EndedConnection(
                connection.id(),
                connection.server(),
                connection.client(),
                connection.login(),
                connection.isRecording(),
                opaque,
                served.get(Counter.UNCAPTURED_PACKETS) > served.get(Counter.DATA_PACKETS) - capturedAtLogin,
                holes.isEmpty() ? 0 : holes.get(holes.size() - 1).to(),
                Evidence.of(connection.firstPacket(), connection.startTime()),
                login,
                initials,
                link.last(Direction.CLIENT_TO_SERVER),
                link.last(Direction.SERVER_TO_CLIENT),
                firstUpdate,
                lastUpdate,
                connection.closedBy(),
                connection.closedBy() != null && connection.knownCloser() == null,
                connection.closeReason(),
                close,
                moves,
                link.pauses));
    }
}
