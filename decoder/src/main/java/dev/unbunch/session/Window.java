package dev.unbunch.session;

import dev.unbunch.api.Internal;

/**
 * The part of one connection that the user asked about, from one time up to but not including another. All of the
 * connection is decoded, since what happens in the window rests on what came before. Times are in nanoseconds.
 */
@Internal
public final class Window {
    /** What a client is sent and answers in the second after its first actor is still the cost of joining. */
    public static final long JOIN_TAIL = 1_000_000_000L;

    public static final Window WHOLE = new Window(Long.MIN_VALUE, Long.MAX_VALUE, false);

    private final long since;
    private final long until;
    private boolean awaitsPlay;
    private long from;

    public Window(long since, long until, boolean withoutJoin) {
        this.since = since;
        this.until = until;
        awaitsPlay = withoutJoin;
        from = since;
    }

    public boolean contains(long time) {
        return time >= from && time < until;
    }

    /** Whether anything from one time to another, both included, lies in it. */
    public boolean overlaps(long first, long last) {
        return last >= from && first < until && from < until;
    }

    /** The nearest time that is not beyond its ends. */
    public long clip(long time) {
        return Math.min(until, Math.max(from, time));
    }

    /** The connection starts with its handshake, so a join follows. */
    public void noteJoining() {
        if (awaitsPlay) {
            from = Long.MAX_VALUE;
        }
    }

    /** The first actor has come, or ciphertext that would hide it. It ends a join only if the session holds one. */
    public void notePlay(long time, boolean afterJoin) {
        if (awaitsPlay) {
            from = afterJoin || from == Long.MAX_VALUE ? Math.max(since, time + JOIN_TAIL) : since;
            awaitsPlay = false;
        }
    }
}
