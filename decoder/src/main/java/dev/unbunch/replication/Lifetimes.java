package dev.unbunch.replication;

import dev.unbunch.actor.GuidMap;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Gaps;

/**
 * How long the actors of each class have kept their channels on one connection.
 *
 * <p>A channel can be closed and given to another actor inside a hole of the capture, and no later bunch says so. What
 * remains is to know which classes do not live that long.
 */
final class Lifetimes {
    private static final int SAMPLES = 16;
    private static final int FEWEST_SAMPLES = 3;
    private static final int MAX_CLASSES = 1024;

    /** Roughly what one class weighs. */
    private static final int CLASS_BYTES = 220;

    private static final long[] NO_SAMPLES = {};

    private static final class OfClass {
        /** The latest lifetimes, in a ring. Most classes never have one. */
        long[] nanos = NO_SAMPLES;

        long closed;
        int open;
    }

    private final GuidMap<OfClass> byArchetype = new GuidMap<>();

    long weight() {
        return (long) byArchetype.size() * CLASS_BYTES;
    }

    void opened(Actor actor) {
        if (actor.className() != null && byArchetype.size() < MAX_CLASSES) {
            OfClass kind = byArchetype.get(actor.namingGuid());
            if (kind == null) {
                kind = new OfClass();
                byArchetype.put(actor.namingGuid(), kind);
            }
            kind.open++;
        }
    }

    void ended(Actor actor, Gaps gaps) {
        OfClass kind = byArchetype.get(actor.namingGuid());
        if (kind == null) {
            return;
        }
        kind.open = Math.max(0, kind.open - 1);
        Arrival close = actor.closedAt();
        // A close after a hole may be that of the channel's next actor.
        if (close != null && gaps.holesSince(actor.start().time()).isEmpty()) {
            kind.nanos = kind.closed == 0 ? new long[SAMPLES] : kind.nanos;
            kind.nanos[(int) (kind.closed++ % SAMPLES)] =
                    close.time() - actor.start().time();
        }
    }

    /** Whether, of its class's actors that reached the age at which this one went out of sight, most closed meanwhile. */
    boolean probablyEndedUnseen(Actor actor, Gaps gaps) {
        OfClass kind = gaps.isEmpty() ? null : byArchetype.get(actor.namingGuid());
        // While most of a class are still open, the few that closed say nothing of the others.
        if (kind == null || kind.closed < Math.max(FEWEST_SAMPLES, kind.open)) {
            return false;
        }
        long start = actor.start().time();
        return gaps.holesSince(start).stream()
                .anyMatch(hole -> mostClosed(kind, hole.from() - start, hole.to() - start));
    }

    private static boolean mostClosed(OfClass kind, long fromAge, long toAge) {
        int reached = 0;
        int closed = 0;
        for (int i = 0; i < Math.min(SAMPLES, kind.closed); i++) {
            if (kind.nanos[i] >= fromAge) {
                reached++;
                closed += kind.nanos[i] <= toAge ? 1 : 0;
            }
        }
        return reached >= FEWEST_SAMPLES && 2 * closed > reached;
    }
}
