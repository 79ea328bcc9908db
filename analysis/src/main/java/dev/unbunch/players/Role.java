package dev.unbunch.players;

import dev.unbunch.session.Actor;
import dev.unbunch.session.ReplicatedObject;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The part that an actor has in making up a player. */
public enum Role {
    PLAYER_STATE,
    CONTROLLER,
    PAWN,
    OTHER;

    /** By its stock ancestor. A schema may declare such a class straight on Actor, and then its name has to tell. */
    public static Role of(ReplicatedObject object) {
        return of(object.ancestor(), object.className());
    }

    /** An actor's ancestor is known only once it has ended. */
    public static Role of(Actor actor) {
        return of(actor.ancestor(), actor.className());
    }

    private static Role of(@Nullable String ancestor, @Nullable String className) {
        return switch (Objects.toString(ancestor, "")) {
            case "PlayerState" -> PLAYER_STATE;
            case "Controller", "PlayerController" -> CONTROLLER;
            case "Pawn", "Character" -> PAWN;
            default -> byName(Objects.toString(className, ""));
        };
    }

    private static Role byName(String className) {
        if (className.endsWith("PlayerState")) {
            return PLAYER_STATE;
        } else if (className.endsWith("PlayerController")) {
            return CONTROLLER;
        }
        return className.endsWith("Character") || className.endsWith("Pawn") ? PAWN : OTHER;
    }
}
