package dev.unbunch.arena;

import dev.unbunch.driver.ClientDriver;
import dev.unbunch.driver.ConnectionListener;
import dev.unbunch.world.ClientWorld;

/** A client of the practice server that plays by itself. */
public sealed interface PracticePlayer extends ConnectionListener permits ArenaPlayer, MeadowPlayer {
    ClientDriver driver();

    ClientWorld world();

    /** Whether it has been given a character. */
    boolean isPlaying();

    /** One tick's moves, for {@link ClientDriver#tick}. */
    void play();
}
