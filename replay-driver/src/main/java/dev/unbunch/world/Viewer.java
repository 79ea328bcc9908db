package dev.unbunch.world;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.Spawn;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.driver.DriverSettings;
import dev.unbunch.driver.NetConnection;
import dev.unbunch.net.Direction;
import dev.unbunch.schema.Rpc;
import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One client's view of the world: which actors it gets, and in what order when the rate does not allow all. */
final class Viewer {
    private static final double CULL_DISTANCE = 15_000;

    /** An actor that has left the view keeps its channel this long, so that one at the edge does not flicker. */
    private static final long RELEVANT_TIMEOUT = 5 * DriverSettings.SECOND;

    final NetConnection connection;
    final ServerActor viewpoint;
    private final Catalog catalog;
    private final int channelOffset;
    private final Map<ServerActor, ActorChannel> channels = new LinkedHashMap<>();
    private final Set<Long> exportsAcknowledged = new HashSet<>();

    /** For each actor that is dormant here, how often it had been woken by then. */
    private final Map<ServerActor, Integer> asleep = new HashMap<>();

    /** The actors that are due, and since when. One that saturation passes over stays, and gains priority. */
    private final Map<ServerActor, Long> due = new LinkedHashMap<>();

    Viewer(NetConnection connection, Catalog catalog, ServerActor viewpoint, int channelOffset) {
        this.channelOffset = channelOffset;
        this.connection = connection;
        this.catalog = catalog;
        this.viewpoint = viewpoint;
    }

    void replicate(List<ServerActor> considered, long now) {
        for (ServerActor actor : considered) {
            ActorChannel channel = channels.get(actor);
            if (isRelevant(actor) && !Objects.equals(asleep.get(actor), actor.wakes())) {
                due.putIfAbsent(actor, now);
                if (channel != null) {
                    channel.lastRelevant = now;
                }
            } else if (channel != null && now - channel.lastRelevant > RELEVANT_TIMEOUT) {
                close(actor, CloseReason.RELEVANCY);
            } else if (channel != null) {
                due.putIfAbsent(actor, now);
            }
        }
        List<ServerActor> order = new ArrayList<>(due.keySet());
        order.sort(Comparator.comparingDouble(actor -> -priority(actor, now)));
        for (ServerActor actor : order) {
            if (connection.isSaturated()) {
                return;
            }
            due.remove(actor);
            replicate(actor, now);
        }
    }

    private boolean isRelevant(ServerActor actor) {
        if (connection.isInternalAck()) {
            return actor.type.relevancy() != ActorClass.Relevancy.CONTROLLER || actor.owner() == connection;
        }
        return switch (actor.type.relevancy()) {
            case ALWAYS -> true;
            case CONTROLLER -> actor.owner() == connection;
            case DISTANCE ->
                actor.owner() == connection || actor.location().distanceTo(viewpoint.location()) < CULL_DISTANCE;
        };
    }

    private double priority(ServerActor actor, long now) {
        // A client's first actor must be its controller.
        if (actor.type.relevancy() == ActorClass.Relevancy.CONTROLLER && !channels.containsKey(actor)) {
            return Double.MAX_VALUE;
        }
        double waited = (double) (now - due.getOrDefault(actor, now)) / DriverSettings.SECOND;
        return actor.type.priority()
                * (waited + 1 / actor.type.updateFrequency())
                * (actor.owner() == connection ? 4 : 1);
    }

    private void replicate(ServerActor actor, long now) {
        ActorChannel channel = channels.get(actor);
        if (channel == null) {
            open(actor, now);
            return;
        }
        channel.update();
        if (actor.isDormant() && channel.isSettled()) {
            close(actor, CloseReason.DORMANCY);
            asleep.put(actor, actor.wakes());
        }
    }

    private void open(ServerActor actor, long now) {
        int index = connection.freeChannel(channelOffset);
        if (index < 0) {
            return;
        }
        ActorChannel channel = new ActorChannel(actor, connection, catalog, index);
        channel.lastRelevant = now;
        channels.put(actor, channel);
        channel.open(exportsAcknowledged);
    }

    void close(ServerActor actor, CloseReason reason) {
        due.remove(actor);
        boolean wasAsleep = asleep.remove(actor) != null;
        ActorChannel channel = channels.remove(actor);
        if (channel != null) {
            channel.close(reason);
        } else if (wasAsleep && connection.freeChannel() >= 0) {
            // The client holds the actor but no channel for it, so one is opened just to say that it is gone.
            Bits notice = new ActorBunch(List.of(), Spawn.existing(actor.guid()), Bits.EMPTY, List.of())
                    .toBits(Direction.SERVER_TO_CLIENT, catalog.profile());
            connection.send(Bunch.of(connection.freeChannel(), ChannelType.ACTOR, Bunch.OPEN | Bunch.RELIABLE, notice)
                    .closing(reason));
        }
    }

    void call(ServerActor actor, Rpc rpc, Value[] arguments, long now) {
        if (!channels.containsKey(actor) && rpc.reliable() && isRelevant(actor)) {
            open(actor, now);
        }
        ActorChannel channel = channels.get(actor);
        if (channel != null) {
            channel.call(rpc, arguments);
        }
    }

    @Nullable
    ServerActor actorOn(int index) {
        return channels.values().stream()
                .filter(channel -> channel.index() == index)
                .map(channel -> channel.actor)
                .findAny()
                .orElse(null);
    }
}
