package dev.unbunch.route;

import java.util.List;

/**
 * Runs the shards of a {@link Router}. The decoder starts no thread: whoever owns threads supplies them here.
 *
 * <p>The router calls {@link #start} and {@link #await} in turn, always from its own thread, and routes further
 * datagrams in between. After {@code await} and before the next {@code start} it may call a shard's listener itself, to
 * end a connection.
 */
public interface Workers {
    /** Runs every task on the router's own thread. */
    Workers NONE = new Workers() {
        @Override
        public void start(List<Runnable> shards) {
            shards.forEach(Runnable::run);
        }

        @Override
        public void await() {}
    };

    /** Begins one task for each shard that has work. They may run in any order, or all at once. */
    void start(List<Runnable> shards);

    /** Returns once those tasks have ended and what they wrote is visible. It throws what one of them threw. */
    void await();
}
