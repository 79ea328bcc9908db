package dev.unbunch.merge;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Takes what the connections of a session have found. It runs their actions one at a time, in an order that depends on
 * the input alone. An action may run later and on another thread, so it must not read a payload or an open connection.
 */
public interface Merger {
    /** Gathers what the connections of one shard find, so that one action can hand over much of it. */
    interface Buffer {
        /** Gives the merger the actions for all that it holds. */
        void flush();
    }

    /** For a session that one thread decodes. */
    Merger DIRECT = (action, textLength) -> action.run();

    /** {@code textLength} counts the characters that the action holds, so that those that wait cannot fill the heap. */
    void execute(Runnable action, long textLength);

    /** For an action that holds no text of any length to speak of. */
    default void execute(Runnable action) {
        execute(action, 0);
    }

    /**
     * The calling shard's buffer from that factory. It is made on first use, and flushed and dropped when the shard has done its part of the round. Null where actions run at once, so that the caller may itself touch what connections share.
     */
    default <B extends Buffer> @Nullable B buffer(Function<Merger, B> factory) {
        return null;
    }
}
