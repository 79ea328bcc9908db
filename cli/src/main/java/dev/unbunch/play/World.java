package dev.unbunch.play;

import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.Spawn;
import dev.unbunch.actor.Vector;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.schema.PlainValues;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.DecodedBlock;
import dev.unbunch.session.DecodedField;
import dev.unbunch.session.SessionListener;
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

        /** Plain values by name; a subobject's as {@code Subobject.Name}. */
        final Map<String, Object> properties = new TreeMap<>();

        Entity(long guid, String name) {
            this.guid = guid;
            this.name = name;
        }
    }

    private static final String MOVEMENT = "ReplicatedMovement";

    private final NavigableMap<Long, Entity> entities = new TreeMap<>();

    /** By ascending NetGUID. */
    Collection<Entity> entities() {
        return entities.values();
    }

    @Override
    public void connectionStarted(Connection connection) {
        entities.clear();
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
    public boolean wantsBlocks() {
        return true;
    }

    @Override
    public void block(Connection connection, Arrival arrival, DecodedBlock block) {
        Entity entity = entityOf(block.actor());
        if (entity == null) {
            return;
        }
        long subobject = block.block().subobject().guid();
        String prefix = subobject == 0 ? "" : Objects.toString(block.label(), "#" + subobject) + ".";
        if (block.block().target() == ContentBlock.Target.DELETED_SUBOBJECT) {
            entity.properties.keySet().removeIf(name -> name.startsWith(prefix));
        }
        for (DecodedField property : block.properties()) {
            Object value = Objects.requireNonNullElse(
                    property.value(), "0x" + property.bits().toHex());
            String name = prefix + Objects.toString(property.name(), "#" + property.handle());
            entity.properties.put(name, PlainValues.merge(entity.properties.get(name), value));
            if (name.equals(MOVEMENT) && PlainValues.point(value) != null) {
                entity.location = PlainValues.point(value);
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
