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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Passes every event to several listeners in turn. Chains are joined flat, so that an event costs one call for each. */
final class ListenerChain implements SessionListener {
    private final SessionListener[] listeners;

    private ListenerChain(SessionListener[] listeners) {
        this.listeners = listeners;
    }

    static ListenerChain of(SessionListener... parts) {
        List<SessionListener> flat = new ArrayList<>();
        for (SessionListener part : parts) {
            if (part instanceof ListenerChain chain) {
                Collections.addAll(flat, chain.listeners);
            } else {
                flat.add(part);
            }
        }
        return new ListenerChain(flat.toArray(new SessionListener[0]));
    }

    private boolean any(Predicate<SessionListener> wish) {
        for (SessionListener listener : listeners) {
            if (wish.test(listener)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public SessionListener forConnection(Connection connection) {
        SessionListener[] own = new SessionListener[listeners.length];
        Arrays.setAll(own, i -> listeners[i].forConnection(connection));
        return of(own);
    }

    @Override
    public void connectionStarted(Connection connection) {
        for (SessionListener listener : listeners) {
            listener.connectionStarted(connection);
        }
    }

    @Override
    public void packet(Connection connection, PacketEvent event) {
        for (SessionListener listener : listeners) {
            listener.packet(connection, event);
        }
    }

    @Override
    public void verdict(Connection connection, Direction direction, long sequence, Delivery delivery) {
        for (SessionListener listener : listeners) {
            listener.verdict(connection, direction, sequence, delivery);
        }
    }

    @Override
    public void bunch(Connection connection, PacketEvent packet, Bunch bunch, ChannelType type, boolean resent) {
        for (SessionListener listener : listeners) {
            listener.bunch(connection, packet, bunch, type, resent);
        }
    }

    @Override
    public void objectExported(Connection connection, Arrival arrival, NetObject object) {
        for (SessionListener listener : listeners) {
            listener.objectExported(connection, arrival, object);
        }
    }

    @Override
    public void controlBunch(Connection connection, Arrival arrival, Bunch bunch) {
        for (SessionListener listener : listeners) {
            listener.controlBunch(connection, arrival, bunch);
        }
    }

    @Override
    public void message(Connection connection, Arrival arrival, ControlMessage message) {
        for (SessionListener listener : listeners) {
            listener.message(connection, arrival, message);
        }
    }

    @Override
    public void actorOpened(Connection connection, Actor actor) {
        for (SessionListener listener : listeners) {
            listener.actorOpened(connection, actor);
        }
    }

    @Override
    public void actorBunch(
            Connection connection, Arrival arrival, @Nullable Actor actor, Bunch bunch, @Nullable ActorBunch content) {
        for (SessionListener listener : listeners) {
            listener.actorBunch(connection, arrival, actor, bunch, content);
        }
    }

    @Override
    public void irisBunch(Connection connection, Arrival arrival, Bunch bunch, @Nullable IrisBunch content) {
        for (SessionListener listener : listeners) {
            listener.irisBunch(connection, arrival, bunch, content);
        }
    }

    @Override
    public void irisJoined(Connection connection, Arrival arrival, PartAssembly.Whole whole, IrisLayout layout) {
        for (SessionListener listener : listeners) {
            listener.irisJoined(connection, arrival, whole, layout);
        }
    }

    @Override
    public void irisBatch(Connection connection, Arrival arrival, Actor actor) {
        for (SessionListener listener : listeners) {
            listener.irisBatch(connection, arrival, actor);
        }
    }

    @Override
    public boolean wantsBlocks() {
        return any(SessionListener::wantsBlocks);
    }

    @Override
    public void block(Connection connection, Arrival arrival, DecodedBlock block) {
        for (SessionListener listener : listeners) {
            listener.block(connection, arrival, block);
        }
    }

    @Override
    public boolean wantsUpdates() {
        return any(SessionListener::wantsUpdates);
    }

    @Override
    public void updated(Connection connection, ObjectUpdate update) {
        for (SessionListener listener : listeners) {
            listener.updated(connection, update);
        }
    }

    @Override
    public void called(Connection connection, ObjectUpdate update, MemberValue call) {
        for (SessionListener listener : listeners) {
            listener.called(connection, update, call);
        }
    }

    @Override
    public void moved(Connection connection, Move move) {
        for (SessionListener listener : listeners) {
            listener.moved(connection, move);
        }
    }

    @Override
    public boolean wantsSpending() {
        return any(SessionListener::wantsSpending);
    }

    @Override
    public void spent(
            Connection connection,
            Arrival arrival,
            @Nullable Actor actor,
            Spending purpose,
            @Nullable String subobject,
            int bits) {
        for (SessionListener listener : listeners) {
            listener.spent(connection, arrival, actor, purpose, subobject, bits);
        }
    }

    @Override
    public void actorEnded(Connection connection, Actor actor) {
        for (SessionListener listener : listeners) {
            listener.actorEnded(connection, actor);
        }
    }

    @Override
    public void damage(Connection connection, Damage damage) {
        for (SessionListener listener : listeners) {
            listener.damage(connection, damage);
        }
    }

    @Override
    public void connectionEnded(Connection connection) {
        for (SessionListener listener : listeners) {
            listener.connectionEnded(connection);
        }
    }
}
