package dev.unbunch.players;

import dev.unbunch.session.Actor;
import org.jspecify.annotations.Nullable;

/** What a client holds of one actor. It outlasts a dormancy, since an actor that wakes is sent only what has changed. */
final class Body {
    /** Its NetGUID; 0 if its opening was not seen. */
    final long guid;

    /** When its channel first opened. */
    final long born;

    /** The latest life of its channel. */
    Actor actor;

    Role role = Role.OTHER;
    boolean attached;

    /** Whether more than its spawn record has said where it is. */
    boolean moved;

    /** The NetGUID of its player state; 0 for none. */
    long state;

    /** Whether it has itself named a player state, which then counts for more than its controller's word. */
    boolean namedState;

    /** The player state that it was spawned for, which may be named a little after its first positions. */
    long firstState;

    /** A controller's pawn. */
    long pawn;

    @Nullable
    Position position;

    final SharedMovement shared = new SharedMovement();

    Body(Actor actor) {
        this.actor = actor;
        guid = Roster.guidOf(actor);
        born = actor.start().time();
    }
}
