package dev.unbunch.players;

import dev.unbunch.actor.Vector;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.session.Actor;
import org.jspecify.annotations.Nullable;

/**
 * Where in the world an actor was.
 *
 * @param yaw in degrees, from 0 up to 360
 * @param player the name of the player whose pawn it was
 */
public record Position(
        Arrival arrival,
        Actor actor,
        Vector location,
        @Nullable Double yaw,
        @Nullable String player) {
    Position of(@Nullable String name) {
        return new Position(arrival, actor, location, yaw, name);
    }
}
