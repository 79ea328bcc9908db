package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.loadtest.Scripts;
import dev.unbunch.session.Decoding;
import dev.unbunch.source.CaptureFiles;
import dev.unbunch.source.Inputs;
import dev.unbunch.terminal.Console;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The corpus's cases of how the engine joins, closes and records. */
class EngineCasesTest {
    private static final String SHOOTER = "replays/shootergame-ue4.23.replay";

    @ParameterizedTest
    @CsvSource({
        "shutdown-mid-session,    0, not captured, info disconnect",
        "join-failure,            1, join failed,  error join-failed",
        "overflow-without-reason, 1, joined,       error disconnect + error reliable-backlog",
        "client-overflow,         1, joined,       error disconnect + error reliable-backlog",
        "closed-for-rpc-flood,    1, joined,       error disconnect",
        "feature-upgrade,         0, joined,       info disconnect"
    })
    void eachCloseIsJudgedAsTheEngineMeantIt(String name, int status, String login, String findings) {
        Path file = Run.corpus("cases/" + name + ".pcap");
        Run run = Run.of("diagnose", "--json", file);
        Set<String> found = new TreeSet<>();
        for (JsonNode finding : new Run(0, run.out(), run.err()).json().get("findings")) {
            found.add(
                    finding.get("severity").asText() + " " + finding.get("code").asText());
        }
        assertEquals(List.of(status, findings), List.of(run.status(), String.join(" + ", found)));
        assertEquals(List.of(login + ",false"), Run.rows(file, "SELECT login, iris FROM connections"));
    }

    @Test
    void aSlowJoinNamesItsStep() {
        assertEquals(
                List.of("true"),
                Run.rows(
                        Run.corpus("cases/slow-join.pcap"),
                        "SELECT message LIKE '%21.7 s from Netspeed to Join%' FROM findings WHERE code = 'slow-join'"));
    }

    @Test
    void aClientsFailureIsDecoded() {
        String shown = Run.of("show", Run.corpus("cases/client-overflow.pcap"), 51)
                .succeeded()
                .out();
        assertTrue(shown.contains("Outgoing reliable buffer overflow"), shown);
        assertFalse(shown.contains("leftover"), shown);
    }

    @Test
    void aSessionThatOnlyOfferedIrisCanBeRerun() {
        Console console = Console.silent();
        CaptureFiles files = Inputs.of(List.of(Run.corpus("cases/feature-upgrade.pcap")), false, console)
                .packets();
        assertEquals(
                1,
                Scripts.read(files, Decoding.of(new ProfileChoice.Infer()), null, null, console)
                        .size());
    }

    @ParameterizedTest
    @ValueSource(strings = {"header-last", "header-rewritten", "export-blob"})
    void aRearrangedRecordingGivesTheSameTotals(String name) {
        assertEquals(
                Run.summary(Run.corpus(SHOOTER)).get("totals"),
                Run.summary(Run.corpus("cases/" + name + ".replay")).get("totals"));
    }

    @Test
    void aRecordingsEngineIsThatOfItsHeader() {
        assertEquals(
                List.of("5.3"), Run.rows(Run.corpus("replays/valorant-12.10.vrf"), "SELECT engine FROM connections"));
    }

    @Test
    void seekingInTheEnginesRecordingLosesNoActor() {
        JsonNode world = Run.of("play", Run.corpus("replays/fortnite-9.41.replay"), "--at", "2:00", "--json")
                .json();
        assertEquals(662, world.get("actors").size());
    }
}
