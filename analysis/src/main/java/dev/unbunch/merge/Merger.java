package dev.unbunch.merge;

/**
 * Takes what the connections of a session have found. It runs their actions one at a time, in an order that depends on
 * the input alone. An action may run later and on another thread, so it must not read a payload or an open connection.
 */
public interface Merger {
    /** For a session that one thread decodes. */
    Merger DIRECT = (action, textLength) -> action.run();

    /** {@code textLength} counts the characters that the action holds, so that those that wait cannot fill the heap. */
    void execute(Runnable action, long textLength);

    /** For an action that holds no text of any length to speak of. */
    default void execute(Runnable action) {
        execute(action, 0);
    }
}
