package dev.unbunch.session;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.NetObject;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.net.Direction;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives each connection a listener of its own, and forgets it when the connection ends. */
public final class PerConnection implements SessionListener {
    private final Function<Connection, SessionListener> factory;
    private final Map<Connection, SessionListener> listeners = new HashMap<>();
    private @Nullable Connection latest;
    private SessionListener latestListener = NONE;

    public PerConnection(Function<Connection, SessionListener> factory) {
        this.factory = factory;
    }

    /** The events of one packet come together, so the last lookup is kept. */
    private SessionListener of(Connection connection) {
        if (connection != latest) {
            latest = connection;
            latestListener = listeners.computeIfAbsent(connection, factory);
        }
        return latestListener;
    }

    @Override
    public void connectionStarted(Connection connection) {
        of(connection).connectionStarted(connection);
    }

    @Override
    public void packet(Connection connection, PacketEvent event) {
        of(connection).packet(connection, event);
    }

    @Override
    public void verdict(Connection connection, Direction direction, long sequence, Delivery delivery) {
        of(connection).verdict(connection, direction, sequence, delivery);
    }

    @Override
    public void bunch(Connection connection, PacketEvent packet, Bunch bunch, ChannelType type, boolean resent) {
        of(connection).bunch(connection, packet, bunch, type, resent);
    }

    @Override
    public void objectExported(Connection connection, Arrival arrival, NetObject object) {
        of(connection).objectExported(connection, arrival, object);
    }

    @Override
    public void controlBunch(Connection connection, Arrival arrival, Bunch bunch) {
        of(connection).controlBunch(connection, arrival, bunch);
    }

    @Override
    public void message(Connection connection, Arrival arrival, ControlMessage message) {
        of(connection).message(connection, arrival, message);
    }

    @Override
    public void actorOpened(Connection connection, Actor actor) {
        of(connection).actorOpened(connection, actor);
    }

    @Override
    public void actorBunch(
            Connection connection, Arrival arrival, @Nullable Actor actor, Bunch bunch, @Nullable ActorBunch content) {
        of(connection).actorBunch(connection, arrival, actor, bunch, content);
    }

    /** Called only if a listener beside this one wants blocks. */
    @Override
    public void block(Connection connection, Arrival arrival, DecodedBlock block) {
        of(connection).block(connection, arrival, block);
    }

    @Override
    public void actorEnded(Connection connection, Actor actor) {
        of(connection).actorEnded(connection, actor);
    }

    @Override
    public void damage(Connection connection, Damage damage) {
        of(connection).damage(connection, damage);
    }

    @Override
    public void connectionEnded(Connection connection) {
        of(connection).connectionEnded(connection);
        listeners.remove(connection);
        latest = null;
    }
}
