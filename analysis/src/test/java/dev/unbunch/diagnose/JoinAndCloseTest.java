package dev.unbunch.diagnose;

import static dev.unbunch.samples.Samples.SECOND;
import static dev.unbunch.samples.Samples.client;
import static dev.unbunch.testing.Match.DOWN;
import static dev.unbunch.testing.Match.UP;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.unbunch.control.MessageType;
import dev.unbunch.samples.Samples;
import dev.unbunch.testing.Match;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JoinAndCloseTest {
    @TempDir
    Path folder;

    private List<String> findings(Match match) {
        return Samples.session(Samples.write(folder.resolve("match.pcap"), match)).findings().stream()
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

    @Test
    void aMapMayTakeAWhileToLoad() {
        assertEquals(List.of(), findings(loading(10).send(UP, Match.control(MessageType.JOIN))));
        assertEquals(List.of(), findings(loading(30)));
    }
}
