package dev.unbunch.session;

import java.util.function.Function;

/** Gives each connection a listener of its own. The decoder then calls that one directly, and never this. */
public record PerConnection(Function<Connection, SessionListener> factory) implements SessionListener {
    @Override
    public SessionListener forConnection(Connection connection) {
        return factory.apply(connection).forConnection(connection);
    }
}
