package dev.unbunch.driver;

import dev.unbunch.control.ControlMessage;

/** One end's part in the login. */
interface ControlChannel {
    /** A recording's: there is no login, and no peer to send anything. */
    ControlChannel NONE = new ControlChannel() {
        @Override
        public void receive(NetConnection connection, ControlMessage message) {}

        @Override
        public boolean isLoggedIn() {
            return true;
        }
    };

    void receive(NetConnection connection, ControlMessage message);

    /** Whether channels other than the control channel may be used yet. */
    boolean isLoggedIn();
}
