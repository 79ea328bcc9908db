package dev.unbunch.diagnose;

import static dev.unbunch.samples.Samples.SECOND;
import static dev.unbunch.samples.Samples.client;
import static dev.unbunch.testing.Match.DOWN;
import static dev.unbunch.testing.Match.UP;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.bunch.CloseReason;
import dev.unbunch.control.MessageType;
import dev.unbunch.net.Direction;
import dev.unbunch.samples.Samples;
import dev.unbunch.summary.Summary;
import dev.unbunch.testing.Match;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class JoinAndCloseTest {
    @TempDir
    Path folder;

    private List<String> findings(Match... matches) {
        return Samples.session(Samples.write(folder.resolve("match.pcap"), matches)).findings().stream()
                .map(finding -> finding.severity() + " " + finding.code() + ": " + finding.message())
                .toList();
    }

    /** Both ends send nothing but keep-alives. */
    private static Match idle(Match match, int seconds) {
        for (long end = match.time + seconds * SECOND; match.time < end; match.time += SECOND * 18 / 100) {
            match.send(UP).send(DOWN);
        }
        return match;
    }

    private static Match welcome(Match match) {
        return match.send(DOWN, Match.control(MessageType.WELCOME, "/Game/Maps/Yard", "", ""))
                .send(UP, Match.control(MessageType.NETSPEED, 100_000));
    }

    private static Match loading(int seconds) {
        return idle(welcome(client(0).handshake().requestLogin("Amber")), seconds);
    }

    @Test
    void aSlowJoinNamesItsStep() {
        assertEquals(
                List.of(
                        "warning slow-join: the join took 20.1 s, with 20.0 s from Netspeed to Join, while the client loads the map"),
                findings(loading(20).send(UP, Match.control(MessageType.JOIN))));
        assertEquals(
                List.of("warning slow-join: the join took 7.1 s, with 7.0 s from Login to Welcome"),
                findings(welcome(idle(client(0).handshake().requestLogin("Amber"), 7))
                        .send(UP, Match.control(MessageType.JOIN))));
    }

    private static Match playing() {
        return client(0).join("Amber").play(20);
    }

    /** Closes as the engine does. UE4 has no reason to send. */
    private static Match fail(Match match, Direction sender, String reason, String text) {
        if (!reason.isEmpty()) {
            match.send(sender, Match.control(MessageType.CLOSE_REASON, reason));
        }
        return match.send(sender, Match.control(MessageType.FAILURE, text), Match.close(0, CloseReason.DESTROYED));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            HostClosedConnection | Der Host hat die Verbindung beendet. | info
            ''                   | Host closed the connection.          | info
            Extended,Cleanup     | Bye                                  | info
            RPCDoS               | Bye                                  | error
            Cleanup,LogLimitInstant | Bye                               | error
            ReplicationChannelCountMaxedOut | Bye                       | error
            AfkKick,ZeroLastByte | Bye                                  | error
            ''                   | Kicked for a Bad Timeout             | warning
            """)
    void aFailureInPlayIsADisconnect(String reason, String text, String severity) {
        List<String> expected = List.of(
                severity + " disconnect: the server closed the connection: " + (reason.isEmpty() ? text : reason));
        Match match = fail(playing(), DOWN, reason, text);
        assertEquals(expected, findings(match));

        match.datagrams.subList(0, 25).clear();
        assertEquals(expected, findings(match));
    }

    @ParameterizedTest
    @ValueSource(strings = {"MatchOver", "Extended,AntiCheatFailure", "ControlChannelClose,AfkKick", "BunchedUp"})
    void aGamesOwnReasonIsAWarningThatSaysSo(String reason) {
        assertEquals(
                List.of("warning disconnect: the server closed the connection: " + reason
                        + "; unbunch does not know that reason, so it may be the game's own and no fault"),
                findings(fail(playing(), DOWN, reason, "Bye")));
    }

    @Test
    void aShutdownDuringTheLoginRefusesNobody() {
        assertEquals(
                List.of("info disconnect: the server closed the connection: Host closed the connection."),
                findings(fail(client(0).handshake().requestLogin("Amber"), DOWN, "", "Host closed the connection.")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"JoinFailure", ""})
    void aFailureInAnswerToJoinFailsTheJoin(String reason) {
        assertEquals(
                List.of("error join-failed: the server accepted the login, and then failed the join: No spawn"),
                findings(fail(client(0).handshake().login("Amber"), DOWN, reason, "No spawn")));
    }

    @ParameterizedTest
    @EnumSource(Direction.class)
    void anOverflowIsToldByItsFailureAlone(Direction sender) {
        assertEquals(
                Set.of(
                        "error reliable-backlog: the " + sender.sender()
                                + "'s reliable buffer overflowed; the capture does not show on which channel",
                        "error disconnect: the " + sender.sender()
                                + " closed the connection: Outgoing reliable buffer overflow"),
                Set.copyOf(findings(fail(playing(), sender, "", "Outgoing reliable buffer overflow"))));
    }

    @Test
    void withOneDirectionMissingNobodyIsBlamed() {
        Match match = playing()
                .send(UP, Match.close(0, CloseReason.DESTROYED))
                .send(DOWN, Match.close(0, CloseReason.DESTROYED));
        match.datagrams.removeIf(datagram -> !datagram.source().equals(match.server));
        assertEquals(
                List.of(
                        "info disconnect: the connection was closed: Destroyed; the client's packets are not in the capture, so who closed first is unknown"),
                findings(match));
    }

    @ParameterizedTest
    @EnumSource(Direction.class)
    void theSummaryWarnsThatWhoClosedIsUnknown(Direction missing) {
        Match match = playing()
                .send(UP, Match.close(0, CloseReason.DESTROYED))
                .send(DOWN, Match.close(0, CloseReason.DESTROYED));
        Summary whole = Samples.session(Samples.write(folder.resolve("whole.pcap"), match))
                .summary();
        assertEquals("client", whole.connections().get(0).closedBy());
        assertEquals(List.of(), whole.warnings());

        match.datagrams.removeIf(datagram -> datagram.source().equals(match.server) == missing.fromServer());
        Summary half = Samples.session(Samples.write(folder.resolve("half.pcap"), match))
                .summary();
        assertNull(half.connections().get(0).closedBy());
        assertTrue(
                half.warnings()
                        .toString()
                        .contains("nothing from the " + missing.sender()
                                + " was captured, so who closed first is unknown"),
                half.warnings().toString());
    }

    @Test
    void anUpgradeOfFeaturesIsFatalOnlyIfTheClientStaysAway() {
        Match refused = client(0)
                .handshake()
                .send(UP, Match.control(MessageType.HELLO, 1, 0x12345678, "", 1))
                .send(DOWN, Match.control(MessageType.UPGRADE, 0x12345678, 0), Match.close(0, CloseReason.DESTROYED));
        String asked = "the server asked for other network features, such as Iris, and the client ";
        assertEquals(List.of("error version-mismatch: " + asked + "did not go on"), findings(refused));

        Match again = client(1);
        again.client = refused.client.withPort(50_123);
        again.time = refused.time;
        assertEquals(List.of("info disconnect: " + asked + "connected again"), findings(refused, again.join("Amber")));
    }

    @Test
    void aMapMayTakeAWhileToLoad() {
        assertEquals(List.of(), findings(loading(10).send(UP, Match.control(MessageType.JOIN))));
        assertEquals(List.of(), findings(loading(30)));
    }
}
