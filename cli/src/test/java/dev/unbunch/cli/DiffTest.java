package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.arena.ArenaPlayer;
import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.control.MessageType;
import dev.unbunch.driver.NetEmulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiffTest {
    @TempDir
    Path folder;

    private Path match(String name, Scenario scenario, int players, int seconds, int loss, long seed) {
        return Captures.match(folder.resolve(name + ".pcap"), scenario, players, seconds, loss, seed);
    }

    private static void assertSame(Path a, Path b, Object... flags) {
        Run run =
                Run.of(Stream.concat(Stream.of("diff", a, b), Stream.of(flags)).toArray());
        assertTrue(run.status() == 0 && run.out().contains("No difference."), b + "\n" + run.out() + run.err());
    }

    private static List<String> differences(Path a, Path b) {
        Run run = Run.of("diff", a, b, "--json");
        assertEquals(1, run.status(), run.toString());
        List<String> found = new ArrayList<>();
        new Run(0, run.out(), "")
                .json()
                .get("differences")
                .forEach(one -> found.add(
                        one.get("kind").asText() + " " + one.get("subject").asText()));
        return found;
    }

    @Test
    void aRealSessionIsTheSameInEveryWholeForm() throws IOException {
        Path original = Run.corpus("captures/spellbreak-ue4.pcap");
        Run.of("export", original, "-o", folder.resolve("tables")).succeeded();
        assertSame(original, folder.resolve("tables"), "--tolerance", 0);
        List<Path> forms;
        try (Stream<Path> files = Files.list(Run.corpus("resaved"))) {
            forms = files.filter(file -> !file.toString().matches(".*(cut-off|snap-length|mid-session|server-side).*"))
                    .toList();
        }
        assertEquals(17, forms.size());
        forms.forEach(form -> assertSame(folder.resolve("tables"), form));
    }

    @Test
    void aSessionIsTheSameAsItselfAndItsRecordings() {
        Path capture = match("a", Scenario.ARENA, 1, 10, 0, 1);
        assertSame(capture, capture, "--tolerance", 0);
        for (boolean wireForm : List.of(true, false)) {
            Run.of("record", capture, "-o", folder.resolve("a.replay"), "--force", "--wire-form=" + wireForm)
                    .succeeded();
            assertSame(capture, folder.resolve("a.replay"));
        }
    }

    @Test
    void oneConnectionsRecordingHasItsMessagesInTheSameOrder() {
        Path capture = match("a", Scenario.ARENA, 4, 4, 0, 1);
        Run.of("record", capture, "--connection", 2, "-o", folder.resolve("a.replay"))
                .succeeded();
        assertSame(capture, folder.resolve("a.replay"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"server-side-only", "mid-session"})
    void whatOneSideLacksIsNoDifferenceOfLoginOrClose(String name) {
        String out = Run.of("diff", Run.corpus("captures/spellbreak-ue4.pcap"), Run.corpus("resaved/" + name + ".pcap"))
                .out();
        assertTrue(out.lines().noneMatch(line -> line.matches("(login|close|messages|package) .*")), out);
    }

    @Test
    void sessionsOfAnotherLengthAndSizeCompare() {
        assertSame(match("a", Scenario.ARENA, 4, 5, 0, 1), match("b", Scenario.ARENA, 3, 40, 0, 1));
    }

    @Test
    void theRegressedClassComesFirst() {
        List<String> found =
                differences(match("a", Scenario.ARENA, 4, 4, 0, 1), match("b", Scenario.REGRESSED, 4, 4, 0, 1));
        assertEquals(
                List.of("class ArenaPickup", "property ArenaPickup.Spin", "update-rate ArenaPickup"),
                found.subList(0, 3));
    }

    @Test
    void aWorseLinkIsADifference() {
        SimulatedMatch slow =
                new SimulatedMatch(Captures.PROFILE, Scenario.ARENA, new NetEmulation(100, 0, 10, 0, false), 1);
        List<String> found = differences(
                match("a", Scenario.ARENA, 2, 10, 0, 1), Captures.write(folder.resolve("b.pcap"), slow.play(2, 300)));
        assertTrue(
                found.containsAll(List.of("loss from the server", "loss from the client", "round-trip median")),
                found.toString());
    }

    @Test
    void anotherVersionComesBeforeAllElse() {
        assertEquals(
                "version engine",
                differences(Run.fixture("ue4.27.pcap"), Run.fixture("ue5.5.pcap"))
                        .get(0));
    }

    @Test
    void aPairShowsWhereItsMessagesDiverge() {
        SimulatedMatch match = new SimulatedMatch(Captures.PROFILE, Scenario.ARENA, NetEmulation.NONE, 1);
        ArenaPlayer player = match.add("Amber");
        match.network.run(60);
        player.driver().connection().send(ControlMessage.of(MessageType.DEBUG_TEXT, "<b>|"));
        match.network.run(200);
        Run run = Run.of(
                "diff",
                match("a", Scenario.ARENA, 1, 10, 0, 1),
                Captures.write(folder.resolve("b.pcap"), match.leave()),
                "--markdown");
        assertEquals(1, run.status());
        assertTrue(
                run.out()
                        .matches(
                                "(?s).*in c2s control.*\\| both .* Join \\|\n\\| B .*DebugText \\{\"text\":\"\\\\<b\\\\>\\\\\\|\"}.*ElapsedSeconds.*"),
                run.out());
    }

    @Test
    void aBudgetNamesWhatIsExceededAndAllowsTheRest() throws IOException {
        Path arena = match("a", Scenario.ARENA, 2, 5, 0, 1);
        Path regressed = match("b", Scenario.REGRESSED, 2, 5, 0, 1);
        Run over = Run.of("diff", arena, regressed, "--budget", Run.fixture("budget-v1.json"));
        assertTrue(over.status() == 1 && over.out().contains("ArenaPickup: bytes_per_second is"), over.toString());
        Run.of("diff", regressed, arena, "--budget", Run.fixture("budget-v1.json"))
                .succeeded();
        Path typo = Files.writeString(folder.resolve("budget.json"), "{\"total\": {\n\"bytes\": 1}}");
        Run.of("diff", arena, arena, "--budget", typo).assertFails(3, "line 2");
    }
}
