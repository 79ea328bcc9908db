package dev.unbunch.session;

import static dev.unbunch.testing.Match.DOWN;
import static dev.unbunch.testing.Match.UP;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.bunch.CloseReason;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.control.MessageType;
import dev.unbunch.profile.Profile;
import dev.unbunch.testing.Match;
import dev.unbunch.testing.Observed;
import java.util.List;
import org.junit.jupiter.api.Test;

class LoginTest {
    private final Match match = new Match(Profile.engine("5.5"));

    @Test
    void theServersFeaturesCount() {
        Login login = new Login();
        login.note(1, UP, ControlMessage.of(MessageType.HELLO, 1, 77, "", 1));
        assertTrue(login.usesIris());

        login.note(2, DOWN, ControlMessage.of(MessageType.UPGRADE, 77, 0));
        assertFalse(login.usesIris());
        assertEquals(Login.Outcome.WRONG_VERSION, login.result());

        login.note(3, UP, ControlMessage.of(MessageType.HELLO, 1, 77, "", 0));
        login.note(4, DOWN, ControlMessage.of(MessageType.CHALLENGE, "0A1B2C3D"));
        assertEquals(Login.Outcome.LOGGING_IN, login.result());
    }

    @Test
    void aClientThatClosesOnTheServersFailureOnlyAnswers() {
        match.join("Amber")
                .send(DOWN, Match.control(MessageType.FAILURE, "Kicked"))
                .send(
                        UP,
                        Match.control(MessageType.CLOSE_REASON, "FailureReceived"),
                        Match.close(0, CloseReason.DESTROYED));
        Connection connection = Observed.of(match.datagrams).only();

        assertEquals(
                List.of("joined", DOWN, "Kicked"),
                List.of(connection.login().outcome(), connection.closedBy(), connection.closeReason()));
    }

    @Test
    void withOneDirectionMissingAPlainCloseMayBeAnAnswer() {
        match.join("Amber").play(20).send(DOWN, Match.close(0, CloseReason.DESTROYED));
        assertEquals(DOWN, Observed.of(match.datagrams).only().knownCloser());

        match.datagrams.removeIf(datagram -> datagram.source().equals(Match.CLIENT));
        assertNull(Observed.of(match.datagrams).only().knownCloser());
    }

    @Test
    void anOpeningAfterAHoleMayNotBeTheFirstAndALaterFailureIsStillAKick() {
        Gaps gaps = new Gaps();
        gaps.add(new Gap(Gap.Kind.CAPTURE_DROP, 5, 20, 6, 30, true));
        for (long joinTime : List.of(10L, 40L)) {
            Login login = new Login();
            login.note(joinTime, UP, ControlMessage.of(MessageType.JOIN));
            login.noteFirstActor(50, gaps);
            login.note(60, DOWN, ControlMessage.of(MessageType.FAILURE, "Kicked"));
            assertEquals(
                    joinTime < 20 ? List.of("Join") : List.of("Join", Login.FIRST_ACTOR),
                    login.steps().stream().map(Login.Step::name).toList());
            assertEquals(Login.Outcome.JOINED, login.result());
        }
    }
}
