package dev.unbunch.session;

import dev.unbunch.actor.Vector;
import dev.unbunch.api.Internal;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.schema.MoveRole;
import org.jspecify.annotations.Nullable;

/**
 * One call of character movement.
 *
 * @param name the RPC; null if it is not known
 * @param clientTime seconds on the client's movement clock; null if it could not be found
 * @param location in the world; null if it could not be read, or is relative to a base
 * @param error a correction's distance from the move that it answers, in centimetres
 * @param guessed whether the call was recognised by its shape
 * @param unanswered for a move, how many the client has sent since the last one that was answered; 0 if that is not known
 */
@Internal
public record Move(
        Arrival arrival,
        Actor actor,
        MoveRole.Kind kind,
        @Nullable String name,
        @Nullable Float clientTime,
        @Nullable Vector location,
        @Nullable Double error,
        boolean guessed,
        int unanswered) {}
