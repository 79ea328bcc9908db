package dev.unbunch.arena;

import dev.unbunch.driver.GameMode;
import dev.unbunch.driver.NetConnection;
import dev.unbunch.schema.Schema;
import dev.unbunch.world.ServerWorld;

/** A game that the practice server can run. */
public sealed interface PracticeGame extends GameMode permits ArenaGame, MeadowGame {
    ServerWorld world();

    /** The game's classes, for a recording that names its properties. */
    Schema schema();

    boolean hasPlayers();

    /** Adds a recording's connection. As in the engine, its first actor is a controller of its own, which has no pawn. */
    void spectate(NetConnection recording);

    /** Advances the game by one tick, and replicates it. {@code age} is in ticks since the fault's onset. */
    void tick(long now, long age);
}
