package dev.unbunch.replication;

import static java.util.Objects.requireNonNull;

import dev.unbunch.actor.Spawn;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.iris.Creation;
import dev.unbunch.iris.IrisLayout;
import dev.unbunch.layout.ObjectClass;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Login;
import dev.unbunch.session.ReplicatedObject;
import dev.unbunch.session.SessionListener;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The lives of one connection's root objects. Iris writes afresh what a lost packet held, so a creation or a destroy
 * can come twice, and a late packet can speak of an object that is gone.
 */
final class IrisRoots {
    private static final int MAX_OPEN = 1 << 17;
    private static final int MAX_DESTROYED = 4096;
    private static final int MAX_SUBOBJECTS = 1 << 16;
    private static final int ROOT_BYTES = 400;
    private static final int SUBOBJECT_BYTES = 80;

    /** An open root object. */
    static final class Root {
        final Actor actor;
        final ReplicatedObject object;

        /** Whether its creation had data of its class's own, as a player controller's has. */
        final boolean controller;

        /** The class of each spawned subobject whose creation could be read. */
        final Map<Long, Long> subobjectClasses = new HashMap<>(0);

        Root(Actor actor, ReplicatedObject object, boolean controller) {
            this.actor = actor;
            this.object = object;
            this.controller = controller;
        }
    }

    private final Connection connection;
    private final SessionListener listener;
    private final ClassSources classes;
    private final IrisCalls calls;
    private final Map<Long, Root> open = new LinkedHashMap<>();

    /** The server's packet number at which each of the latest objects was destroyed. */
    private final Map<Long, Long> destroyed = new LinkedHashMap<>();

    private int subobjects;
    private boolean anyOpened;

    IrisRoots(Connection connection, SessionListener listener, ClassSources classes, IrisCalls calls) {
        this.connection = connection;
        this.listener = listener;
        this.classes = classes;
        this.calls = calls;
    }

    long weight() {
        return (long) open.size() * ROOT_BYTES + (long) subobjects * SUBOBJECT_BYTES;
    }

    /**
     * The object of a handle, which begins here if it is new. Null for one that was destroyed after this packet was
     * sent, or that a client calls before it has heard of that.
     */
    @Nullable
    Root find(long handle, @Nullable Creation creation, Arrival arrival, IrisLayout layout) {
        Root root = open.get(handle);
        Long gone = destroyed.get(handle);
        if (handle == 0
                || (gone != null && (arrival.direction().fromServer() ? arrival.sequence() < gone : root == null))) {
            return null;
        }
        if (root != null && (creation == null || root.actor.wasOpeningSeen())) {
            return root;
        }
        if (root != null) {
            end(handle);
        }
        return open.size() < MAX_OPEN ? begin(handle, creation, arrival, layout) : null;
    }

    private Root begin(long handle, @Nullable Creation creation, Arrival arrival, IrisLayout layout) {
        Login login = connection.login();
        if (!anyOpened) {
            connection.window().notePlay(arrival.time(), !login.steps().isEmpty());
        }
        if (!anyOpened && creation != null) {
            login.noteFirstActor(arrival.time(), connection.gaps());
        }
        anyOpened = true;
        login.noteActor();
        connection.counts(arrival).increment(creation == null ? Counter.UNKNOWN_ACTORS : Counter.ACTOR_OPENS);

        Spawn spawn = creation instanceof Creation.OfActor made && made.transform() != null
                ? new Spawn(handle, made.source().handle(), made.level().handle(), made.transform())
                : Spawn.existing(handle);
        ObjectClass type =
                ObjectClass.of(handle, spawn.archetype(), connection.objects(), classes.schemas.apply(connection));
        Actor actor = new Actor(
                connection.nextActorId(), Actor.NO_CHANNEL, arrival, creation != null, spawn, type.className());
        if (creation != null) {
            actor.noteProtocolId(creation.protocolId());
        }
        ReplicatedObject object = new ReplicatedObject(
                actor,
                0,
                type.className(),
                type.className() == null ? connection.labelOf(actor) : type.objectName(),
                null,
                type.declaration());
        actor.noteAncestor(calls.ancestorOf(object, layout));
        Root root = new Root(
                actor,
                object.descendingFrom(actor.ancestor()),
                creation instanceof Creation.OfActor made
                        && !made.classData().isEmpty()
                        && isLikelyController(spawn, actor));
        open.put(handle, root);
        connection.noteSpawned(actor);
        listener.actorOpened(connection, actor);
        return root;
    }

    /** Any class may add data to its creation, so the name or the place in the order must agree. */
    private boolean isLikelyController(Spawn spawn, Actor actor) {
        return actor.className() == null
                ? actor.id() == 1
                : actor.className().contains("Controller")
                        || spawn.isLikelyController(actor.id() == 1, connection.objects());
    }

    void noteSubobject(Root root, long handle, Creation creation) {
        if (creation instanceof Creation.OfSubobject made
                && made.spawned()
                && subobjects < MAX_SUBOBJECTS
                && root.subobjectClasses.put(handle, made.source().handle()) == null) {
            subobjects++;
        }
    }

    /** Returns the actor, or null if this destroy has been seen before. */
    @Nullable
    Actor destroy(long handle, CloseReason reason, Arrival arrival, IrisLayout layout) {
        Root root =
                open.containsKey(handle) || !destroyed.containsKey(handle) ? find(handle, null, arrival, layout) : null;
        // A destroy that was sent before the object's latest creation is that of an earlier life.
        if (root == null
                || (root.actor.wasOpeningSeen()
                        && arrival.sequence() < root.actor.start().sequence())) {
            return null;
        }
        destroyed.remove(handle);
        destroyed.put(handle, arrival.sequence());
        if (destroyed.size() > MAX_DESTROYED) {
            destroyed.remove(destroyed.keySet().iterator().next());
        }
        root.actor.close(arrival, reason);
        end(handle);
        return root.actor;
    }

    private void end(long handle) {
        Root root = requireNonNull(open.remove(handle));
        subobjects -= root.subobjectClasses.size();
        listener.actorEnded(connection, root.actor);
    }

    void finish() {
        List.copyOf(open.keySet()).forEach(this::end);
    }
}
