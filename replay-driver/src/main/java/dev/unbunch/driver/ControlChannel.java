package dev.unbunch.driver;

import dev.unbunch.control.ControlMessage;

/** One end's part in the login. */
interface ControlChannel {
    void receive(NetConnection connection, ControlMessage message);

    /** Whether channels other than the control channel may be used yet. */
    boolean isLoggedIn();
}
