package dev.unbunch.session;

import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.net.Datagram;
import dev.unbunch.route.Router;
import dev.unbunch.route.Workers;

/**
 * Finds the Unreal connections among any UDP datagrams, and reports what happens on them to a listener. It has no clock,
 * socket or thread, and its memory follows the open connections.
 */
public final class SessionDecoder {
    /** The furthest that batching moves a datagram ahead of or behind those of other connections. */
    public static final int MAX_BATCH = Router.MAX_ROUND;

    final Router router;

    public SessionDecoder(ProfileChoice choice, SessionListener listener) {
        this(Decoding.of(choice), listener);
    }

    public SessionDecoder(Decoding decoding, SessionListener listener) {
        this(new Router(decoding, shard -> listener, Workers.NONE));
    }

    SessionDecoder(Router router) {
        this.router = router;
    }

    /**
     * Lets the session be decoded a connection at a time, in batches, which is about twice as fast for a crowded one.
     * Each connection's events stay in order, but they come later and not in step with those of the others.
     */
    public void allowBatches() {
        router.decodeInRounds();
    }

    /** Bounds memory until the next {@link #finish}, after which the caller passes in the flows that overflowed. */
    public void overflowTo(Overflow keeper) {
        router.overflowTo(keeper);
    }

    public void accept(Datagram datagram) {
        router.accept(datagram);
    }

    /** Decides on every flow that is still open to doubt, and ends every connection. */
    public void finish() {
        router.finish();
    }

    /** How many connections were ended early because too many were open, or they kept too much. */
    public long evictedConnections() {
        return router.evictedConnections();
    }
}
