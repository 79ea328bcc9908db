package dev.unbunch.play;

import dev.unbunch.actor.Spawn;
import dev.unbunch.actor.Vector;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.MemberValue;
import dev.unbunch.session.ObjectUpdate;
import dev.unbunch.session.SessionListener;
import dev.unbunch.value.PlainValues;
import dev.unbunch.value.Value;
import dev.unbunch.view.PacketLines;
import java.util.Collection;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The actors that exist at a moment of a playback. A dormant actor has no channel, and still exists. */
public final class World implements SessionListener {
    /** An actor, and what is known of it now. */
    static final class Entity {
        final long guid;
        final String name;
        int channel;
        boolean dormant;

        @Nullable
        Vector location;

        /** By name; a subobject's as {@code Subobject.Name}. */
        final Map<String, Value> properties = new TreeMap<>();

        Entity(long guid, String name) {
            this.guid = guid;
            this.name = name;
        }
    }

    private static final String MOVEMENT = "ReplicatedMovement";

    private final NavigableMap<Long, Entity> entities = new TreeMap<>();
    private PlainValues plain = new PlainValues(Long::toString, true);

    /** What an actor's properties hold, as JSON can show it. */
    Map<String, Object> plainProperties(Entity entity) {
        Map<String, Object> shown = new TreeMap<>();
        entity.properties.forEach((name, value) -> shown.put(name, plain.of(value)));
        return shown;
    }

    /** By ascending NetGUID. */
    Collection<Entity> entities() {
        return entities.values();
    }

    @Override
    public void connectionStarted(Connection connection) {
        entities.clear();
        plain = new PlainValues(connection::nameOf, true);
    }

    @Override
    public void actorOpened(Connection connection, Actor actor) {
        Spawn spawn = actor.spawn();
        if (spawn != null) {
            Entity entity = new Entity(spawn.actor(), PacketLines.name(connection, actor));
            entity.channel = actor.channel();
            entity.location =
                    spawn.transform() == null ? null : spawn.transform().location();
            Entity before = entities.put(entity.guid, entity);
            if (before != null && before.dormant) {
                // An actor that wakes is sent only what has changed.
                entity.properties.putAll(before.properties);
                entity.location = entity.properties.containsKey(MOVEMENT) ? before.location : entity.location;
            }
        }
    }

    @Override
    public boolean wantsUpdates() {
        return true;
    }

    @Override
    public void updated(Connection connection, ObjectUpdate update) {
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
            if (name.equals(MOVEMENT) && property.point() != null) {
                entity.location = property.point();
            }
        }
    }

    @Override
    public void actorEnded(Connection connection, Actor actor) {
        Entity entity = entityOf(actor);
        if (entity != null && CloseReason.DORMANCY.equals(actor.closeReason())) {
            entity.dormant = true;
        } else if (entity != null) {
            entities.remove(entity.guid);
        }
    }

    /** Null also if the actor has since been opened on another channel. */
    private @Nullable Entity entityOf(@Nullable Actor actor) {
        Spawn spawn = actor == null ? null : actor.spawn();
        Entity entity = spawn == null ? null : entities.get(spawn.actor());
        return entity != null && actor != null && entity.channel == actor.channel() ? entity : null;
    }
}
