package dev.unbunch.replication;

import dev.unbunch.session.Connection;
import dev.unbunch.session.SessionListener;

/** What a replication format knows of the connection under it. */
public interface ReplicationLink {
    Connection connection();

    /** The listener of this connection. */
    SessionListener listener();

    /** A number that grows whenever a bunch from the server may have escaped the capture. */
    long holes();

    /** Whether the server's bunches for this channel are queued or half assembled. */
    boolean isHolding(int channel);
}
