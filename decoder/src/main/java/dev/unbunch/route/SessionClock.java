package dev.unbunch.route;

import dev.unbunch.connection.ConnectionIntake;

/** Elapsed time for timeouts, from packet times that may run backwards or be wild. It never runs backwards itself. */
final class SessionClock {
    private long previous = Long.MIN_VALUE;
    private long agreed = Long.MIN_VALUE;
    private long elapsed;

    /** A leap counts only once the next time agrees with it, so that one damaged record ends no connection. */
    long advance(long time) {
        long believed = Math.min(time, previous);
        if (agreed != Long.MIN_VALUE && believed > agreed) {
            elapsed += counted(believed - agreed);
        }
        // Small steps back are reordering, and must not be counted again on the way forward.
        agreed = believed > agreed || agreed - believed > 1_000_000_000L ? believed : agreed;
        previous = time;
        return elapsed;
    }

    /** The elapsed time if the latest time is right, which the next one has yet to confirm. */
    long unconfirmed() {
        return elapsed + (agreed == Long.MIN_VALUE ? 0 : counted(previous - agreed));
    }

    /** After a longer leap the clock may have stepped, which only each connection's next packet can tell. */
    private static long counted(long leap) {
        return leap > 0 && leap <= ConnectionIntake.LONGEST_SILENCE ? leap : 0;
    }
}
