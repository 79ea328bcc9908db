package dev.unbunch.arena;

import dev.unbunch.actor.Vector;
import dev.unbunch.value.Value;
import dev.unbunch.world.ObjectState;
import dev.unbunch.world.ServerActor;
import dev.unbunch.world.ServerWorld;

/** A player or a bot on the server: a character, its subobjects and its player state. */
final class Fighter {
    private static final long MAGAZINE = 30;
    private static final Value FULL_HEALTH = new Value.Float32(100);

    final String name;
    final ServerActor state;
    final ServerActor character;
    private final ObjectState weapon;
    private final ObjectState shield;

    Fighter(ServerWorld world, String name, boolean bot, Vector location, int room) {
        this.name = name;
        state = world.spawn(ArenaClasses.PLAYER_STATE, Vector.ZERO, room);
        state.set("PlayerName", name);
        state.set("bIsABot", bot);
        character = world.spawn(ArenaClasses.CHARACTER, location, room);
        character.set("PlayerState", state.reference());
        character.set("Health", FULL_HEALTH);
        weapon = world.attach(character, ArenaClasses.WEAPON, true);
        weapon.set("Ammo", MAGAZINE);
        shield = world.attach(character, ArenaClasses.SHIELD, false);
    }

    void moveTo(Vector to) {
        Vector from = character.location();
        character.move(
                to,
                Wanderer.facing(from, to),
                new Vector((to.x() - from.x()) * ArenaGame.TICK_RATE, (to.y() - from.y()) * ArenaGame.TICK_RATE, 0));
    }

    void fire(long shot) {
        weapon.set("LastShot", shot);
        weapon.set("Ammo", weapon.number("Ammo") > 1 ? weapon.number("Ammo") - 1 : MAGAZINE);
    }

    void takeHit(Fighter shooter) {
        float health = ((Value.Float32) character.get("Health")).value() - 12.5f;
        if (shield.number("Charges") > 0) {
            shield.set("Charges", shield.number("Charges") - 1);
        } else if (health > 0) {
            character.set("Health", new Value.Float32(health));
        } else {
            character.set("Health", FULL_HEALTH);
            shooter.state.set("Score", shooter.state.number("Score") + 1);
        }
    }

    void rechargeShield() {
        shield.set("Charges", 3L);
    }
}
