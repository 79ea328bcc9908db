package dev.unbunch.players;

import dev.unbunch.session.ReplicatedObject;
import java.util.Objects;

/** The part that an actor has in making up a player. */
enum Role {
    PLAYER_STATE,
    CONTROLLER,
    PAWN,
    OTHER;

    /** By its stock ancestor. A schema may declare such a class straight on Actor, and then its name has to tell. */
    static Role of(ReplicatedObject object) {
        return switch (Objects.toString(object.ancestor(), "")) {
            case "PlayerState" -> PLAYER_STATE;
            case "Controller", "PlayerController" -> CONTROLLER;
            case "Pawn", "Character" -> PAWN;
            default -> byName(Objects.toString(object.className(), ""));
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
