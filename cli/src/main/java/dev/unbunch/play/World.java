package dev.unbunch.play;

import dev.unbunch.actor.Spawn;
import dev.unbunch.actor.Vector;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.SessionListener;
import dev.unbunch.view.PacketLines;
import java.util.Collection;
import java.util.NavigableMap;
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
        @Nullable Vector location;

        Entity(long guid, String name) {
            this.guid = guid;
            this.name = name;
        }
    }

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
            entity.location = spawn.transform() == null ? null : spawn.transform().location();
            entities.put(entity.guid, entity);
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
