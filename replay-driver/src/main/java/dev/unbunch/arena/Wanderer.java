package dev.unbunch.arena;

import dev.unbunch.actor.Rotator;
import dev.unbunch.actor.Vector;
import java.util.Random;

/** Walks from one random spot of the arena to the next, in whole units so that quantization changes nothing. */
final class Wanderer {
    /** The arena reaches this far from its centre, which puts its far side beyond the cull distance. */
    static final int EXTENT = 11_000;

    private static final int STEP = 40;

    private final Random random;
    private Vector goal;

    Wanderer(Random random) {
        this.random = random;
        goal = spot(random);
    }

    static Vector spot(Random random) {
        return new Vector(random.nextInt(-EXTENT, EXTENT), random.nextInt(-EXTENT, EXTENT), 90);
    }

    Vector step(Vector from) {
        while (from.distanceTo(goal) < 2 * STEP) {
            goal = spot(random);
        }
        double share = STEP / from.distanceTo(goal);
        return new Vector(
                (double) Math.round(from.x() + (goal.x() - from.x()) * share),
                (double) Math.round(from.y() + (goal.y() - from.y()) * share),
                90);
    }

    /** The heading from one spot to another, in the steps of a byte rotator. */
    static Rotator facing(Vector from, Vector to) {
        long steps = Math.round(StrictMath.atan2(to.y() - from.y(), to.x() - from.x()) / (2 * Math.PI) * 256) & 255;
        return new Rotator(0, steps * 360.0 / 256, 0);
    }
}
