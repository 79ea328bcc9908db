package dev.unbunch.players;

import dev.unbunch.actor.Rotator;
import dev.unbunch.actor.Spawn;
import dev.unbunch.actor.Vector;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.schema.Movement;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.Move;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.SessionListener;
import dev.unbunch.value.Value;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Follows one connection's players and where its actors are, through the references of pawns and controllers. */
public final class Roster implements SessionListener {
    /** How long an ended actor is remembered. The first updates of a class can be reported after their actor's end. */
    private static final long LATE_NANOS = 15_000_000_000L;

    /** A pawn that gets its player later than this was nobody's before, as a parked vehicle is. */
    private static final long POSSESSION_NANOS = 2_000_000_000L;

    private static final int MAX_PLAYERS = 1 << 14;
    private static final int MAX_ENDED = 1 << 14;
    private static final int MAX_DORMANT = 1 << 14;

    private final BiConsumer<Body, Position> moves;
    private final IdentityHashMap<Actor, Body> bodies = new IdentityHashMap<>(8);
    private final Map<Long, Body> open = new HashMap<>();
    private final Map<Long, Body> dormant = new HashMap<>();
    private final Deque<Actor> ended = new ArrayDeque<>();

    /** By NetGUID, or by the negated id of an actor whose opening was not seen. */
    private final Map<Long, PlayerState> players = new LinkedHashMap<>();

    /** By the NetGUID of the pawn that each possesses. */
    private final Map<Long, Body> controllers = new HashMap<>();

    public Roster() {
        this((body, position) -> {});
    }

    Roster(BiConsumer<Body, Position> moves) {
        this.moves = moves;
    }

    static long guidOf(Actor actor) {
        Spawn spawn = actor.spawn();
        return spawn == null ? 0 : spawn.actor();
    }

    /** Everyone who has been seen, also those who have left. */
    public Collection<PlayerState> players() {
        return players.values();
    }

    /** The player whose state has that NetGUID. */
    public @Nullable PlayerState player(long guid) {
        return players.get(guid);
    }

    /** The player who now has the pawn of that NetGUID. */
    public @Nullable PlayerState playerOfPawn(long guid) {
        Body body = existing(guid);
        return body == null || body.role == Role.CONTROLLER ? null : players.get(body.state);
    }

    /** Where the actor of that NetGUID now is. Null also while it is attached, as it then moves without a word. */
    public @Nullable Vector locationOf(long guid) {
        Body body = existing(guid);
        Position position = body == null || body.attached ? null : body.position;
        return position == null ? null : position.location();
    }

    /** When the actor of that NetGUID last told its position. */
    public @Nullable Arrival placedAt(long guid) {
        Body body = existing(guid);
        return body == null || body.position == null ? null : body.position.arrival();
    }

    /** False if only its spawn has told where that actor is, as for the pawn that the client moves itself. */
    public boolean hasMoved(long guid) {
        Body body = existing(guid);
        return body != null && body.moved;
    }

    private @Nullable Body existing(long guid) {
        Body body = open.get(guid);
        return body != null ? body : dormant.get(guid);
    }

    @Override
    public boolean wantsUpdates() {
        return true;
    }

    @Override
    public void actorOpened(Connection connection, Actor actor) {
        Body woken = dormant.remove(guidOf(actor));
        Body body = woken != null ? woken : new Body(actor);
        body.actor = actor;
        bodies.put(actor, body);
        Spawn spawn = actor.spawn();
        if (spawn != null) {
            open.put(body.guid, body);
            followController(body.guid, actor.start());
            Spawn.Transform transform = spawn.transform();
            if (transform != null) {
                move(body, actor, actor.start(), transform.location(), transform.rotation());
            }
        }
    }

    @Override
    public void actorEnded(Connection connection, Actor actor) {
        Body body = bodies.get(actor);
        if (body != null && body.actor.equals(actor) && open.remove(body.guid, body)) {
            controllers.remove(body.pawn, body);
            if (CloseReason.DORMANCY.equals(actor.closeReason()) && dormant.size() < MAX_DORMANT) {
                dormant.put(body.guid, body);
            }
        }
        ended.add(actor);
        while (ended.size() > MAX_ENDED || (!ended.isEmpty() && isLongGone(ended.element(), connection))) {
            bodies.remove(ended.remove());
        }
    }

    private static boolean isLongGone(Actor actor, Connection connection) {
        Arrival close = actor.closedAt();
        return close != null && connection.endTime() - close.time() > LATE_NANOS;
    }

    @Override
    public void updated(Connection connection, ObjectUpdate update) {
        Actor actor = update.object().actor();
        Body body =
                update.object().subobject() == 0 && update.arrival().direction().fromServer()
                        ? bodies.get(actor)
                        : null;
        if (actor == null || body == null) {
            return;
        }
        Role role = Role.of(update.object());
        body.role = role == Role.OTHER ? body.role : role;
        if (body.role == Role.PLAYER_STATE) {
            long key = body.guid != 0 ? body.guid : -actor.id();
            if (players.size() < MAX_PLAYERS || players.containsKey(key)) {
                players.computeIfAbsent(key, unused -> new PlayerState(actor)).update(update);
            }
        }
        if (update.reading().properties().isEmpty()) {
            return;
        }
        // References first: the same update may attach the actor, or give it its player.
        for (MemberValue property : update.reading().properties()) {
            if (property.value() instanceof Value.Reference reference && property.name() != null) {
                refer(body, property.name(), reference.guid(), update.arrival());
            }
        }
        for (MemberValue property : update.reading().properties()) {
            // The engine stops gathering the movement of an attached actor, so what it sends then is stale.
            if (property.value() instanceof Value.Move move
                    && "ReplicatedMovement".equals(property.name())
                    && !body.attached) {
                Movement movement = move.movement();
                body.moved = true;
                body.shared.noteReplicated(movement, property.bits().length());
                move(body, actor, update.arrival(), movement.location(), movement.rotation());
            }
        }
    }

    private void refer(Body body, String property, long target, Arrival arrival) {
        if (property.equals("AttachParent") || property.equals("AttachmentReplication.AttachParent")) {
            body.attached = target != 0;
            body.position = body.attached ? null : body.position;
        } else if (property.equals("PlayerState") && body.role == Role.PAWN) {
            body.namedState = true;
            possess(body, target, arrival);
        } else if (property.equals("PlayerState") && body.role == Role.CONTROLLER) {
            body.state = target;
            followController(body.pawn, arrival);
        } else if (property.equals("Pawn") && body.role == Role.CONTROLLER) {
            long left = body.pawn;
            controllers.remove(left, body);
            body.pawn = target;
            if (target != 0) {
                controllers.put(target, body);
            }
            followController(left, arrival);
            followController(target, arrival);
        }
    }

    /** Gives a pawn whose own reference could not be read the player state of its controller. */
    private void followController(long pawnGuid, Arrival arrival) {
        Body pawn = existing(pawnGuid);
        Body controller = controllers.get(pawnGuid);
        if (pawn != null && !pawn.namedState) {
            possess(pawn, controller == null ? 0 : controller.state, arrival);
        }
    }

    private static void possess(Body pawn, long state, Arrival arrival) {
        pawn.state = state;
        if (pawn.firstState == 0 && arrival.time() - pawn.born <= POSSESSION_NANOS) {
            pawn.firstState = state;
        }
    }

    @Override
    public void called(Connection connection, ObjectUpdate update, MemberValue call) {
        Actor actor = update.object().actor();
        Body body = SharedMovement.RPC.equals(call.name()) ? bodies.get(actor) : null;
        Position last = body == null ? null : body.position;
        long time = update.arrival().time();
        // A call that comes with an update had been waiting for it, and is the older of the two.
        if (actor != null
                && body != null
                && last != null
                && time > last.arrival().time()) {
            Movement movement = body.shared.read(call, time, last, connection.profile());
            if (movement != null) {
                move(body, actor, update.arrival(), movement.location(), movement.rotation());
            }
        }
    }

    /** The server sends a client no movement for its own pawn, so its moves and their corrections stand in. */
    @Override
    public void moved(Connection connection, Move move) {
        Body body = bodies.get(move.actor());
        Vector location = move.location();
        if (body != null && location != null && !body.attached) {
            body.moved = true;
            move(body, move.actor(), move.arrival(), location, null);
        }
    }

    private void move(Body body, Actor actor, Arrival arrival, Vector location, @Nullable Rotator rotation) {
        // The origin is what an actor without a place in the world is sent with.
        double fromOrigin = location.distanceTo(Vector.ZERO);
        Position last = body.position;
        // An opening bunch says it twice: in the spawn record, and as a property.
        boolean repeated = last != null
                && last.arrival().time() == arrival.time()
                && last.location().distanceTo(location) < 1;
        if (!repeated && fromOrigin > 0 && Double.isFinite(fromOrigin)) {
            Double yaw =
                    rotation == null || !Double.isFinite(rotation.yaw()) ? null : (rotation.yaw() % 360 + 360) % 360;
            Position position = new Position(arrival, actor, location, yaw, null);
            body.position = last != null && last.arrival().number() > arrival.number() ? last : position;
            moves.accept(body, position);
        }
    }
}
