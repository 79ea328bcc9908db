package dev.unbunch.record;

import dev.unbunch.driver.DriverSettings;
import dev.unbunch.text.Units;
import org.jspecify.annotations.Nullable;

/** Tells leaving a live server from giving up on a dead one, which happens long before the connection would time out. */
final class ServerPulse {
    /** An engine sends five times a second at least. */
    private static final long SILENCE = 2 * DriverSettings.SECOND;

    private long lastHeard;
    private boolean closeUnanswered;
    private boolean left;

    ServerPulse(long now) {
        lastHeard = now;
    }

    void heard(long now) {
        lastHeard = now;
        closeUnanswered = false;
    }

    /** Returns the reason with which to close. */
    String leave(long now) {
        closeUnanswered |= !left;
        left = true;
        return now - lastHeard >= SILENCE ? "ConnectionTimeout" : "Disconnect";
    }

    /** What to say in place of the close reason if the server was silent to the end, or else null. */
    @Nullable
    String silence(long now) {
        return closeUnanswered || now - lastHeard >= SILENCE
                ? "the server stopped answering: it sent nothing in the last " + Units.duration((now - lastHeard) / 1e9)
                : null;
    }
}
