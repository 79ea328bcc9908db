package dev.unbunch.movement;

import dev.unbunch.actor.Vector;
import org.jspecify.annotations.Nullable;

/** @param base the NetGUID of the moving object that {@code point} is relative to; 0 for the world */
record Place(Vector point, long base) {
    /** A base that the bits do not name. */
    static final long SOME_BASE = -1;

    @Nullable
    Vector inWorld() {
        return base == 0 ? point : null;
    }

    /** Null unless both are measured from the same base. */
    @Nullable
    Double distanceTo(Place other) {
        double distance = point.distanceTo(other.point);
        return base == other.base && base != SOME_BASE && Double.isFinite(distance) ? distance : null;
    }
}
