package dev.unbunch.play;

import dev.unbunch.actor.Spawn;
import dev.unbunch.actor.Vector;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.players.PlayerState;
import dev.unbunch.players.Roster;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.Move;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.SessionListener;
import dev.unbunch.table.PacketNotes;
import dev.unbunch.value.PlainValues;
import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The actors that exist at a moment of a playback. A dormant actor has no channel, and still exists. */
public final class World implements SessionListener {
    /** An actor, and what is known of it now. */
    static final class Entity {
        final long guid;
        final String name;

        /** Its class, or a placed actor's name without its number. */
        final String label;

        /** The first and the latest life of its channel. A dormancy lies between two lives. */
        int firstLife;

        int life;
        int channel;
        boolean dormant;

        /** By name; a subobject's as {@code Subobject.Name}. */
        final Map<String, Value> properties = new TreeMap<>();

        Entity(long guid, String name, String label) {
            this.label = label;
            this.guid = guid;
            this.name = name;
        }
    }

    /** A player who is in the game. {@code pawn} is null if they have none, or it is not relevant to this connection. */
    record Participant(
            Entity state, PlayerState player, @Nullable Entity pawn) {}

    private final NavigableMap<Long, Entity> entities = new TreeMap<>();
    /** The open channels whose opening the capture lacks, so that their actors have no NetGUID or name. */
    private final Set<Actor> unknown = new HashSet<>();

    private long latest;
    private boolean held;
    private Roster roster = new Roster();
    private PlainValues plain = new PlainValues(Long::toString, true);

    /** What an actor's properties hold, as JSON can show it. */
    Map<String, Object> plainProperties(Entity entity) {
        Map<String, Object> shown = new TreeMap<>();
        entity.properties.forEach((name, value) -> shown.put(name, plain.of(value)));
        return shown;
    }

    /** Keeps the actors as the playback finishes, which reports the updates that still wait and then ends every actor. */
    public void hold() {
        held = true;
    }

    /** By ascending NetGUID. */
    Collection<Entity> entities() {
        return entities.values();
    }

    @Nullable
    Vector locationOf(Entity entity) {
        return roster.locationOf(entity.guid);
    }

    int unknownActors() {
        return unknown.size();
    }

    /** The seconds from an actor's last position to the latest packet. */
    double secondsSincePlaced(Entity entity) {
        Arrival placed = roster.placedAt(entity.guid);
        return placed == null ? 0 : (latest - placed.time()) / 1e9;
    }

    boolean hasMoved(Entity entity) {
        return roster.hasMoved(entity.guid);
    }

    /** By the NetGUID of their player states. Of two pawns that name one player, the newer counts. */
    List<Participant> participants() {
        Map<PlayerState, Entity> pawns = new HashMap<>();
        for (Entity entity : entities.values()) {
            PlayerState player = roster.playerOfPawn(entity.guid);
            if (player != null) {
                pawns.put(player, entity);
            }
        }
        List<Participant> participants = new ArrayList<>();
        for (Entity entity : entities.values()) {
            PlayerState player = roster.player(entity.guid);
            if (player != null) {
                participants.add(new Participant(entity, player, pawns.get(player)));
            }
        }
        return participants;
    }

    @Override
    public void connectionStarted(Connection connection) {
        roster = new Roster();
        entities.clear();
        unknown.clear();
        plain = new PlainValues(connection::nameOf, true);
    }

    @Override
    public void actorOpened(Connection connection, Actor actor) {
        roster.actorOpened(connection, actor);
        Spawn spawn = actor.spawn();
        if (spawn == null) {
            unknown.add(actor);
        } else {
            Entity entity = new Entity(
                    spawn.actor(),
                    PacketNotes.name(connection, actor),
                    Objects.toString(connection.labelOf(actor), "(unknown)"));
            entity.channel = actor.channel();
            entity.life = actor.id();
            entity.firstLife = actor.id();
            Entity before = entities.put(entity.guid, entity);
            if (before != null && before.dormant) {
                // An actor that wakes is sent only what has changed.
                entity.properties.putAll(before.properties);
                entity.firstLife = before.firstLife;
            }
        }
    }

    @Override
    public boolean wantsUpdates() {
        return true;
    }

    @Override
    public void updated(Connection connection, ObjectUpdate update) {
        roster.updated(connection, update);
        latest = connection.endTime();
        Entity entity = entityOf(update.object().actor());
        if (entity == null) {
            return;
        }
        long subobject = update.object().subobject();
        String prefix = subobject == 0 ? "" : Objects.toString(update.object().label(), "#" + subobject) + ".";
        if (update.removed()) {
            entity.properties.keySet().removeIf(name -> name.startsWith(prefix));
        }
        for (MemberValue property : update.reading().properties()) {
            String name = prefix + Objects.toString(property.name(), "#" + property.handle());
            entity.properties.merge(
                    name,
                    Objects.requireNonNullElseGet(
                            property.value(),
                            () -> new Value.Raw(property.bits().copy())),
                    Value::then);
        }
    }

    @Override
    public void called(Connection connection, ObjectUpdate update, MemberValue call) {
        roster.called(connection, update, call);
    }

    @Override
    public void moved(Connection connection, Move move) {
        roster.moved(connection, move);
    }

    @Override
    public void actorEnded(Connection connection, Actor actor) {
        if (held) {
            return;
        }
        roster.actorEnded(connection, actor);
        unknown.remove(actor);
        Entity entity = entityOf(actor);
        if (entity == null || entity.life != actor.id()) {
            return;
        }
        if (CloseReason.DORMANCY.equals(actor.closeReason())) {
            entity.dormant = true;
        } else {
            entities.remove(entity.guid);
        }
    }

    /** Null also if the actor has since been opened afresh. */
    private @Nullable Entity entityOf(@Nullable Actor actor) {
        Spawn spawn = actor == null ? null : actor.spawn();
        Entity entity = spawn == null ? null : entities.get(spawn.actor());
        return entity != null && actor != null && actor.id() >= entity.firstLife ? entity : null;
    }
}
