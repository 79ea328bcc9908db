package dev.unbunch.world;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.ObjectRef;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.WireException;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.driver.DriverSettings;
import dev.unbunch.driver.NetConnection;
import dev.unbunch.layout.BlockContent;
import dev.unbunch.net.Direction;
import dev.unbunch.schema.ClassSchema;
import dev.unbunch.schema.Rpc;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The actors of a server, and their replication to each client. A client is sent only the actors of its own room, so
 * that the work grows with the number of clients and not with its square.
 */
public final class ServerWorld {
    /** Runs a server RPC that has passed every check. */
    public interface Calls {
        void run(ServerActor actor, String rpc, Struct arguments);
    }

    private final Catalog catalog;
    private final int channelOffset;
    private final Set<ServerActor> actors = new LinkedHashSet<>();
    private final Map<NetConnection, Viewer> viewers = new LinkedHashMap<>();
    private final Map<Integer, List<Viewer>> rooms = new HashMap<>();
    private final Map<String, ObjectRef> scriptObjects = new HashMap<>();
    private final ObjectRef scriptPackage;
    private long lastStatic = ObjectRef.UNASSIGNED;
    private long lastDynamic;
    private long now;

    /** The offsets shift all NetGUIDs and channels, as they differ from one run of a real server to the next. */
    public ServerWorld(Catalog catalog, int guidOffset, int channelOffset) {
        this.channelOffset = channelOffset;
        this.catalog = catalog;
        lastStatic += 2L * guidOffset + 2;
        lastDynamic = 2L * guidOffset;
        scriptPackage = ObjectRef.named(lastStatic, ObjectRef.NULL, catalog.scriptPackage());
    }

    public Collection<ServerActor> actors() {
        return Collections.unmodifiableSet(actors);
    }

    public ServerActor spawn(ActorClass type, Vector location) {
        return spawn(type, location, 0);
    }

    public ServerActor spawn(ActorClass type, Vector location, int room) {
        String name = type.schema().name();
        ServerActor actor = new ServerActor(
                lastDynamic += 2,
                type,
                requireNonNull(catalog.codec(name)),
                scriptObject("Default__" + name),
                location,
                room);
        actors.add(actor);
        return actor;
    }

    /** Adds a subobject, before the actor is first replicated. */
    public ObjectState attach(ServerActor actor, ClassSchema schema, boolean stablyNamed) {
        ObjectState state = new ObjectState(lastDynamic += 2, requireNonNull(catalog.codec(schema.name())));
        ObjectRef export = stablyNamed
                ? ObjectRef.named(state.guid(), ObjectRef.of(actor.guid()), schema.name())
                : scriptObject(schema.name());
        actor.subobjects.add(new ServerActor.Subobject(state, export, stablyNamed));
        return state;
    }

    /** Returns a reference to one of the game's classes, which is exported whenever {@code holder} is opened. */
    public Value exportClass(ServerActor holder, String name) {
        ObjectRef export = scriptObject(name);
        holder.referenced.add(export);
        return Value.Reference.to(export.guid());
    }

    private ObjectRef scriptObject(String name) {
        return scriptObjects.computeIfAbsent(name, unused -> ObjectRef.named(lastStatic += 2, scriptPackage, name));
    }

    public void destroy(ServerActor actor) {
        actors.remove(actor);
        viewersOf(actor.room).forEach(viewer -> viewer.close(actor, CloseReason.DESTROYED));
    }

    public void addViewer(NetConnection connection, ServerActor viewpoint) {
        Viewer viewer = new Viewer(connection, catalog, viewpoint, channelOffset);
        viewers.put(connection, viewer);
        rooms.put(
                viewpoint.room,
                Stream.concat(viewersOf(viewpoint.room).stream(), Stream.of(viewer))
                        .toList());
        // A new client must not wait for the actors that are considered seldom.
        actors.stream()
                .filter(actor -> actor.room == viewpoint.room)
                .forEach(actor -> actor.nextUpdate = Long.MIN_VALUE);
    }

    public void removeViewer(NetConnection connection) {
        Viewer gone = viewers.remove(connection);
        if (gone != null) {
            rooms.put(
                    gone.viewpoint.room,
                    viewersOf(gone.viewpoint.room).stream()
                            .filter(viewer -> !viewer.equals(gone))
                            .toList());
        }
    }

    /** A list that stays as it is while clients come and go. */
    private List<Viewer> viewersOf(int room) {
        return rooms.getOrDefault(room, List.of());
    }

    /** How many clients are in a room. */
    public int occupancy(int room) {
        return viewersOf(room).size();
    }

    /** Builds the list of actors whose update is due, and offers it to each client. */
    public void replicate(long time) {
        now = time;
        Map<Integer, List<ServerActor>> byRoom = new HashMap<>();
        for (ServerActor actor : actors) {
            if (time >= actor.nextUpdate) {
                // A little early, so that an actor as frequent as the tick does not miss every other one.
                actor.nextUpdate = time + (long) (0.9 * DriverSettings.SECOND / actor.type.updateFrequency());
                byRoom.computeIfAbsent(actor.room, unused -> new ArrayList<>()).add(actor);
            }
        }
        for (Viewer viewer : List.copyOf(viewers.values())) {
            List<ServerActor> considered = byRoom.computeIfAbsent(viewer.viewpoint.room, unused -> new ArrayList<>());
            // Closing one connection can destroy actors while the others are still being served.
            considered.removeIf(actor -> !actors.contains(actor));
            viewer.replicate(considered, time);
        }
    }

    /** Calls a client RPC on the actor's owner, or a multicast on every client that has the actor. */
    public void call(ServerActor actor, String name, Value... arguments) {
        Rpc rpc = requireNonNull(actor.layout().rpc(name), name);
        for (Viewer viewer : viewersOf(actor.room)) {
            if (rpc.target() == Rpc.Target.MULTICAST || viewer.connection == actor.owner()) {
                viewer.call(actor, rpc, arguments, now);
            }
        }
    }

    /** Checks a client's bunch as a stock server does, and runs the calls in it. */
    public void receive(NetConnection connection, Bunch bunch, Calls calls) {
        Viewer viewer = viewers.get(connection);
        ServerActor actor = viewer == null ? null : viewer.actorOn(bunch.channel());
        if (actor == null) {
            return;
        }
        String failure = "ContentBlockFail";
        try {
            List<ContentBlock> blocks = ActorBunch.read(
                            new BitReader(bunch.payload()),
                            bunch,
                            Direction.CLIENT_TO_SERVER,
                            catalog.profile(),
                            0,
                            connection.objects())
                    .blocks();
            failure = "ObjectReplicatorReceivedBunchFail";
            for (ContentBlock block : blocks) {
                ObjectState target = block.target() == ContentBlock.Target.ACTOR
                        ? actor
                        : actor.subobjects().stream()
                                .filter(subobject ->
                                        subobject.guid() == block.subobject().guid())
                                .findAny()
                                .orElse(null);
                if (target == null || block.hasProperties()) {
                    connection.close(target == null ? "ContentBlockHeaderObjFail" : failure);
                    return;
                }
                for (BlockContent.Sent field : target.codec.read(block).fields()) {
                    Rpc rpc = target.layout().rpc(field.name());
                    if (rpc == null || rpc.target() != Rpc.Target.SERVER) {
                        connection.close(failure);
                    } else if (actor.owner() == connection && connection.isOpen()) {
                        // A call on another's actor is ignored, not punished: ownership may just have changed.
                        calls.run(actor, field.name(), (Struct) field.value());
                    }
                }
            }
        } catch (WireException e) {
            connection.close(failure);
        }
    }
}
