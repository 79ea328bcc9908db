package dev.unbunch.arena;

import dev.unbunch.actor.Vector;
import dev.unbunch.value.Value;
import dev.unbunch.world.ServerActor;
import dev.unbunch.world.ServerWorld;

/** A character of the meadow with its player state, on the server. */
final class Walker {
    final String name;
    final ServerActor state;
    final ServerActor character;

    Walker(ServerWorld world, MeadowClasses classes, String name, int id, Vector start, int room) {
        this.name = name;
        state = world.spawn(classes.playerState(), Vector.ZERO, room);
        state.set("PlayerId", id);
        state.set("PlayerNamePrivate", name);
        state.set("Team", 1 + id % 2);
        character = world.spawn(classes.character(), start, room);
        character.set("PlayerState", state.reference());
        character.set("Instigator", character.reference());
        character.set("ReplicatedMovementMode", 1);
    }

    /** Shows other players the end of a move. {@code seconds} is the server's time. */
    void moveTo(Vector location, Move move, float seconds) {
        character.move(location, move.facing(), move.velocity());
        character.set("ReplicatedServerLastTransformUpdateTimeStamp", new Value.Float32(seconds));
        character.set("Stamina", 100 - (long) seconds % 100);
    }
}
