package dev.unbunch.diagnose;

import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.session.Login;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of a connection until the session's end. Times are in nanoseconds, and 0 for never.
 *
 * @param opaque whether some of it could not be read, so that a step may have happened unseen
 * @param answerUncaptured whether the capture lacks most of what the server sent after the login's last message
 * @param lastHoleEnd when the last break in the capture ended, during which both ends went on sending
 * @param closeMayAnswer whether the capture lacks the peer's last packets, one of which may have closed first
 * @param loginPackets the packets of the handshake and the login
 * @param lastFromClient its last packet; null if that direction is missing
 */
record EndedConnection(
        int id,
        Endpoint server,
        Endpoint client,
        Login login,
        boolean recorded,
        boolean opaque,
        boolean answerUncaptured,
        long lastHoleEnd,
        Evidence first,
        Evidence loginPackets,
        int initials,
        @Nullable Evidence lastFromClient,
        @Nullable Evidence lastFromServer,
        long firstUpdate,
        long lastUpdate,
        @Nullable Direction closedBy,
        boolean closeMayAnswer,
        @Nullable String closeReason,
        @Nullable Evidence close,
        List<Move> moves,
        List<ServerActivity.Pause> pauses) {
    /** A restart handshake carried the connection to a new address. */
    record Move(Endpoint from, Endpoint to, Evidence arrival, long gap) {}

    long start() {
        return first.time;
    }

    long end() {
        return Math.max(
                Math.max(start(), lastUpdate),
                Math.max(
                        lastFromClient == null ? 0 : lastFromClient.time,
                        lastFromServer == null ? 0 : lastFromServer.time));
    }
}
