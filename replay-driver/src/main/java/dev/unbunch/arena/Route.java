package dev.unbunch.arena;

import dev.unbunch.actor.Vector;
import java.util.Random;

/** Steers a character across the meadow: through the bog, on to a random spot, and back, weaving as a person does. */
final class Route {
    /** The meadow reaches this far from its centre. */
    static final int EXTENT = 8000;

    private static final double ARRIVED = 150;
    private static final double WEAVE_RADIANS = 0.5;
    private static final double WEAVE_RADIANS_PER_TICK = 0.25;

    private final Random random;
    private Vector goal = MeadowGame.BOG;
    private long ticks;

    Route(Random random) {
        this.random = random;
    }

    static Vector spot(Random random) {
        return new Vector(random.nextInt(-EXTENT, EXTENT), random.nextInt(-EXTENT, EXTENT), MeadowGame.BOG.z());
    }

    /** The next tick's acceleration, in whole units so that quantization changes nothing. */
    Vector steer(Vector from) {
        if (from.distanceTo(goal) < ARRIVED) {
            goal = goal.equals(MeadowGame.BOG) ? spot(random) : MeadowGame.BOG;
        }
        double heading = StrictMath.atan2(goal.y() - from.y(), goal.x() - from.x())
                + WEAVE_RADIANS * StrictMath.sin(ticks++ * WEAVE_RADIANS_PER_TICK);
        return new Vector(
                (double) Math.round(Move.MAX_ACCELERATION * StrictMath.cos(heading)),
                (double) Math.round(Move.MAX_ACCELERATION * StrictMath.sin(heading)),
                0);
    }
}
