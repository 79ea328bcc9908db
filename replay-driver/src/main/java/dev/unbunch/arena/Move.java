package dev.unbunch.arena;

import dev.unbunch.actor.Rotator;
import dev.unbunch.actor.Vector;

/**
 * One step of a character. The client that predicts it and the server that checks it both work it out here.
 *
 * @param time seconds on the client's movement clock
 * @param location where the client ended the move. The older RPCs send it only for a call's newest move.
 */
record Move(float time, Vector acceleration, Vector location) {
    /** The movement clock starts again after this many seconds. */
    static final float CLOCK_PERIOD = 240;

    static final double MAX_ACCELERATION = 2048;

    /** In cm/s. */
    static final double WALK_SPEED = 600;

    /** A longer gap between two moves counts as this many seconds. */
    private static final double MAX_SECONDS = 0.125;

    /** Seconds since an earlier time, across a restart of the clock. Not positive if this move is no later. */
    double since(float earlier) {
        return Math.IEEEremainder((double) time - earlier, CLOCK_PERIOD);
    }

    /** These characters reach their speed at once. */
    Vector velocity() {
        double scale = WALK_SPEED / Math.max(MAX_ACCELERATION, acceleration.distanceTo(Vector.ZERO));
        return new Vector(acceleration.x() * scale, acceleration.y() * scale, 0);
    }

    /** Where this move takes a character, given the time of the move before it. */
    Vector from(Vector start, float previousTime) {
        return travel(start, Math.min(since(previousTime), MAX_SECONDS));
    }

    Vector travel(Vector start, double seconds) {
        Vector velocity = velocity();
        return new Vector(start.x() + velocity.x() * seconds, start.y() + velocity.y() * seconds, start.z());
    }

    Rotator facing() {
        return Wanderer.facing(Vector.ZERO, acceleration);
    }
}
