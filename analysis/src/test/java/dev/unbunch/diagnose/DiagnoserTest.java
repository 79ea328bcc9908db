package dev.unbunch.diagnose;

import static dev.unbunch.samples.Samples.SECOND;
import static dev.unbunch.samples.Samples.client;
import static dev.unbunch.testing.Match.DOWN;
import static dev.unbunch.testing.Match.UP;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.control.MessageType;
import dev.unbunch.net.Direction;
import dev.unbunch.samples.Samples;
import dev.unbunch.testing.Match;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiagnoserTest {
    @TempDir
    Path folder;

    private List<Finding> findings(Match... matches) {
        return Samples.session(Samples.write(folder.resolve("match.pcap"), matches))
                .findings();
    }

    /** The warnings and errors, each as its severity, code and connection. */
    private List<String> serious(Match... matches) {
        return findings(matches).stream()
                .filter(finding -> finding.severity() != Severity.INFO)
                .map(finding -> finding.severity() + " " + finding.code() + " " + finding.connectionId())
                .toList();
    }

    /** Only one end sends, ten times a second. */
    private static Match alone(Match match, Direction sender, int seconds) {
        for (int i = 0; i < 10 * seconds; i++) {
            match.time += SECOND / 10;
            match.send(sender);
        }
        return match;
    }

    private static Match dropping(Match.Fate fate) {
        Match match = client(0).join("Amber").play(5);
        for (int i = 0; i < 4; i++) {
            match.send(DOWN, fate, List.of()).play(3);
        }
        return match;
    }

    @Test
    void aHealthyMatchHasOnlyItsClose() {
        assertEquals(
                List.of("the client closed the connection: Destroyed"),
                findings(client(0).standard()).stream().map(Finding::message).toList());
        assertEquals(List.of(), serious(client(0).standard()));
    }

    @Test
    void aRefusalQuotesTheServer() {
        Finding refusal = findings(client(0)
                        .handshake()
                        .requestLogin("Amber")
                        .send(DOWN, Match.control(MessageType.FAILURE, "Banned")))
                .get(0);

        assertEquals(
                List.of(Code.LOGIN_REFUSED, "Amber", "the server refused the login: Banned"),
                List.of(refusal.code(), refusal.player(), refusal.message()));
    }

    @Test
    void aLoginThatGetsNoWelcomeFailsOnlyOnceItHasWaited() {
        Match match = client(0).handshake().requestLogin("Amber");
        assertEquals(List.of(), serious(alone(match, UP, 1)));
        assertEquals(List.of("error join-failed 1"), serious(alone(match, UP, 5)));
    }

    @Test
    void theNetworksLossIsToldFromTheCaptures() {
        assertEquals(List.of("warning packet-loss 1"), serious(dropping(Match.Fate.LOST_BEFORE_TAP)));
        assertEquals(List.of("warning packet-loss 1"), serious(dropping(Match.Fate.LOST_AFTER_TAP)));
        assertEquals(List.of("warning capture-drop 1"), serious(dropping(Match.Fate.MISSED_BY_TAP)));
    }

    @Test
    void aTimeoutNamesTheEndThatFellSilent() {
        Finding timeout =
                findings(alone(client(0).join("Amber").play(5), UP, 6)).get(0);

        assertEquals(Code.TIMEOUT, timeout.code());
        assertTrue(timeout.message().startsWith("the server fell silent first"), timeout.message());
    }

    @Test
    void aPauseIsTheServersOnlyIfEveryConnectionHasIt() {
        // The pause comes after several seconds, so it lies in a later span of the server's activity.
        IntFunction<Match> paused = number ->
                alone(client(number).join("P" + number).play(300), UP, 1).play(5);

        assertEquals(List.of("warning server-hitch 1"), serious(paused.apply(0), paused.apply(1)));
        assertEquals(
                List.of("warning client-stall 2"), serious(client(0).join("P0").play(400), paused.apply(1)));
    }

    @Test
    void aPlayerIsFollowedToAnotherServer() {
        Match before = client(0).join("Amber").play(5).send(DOWN, Match.close(0, CloseReason.DESTROYED));
        Match after = client(1);
        after.server = Match.SERVER.withPort(7778);
        after.time = before.time + 3 * SECOND;

        Finding handoff = findings(before, after.join("Amber").play(5)).get(0);

        assertEquals(List.of(Code.HANDOFF, 2), List.of(handoff.code(), handoff.connectionId()));
        assertTrue(
                handoff.message().endsWith("without updates; the old connection was closed by the server"),
                handoff.message());
    }

    @Test
    void aFragmentOutOfPlaceIsAnError() {
        Match match = client(0).join("Amber").play(5);
        Bunch first =
                Bunch.of(4, ChannelType.ACTOR, Bunch.RELIABLE | Bunch.PARTIAL | Bunch.PARTIAL_INITIAL, match.noise(13));

        assertEquals(
                List.of("error broken-partial 1"),
                serious(match.send(DOWN, first).play(5)));
    }
}
