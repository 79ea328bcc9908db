package dev.unbunch.session;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.NetObject;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.iris.IrisBunch;
import dev.unbunch.iris.IrisLayout;
import dev.unbunch.iris.PartAssembly;
import dev.unbunch.net.Direction;
import org.jspecify.annotations.Nullable;

/** Passes every event to one listener and then to another. */
record ListenerPair(SessionListener first, SessionListener second) implements SessionListener {
    @Override
    public SessionListener forConnection(Connection connection) {
        return new ListenerPair(first.forConnection(connection), second.forConnection(connection));
    }

    @Override
    public void connectionStarted(Connection connection) {
        first.connectionStarted(connection);
        second.connectionStarted(connection);
    }

    @Override
    public void packet(Connection connection, PacketEvent event) {
        first.packet(connection, event);
        second.packet(connection, event);
    }

    @Override
    public void verdict(Connection connection, Direction direction, long sequence, Delivery delivery) {
        first.verdict(connection, direction, sequence, delivery);
        second.verdict(connection, direction, sequence, delivery);
    }

    @Override
    public void bunch(Connection connection, PacketEvent packet, Bunch bunch, ChannelType type, boolean resent) {
        first.bunch(connection, packet, bunch, type, resent);
        second.bunch(connection, packet, bunch, type, resent);
    }

    @Override
    public void objectExported(Connection connection, Arrival arrival, NetObject object) {
        first.objectExported(connection, arrival, object);
        second.objectExported(connection, arrival, object);
    }

    @Override
    public void controlBunch(Connection connection, Arrival arrival, Bunch bunch) {
        first.controlBunch(connection, arrival, bunch);
        second.controlBunch(connection, arrival, bunch);
    }

    @Override
    public void message(Connection connection, Arrival arrival, ControlMessage message) {
        first.message(connection, arrival, message);
        second.message(connection, arrival, message);
    }

    @Override
    public void actorOpened(Connection connection, Actor actor) {
        first.actorOpened(connection, actor);
        second.actorOpened(connection, actor);
    }

    @Override
    public void actorBunch(
            Connection connection, Arrival arrival, @Nullable Actor actor, Bunch bunch, @Nullable ActorBunch content) {
        first.actorBunch(connection, arrival, actor, bunch, content);
        second.actorBunch(connection, arrival, actor, bunch, content);
    }

    @Override
    public void irisBunch(Connection connection, Arrival arrival, Bunch bunch, @Nullable IrisBunch content) {
        first.irisBunch(connection, arrival, bunch, content);
        second.irisBunch(connection, arrival, bunch, content);
    }

    @Override
    public void irisJoined(Connection connection, Arrival arrival, PartAssembly.Whole whole, IrisLayout layout) {
        first.irisJoined(connection, arrival, whole, layout);
        second.irisJoined(connection, arrival, whole, layout);
    }

    @Override
    public void irisBatch(Connection connection, Arrival arrival, Actor actor) {
        first.irisBatch(connection, arrival, actor);
        second.irisBatch(connection, arrival, actor);
    }

    @Override
    public boolean wantsBlocks() {
        return first.wantsBlocks() || second.wantsBlocks();
    }

    @Override
    public void block(Connection connection, Arrival arrival, DecodedBlock block) {
        first.block(connection, arrival, block);
        second.block(connection, arrival, block);
    }

    @Override
    public boolean wantsUpdates() {
        return first.wantsUpdates() || second.wantsUpdates();
    }

    @Override
    public void updated(Connection connection, ObjectUpdate update) {
        first.updated(connection, update);
        second.updated(connection, update);
    }

    @Override
    public void called(Connection connection, ObjectUpdate update, MemberValue call) {
        first.called(connection, update, call);
        second.called(connection, update, call);
    }

    @Override
    public void moved(Connection connection, Move move) {
        first.moved(connection, move);
        second.moved(connection, move);
    }

    @Override
    public boolean wantsSpending() {
        return first.wantsSpending() || second.wantsSpending();
    }

    @Override
    public void spent(
            Connection connection,
            Arrival arrival,
            @Nullable Actor actor,
            Spending purpose,
            @Nullable String subobject,
            int bits) {
        first.spent(connection, arrival, actor, purpose, subobject, bits);
        second.spent(connection, arrival, actor, purpose, subobject, bits);
    }

    @Override
    public void actorEnded(Connection connection, Actor actor) {
        first.actorEnded(connection, actor);
        second.actorEnded(connection, actor);
    }

    @Override
    public void damage(Connection connection, Damage damage) {
        first.damage(connection, damage);
        second.damage(connection, damage);
    }

    @Override
    public void connectionEnded(Connection connection) {
        first.connectionEnded(connection);
        second.connectionEnded(connection);
    }
}
