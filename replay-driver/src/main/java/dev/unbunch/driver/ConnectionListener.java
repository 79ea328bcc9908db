package dev.unbunch.driver;

import dev.unbunch.bunch.Bunch;
import dev.unbunch.control.ControlMessage;

/** The game's side of a connection, above the control channel. */
public interface ConnectionListener {
    /** A whole bunch of an actor channel, in order. */
    default void actorBunch(NetConnection connection, Bunch bunch) {}

    /** A control message that the login has no use for, such as DebugText. */
    default void message(NetConnection connection, ControlMessage message) {}

    /** The peer's verdict on a packet that was sent at that time. {@code newest} is set for the one that its ack names. */
    default void packetDecided(long sentAt, boolean delivered, boolean newest) {}

    /** A packet was taken, after that many that never came. */
    default void packetReceived(int missedBefore) {}

    /** The connection is closing or has been closed, by either end. {@link NetConnection#closeReason} says why. */
    default void closed(NetConnection connection) {}
}
