package dev.unbunch.merge;

import dev.unbunch.session.Connection;
import dev.unbunch.session.PerConnection;
import dev.unbunch.session.SessionListener;

/**
 * A question that is asked of every connection of a session. Connections are decoded on several threads, so each has a
 * listener of its own, which keeps its state to itself and hands its results to the session.
 */
public interface Analysis {
    /** Asks nothing, and has updates decoded for the analyses beside it. */
    Analysis WANTING_UPDATES = (connection, session) -> SessionListener.WANTING_UPDATES;

    /**
     * The listener of one connection. It is dropped when the connection ends.
     *
     * @param session only the actions given to it may touch what connections share
     */
    SessionListener follow(Connection connection, Merger session);

    /** Both analyses in one pass. Each event goes to this one first. */
    default Analysis and(Analysis next) {
        return (connection, session) -> follow(connection, session).andThen(next.follow(connection, session));
    }

    /** A listener for any number of connections that one thread decodes. */
    default SessionListener listener(Merger session) {
        return new PerConnection(connection -> follow(connection, session));
    }

    /** A listener for a whole session that one thread decodes. */
    default SessionListener listener() {
        return listener(Merger.DIRECT);
    }
}
