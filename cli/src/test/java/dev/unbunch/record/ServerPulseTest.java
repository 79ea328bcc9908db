package dev.unbunch.record;

import static dev.unbunch.driver.DriverSettings.SECOND;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import org.junit.jupiter.api.Test;

class ServerPulseTest {
    private final ServerPulse pulse = new ServerPulse(0);

    @Test
    void leavingALiveServerIsADisconnect() {
        assertEquals("Disconnect", pulse.leave(SECOND));
        pulse.heard(SECOND + 1);
        assertNull(pulse.silence(SECOND + 2));
    }

    @Test
    void leavingADeadServerIsATimeout() {
        assertEquals("ConnectionTimeout", pulse.leave(4 * SECOND));
        assertEquals("the server stopped answering: it sent nothing in the last 6.0 s", pulse.silence(6 * SECOND));
    }

    @Test
    void aServerThatDiesJustBeforeTheEndIsNoticedByItsMissingAnswer() {
        pulse.leave(SECOND / 2);
        assertEquals("the server stopped answering: it sent nothing in the last 1.5 s", pulse.silence(SECOND * 3 / 2));
    }
}
