package dev.unbunch.session;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.NetObject;
import dev.unbunch.api.Internal;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.iris.IrisBunch;
import dev.unbunch.iris.IrisLayout;
import dev.unbunch.iris.PartAssembly;
import dev.unbunch.net.Direction;
import org.jspecify.annotations.Nullable;

/**
 * Receives the events of a session. The events of one connection come in order. Those of a new connection come late,
 * once its first packets have shown what it is.
 *
 * <p>Payloads are views that last only for the call.
 */
public interface SessionListener {
    /** Listens to nothing. */
    SessionListener NONE = new SessionListener() {};

    /** Listens to nothing, and has blocks decoded for the listeners beside it. */
    SessionListener WANTING_BLOCKS = new SessionListener() {
        @Override
        public boolean wantsBlocks() {
            return true;
        }
    };

    /** Listens to nothing, and has updates decoded for the listeners beside it. */
    @Internal
    SessionListener WANTING_UPDATES = new SessionListener() {
        @Override
        public boolean wantsUpdates() {
            return true;
        }
    };

    /** The listener that gets one connection's events. It is asked for once, before the first of them. */
    @Internal
    default SessionListener forConnection(Connection connection) {
        return this;
    }

    default void connectionStarted(Connection connection) {}

    /** A packet, before the events of its bunches. */
    default void packet(Connection connection, PacketEvent event) {}

    /** The peer's final word on a packet that was seen. A packet that never gets one gets no call. */
    default void verdict(Connection connection, Direction direction, long sequence, Delivery delivery) {}

    /** A bunch header: every fragment and every resend. {@code resent} is set if this bunch was seen before. */
    default void bunch(Connection connection, PacketEvent packet, Bunch bunch, ChannelType type, boolean resent) {}

    default void objectExported(Connection connection, Arrival arrival, NetObject object) {}

    /** A whole bunch of the control channel, before its messages. */
    default void controlBunch(Connection connection, Arrival arrival, Bunch bunch) {}

    default void message(Connection connection, Arrival arrival, ControlMessage message) {}

    /** An actor channel opened, or was first used although its opening was not seen. */
    default void actorOpened(Connection connection, Actor actor) {}

    /** A whole bunch of an actor channel. {@code content} is null if its blocks do not frame. */
    default void actorBunch(
            Connection connection, Arrival arrival, @Nullable Actor actor, Bunch bunch, @Nullable ActorBunch content) {}

    /** A bunch of Iris, before the events of its batches. {@code content} is null if it is empty or fits no layout. */
    @Internal
    default void irisBunch(Connection connection, Arrival arrival, Bunch bunch, @Nullable IrisBunch content) {}

    /** The parts of a large blob have all come, and read as one. */
    @Internal
    default void irisJoined(Connection connection, Arrival arrival, PartAssembly.Whole whole, IrisLayout layout) {}

    /** Iris has sent something for an actor, and the actor has counted it. */
    @Internal
    default void irisBatch(Connection connection, Arrival arrival, Actor actor) {}

    /** Whether to call {@link #block}. Decoding values takes time, so it is done only on request. Asked once for each connection. */
    default boolean wantsBlocks() {
        return false;
    }

    /** Each content block of the bunch just reported, with its properties and calls. */
    default void block(Connection connection, Arrival arrival, DecodedBlock block) {}

    /** Whether to call {@link #updated} and {@link #called}. Asked once for each connection. */
    @Internal
    default boolean wantsUpdates() {
        return false;
    }

    /**
     * What was sent for an actor or a subobject. The updates of one class come in order. Where a file is decoded in
     * batches and nobody wants {@link #block}, the first ones of each class come up to a few seconds late, even after
     * their actor has ended, so that they can have the names that later bytes reveal.
     */
    @Internal
    default void updated(Connection connection, ObjectUpdate update) {}

    /** Each call of the update just reported. */
    @Internal
    default void called(Connection connection, ObjectUpdate update, MemberValue call) {}

    /** A move or an answer. It may come some seconds late, once it is known for one, and after later ones. */
    @Internal
    default void moved(Connection connection, Move move) {}

    /** Whether to call {@link #spent}. Asked once for each connection. */
    @Internal
    default boolean wantsSpending() {
        return false;
    }

    /**
     * A share of a replication message. The shares add up to the message.
     *
     * @param subobject the subobject's class or name; null for the actor itself
     */
    @Internal
    default void spent(
            Connection connection,
            Arrival arrival,
            @Nullable Actor actor,
            Spending purpose,
            @Nullable String subobject,
            int bits) {}

    /** An actor channel closed, or its connection ended. */
    default void actorEnded(Connection connection, Actor actor) {}

    default void damage(Connection connection, Damage damage) {}

    /** The last event of a connection. */
    default void connectionEnded(Connection connection) {}

    /** A listener that passes each event to this one and then to {@code next}. */
    default SessionListener andThen(SessionListener next) {
        return ListenerChain.of(this, next);
    }
}
