package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.unbunch.arena.PracticePlayer;
import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.control.MessageType;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.net.Datagram;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DiffTest {
    @TempDir
    Path folder;

    private static Path healthy;

    @BeforeAll
    static void exportAHealthyMatch(@TempDir Path shared) {
        healthy = shared.resolve("healthy");
        Run.of("export", Captures.match(shared.resolve("healthy.pcap"), Scenario.ARENA, 2, 12, 0, 1), "-o", healthy)
                .succeeded();
    }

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
        assertTrue(found.contains("dormancy ArenaPickup"), found.toString());
    }

    @ParameterizedTest
    @EnumSource(
            value = Scenario.class,
            mode = EnumSource.Mode.MATCH_NONE,
            names = "ARENA|REGRESSED|STOCK_MOVEMENT|CLOCK_STEP|SECOND_TAP")
    void eachFaultIsNamed(Scenario fault) {
        List<String> found = differences(healthy, match("b", fault, 2, 12, 0, 1));
        assertTrue(
                found.contains("finding " + (fault == Scenario.FAILOVER ? Scenario.HANDOFF : fault)), found.toString());
    }

    @ParameterizedTest
    @ValueSource(longs = {2, 3})
    void healthyMatchesOfAnotherSeedAreTheSame(long seed) {
        assertSame(match("a", Scenario.ARENA, 3, 20, 0, 1), match("b", Scenario.ARENA, 3, 20, 0, seed), "--strict");
    }

    @Test
    void aRealSessionsSlowJoinIsNamedByItsStep() {
        List<String> found =
                differences(Run.corpus("captures/spellbreak-ue4.pcap"), Run.corpus("cases/slow-join.pcap"));
        assertTrue(
                found.containsAll(List.of("finding slow-join", "join whole join", "join wait for Join")),
                found.toString());
        assertTrue(found.stream().allMatch(one -> one.matches("(finding|join) .*")), found.toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"freeze-3s", "both-silent-30s"})
    void aFreezeIsAPauseAndLowersNoRate(String name) {
        List<String> found =
                differences(Run.corpus("captures/spellbreak-ue4.pcap"), Run.corpus("cases/" + name + ".pcap"));
        assertEquals(
                Set.of("pause longest of the server", "pause longest of the client"),
                found.stream().filter(one -> !one.startsWith("finding ")).collect(Collectors.toSet()));
    }

    @Test
    void aHoleInTheCaptureChangesNoRate() {
        Path whole = match("a", Scenario.ARENA, 1, 30, 0, 1);
        List<Datagram> datagrams = new ArrayList<>(
                new SimulatedMatch(Captures.PROFILE, Scenario.ARENA, NetEmulation.NONE, 1).play(1, 900));
        datagrams.subList(600, 1200).clear();
        Run run = Run.of("diff", whole, Captures.write(folder.resolve("b.pcap"), datagrams), "--json");
        JsonNode diff = new Run(0, run.out(), "").json();
        diff.get("differences")
                .forEach(one -> assertEquals("capture-drop", one.get("subject").asText(), run.out()));
        assertTrue(diff.at("/b/player_seconds").asDouble()
                < diff.at("/a/player_seconds").asDouble() - 5);
        assertTrue(diff.get("not_compared").toString().contains("the messages"), run.out());
    }

    @Test
    void aBudgetLimitsPausesJoinsAndFindings() throws IOException {
        Path arena = match("a", Scenario.ARENA, 2, 8, 0, 1);
        Path budget = Run.fixture("budget-v2.json");
        Run.of("diff", arena, arena, "--budget", budget, "--strict").succeeded();
        Run hitch = Run.of("diff", arena, match("b", Scenario.SERVER_HITCH, 2, 8, 0, 1), "--budget", budget);
        assertTrue(
                hitch.status() == 1
                        && hitch.out().matches("(?s).*timing: server_pause_seconds is.*findings: server-hitch is 1.*"),
                hitch.toString());
        Path hasty = Files.writeString(folder.resolve("budget.json"), """
                {"timing": {"join_seconds": 0.01}, "join_steps": {"handshake": 0.001}}""");
        Run slow = Run.of("diff", arena, arena, "--budget", hasty);
        assertTrue(
                slow.status() == 1 && slow.out().matches("(?s).*timing: join_seconds is.*join_steps: handshake is.*"),
                slow.toString());
    }

    @Test
    void strictFailsOnWhatWasNotCheckedOrCompared() throws IOException {
        Path arena = match("a", Scenario.ARENA, 1, 4, 0, 1);
        Path budget = Files.writeString(folder.resolve("budget.json"), """
                {"classes": {"Ghost": {"bytes_per_second": 1}}}""");
        assertEquals(
                "[\"the class Ghost, which is in neither session\"]",
                Run.of("diff", arena, arena, "--budget", budget, "--json")
                        .json()
                        .get("not_checked")
                        .toString());
        Run strict = Run.of("diff", arena, arena, "--budget", budget, "--strict");
        assertTrue(strict.status() == 1 && strict.out().contains("Not checked\n  the class Ghost"), strict.toString());
        Run.of("record", arena, "-o", folder.resolve("a.replay")).succeeded();
        Run recorded = Run.of("diff", arena, folder.resolve("a.replay"), "--strict");
        assertTrue(
                recorded.status() == 1 && recorded.out().matches("(?s).*No difference.*Not compared.*pauses.*"),
                recorded.toString());
    }

    @Test
    void aBudgetCopiedFromTheSummaryHoldsInEitherFormat() throws IOException {
        String summary = Run.of("summary", "--all", healthy).succeeded().out();
        String limits = summary.substring(summary.indexOf("Actors by class"), summary.indexOf("Top actors"))
                .lines()
                .map(line -> line.split(" {2,}", -1))
                .filter(cells -> cells.length > 3 && cells[3].matches("[\\d.]+"))
                .map(cells ->
                        "\"%s\": {\"updates_per_second\": %s}".formatted(cells[0].replace(" (placed)", ""), cells[3]))
                .collect(Collectors.joining(", "));
        assertTrue(limits.contains("ArenaPickup"), summary);
        for (int format : List.of(1, 2)) {
            Run run = Run.of(
                    "diff", healthy, healthy, "--budget", budget(format, "\"classes\": {" + limits + "}"), "--strict");
            assertEquals(List.of(0, ""), List.of(run.status(), run.err()), run.out());
        }
    }

    private Path budget(int format, String limits) throws IOException {
        return Files.writeString(folder.resolve("budget.json"), "{\"format\": " + format + ", " + limits + "}");
    }

    @Test
    void aLimitThatOnlyFormatOneKeepsIsPointedOut() throws IOException {
        String limit = "\"classes\": {\"ArenaPickup\": {\"updates_per_second\": 5}}";
        String warnings = Run.of("diff", healthy, healthy, "--budget", budget(1, limit), "--json")
                .json()
                .get("warnings")
                .toString();
        assertTrue(warnings.matches(".*ArenaPickup .* format 1 counts the time dormant too.*"), warnings);
        assertEquals(
                1,
                Run.of("diff", healthy, healthy, "--budget", budget(2, limit)).status());
    }

    @Test
    void whatAnOlderExportLacksIsNamed() throws IOException {
        Path older = Run.fixture("export-v1");
        String mixed = Run.of("diff", older, healthy).out();
        assertTrue(
                mixed.matches("(?s).*Not compared.*findings, since an older unbunch exported A.*unread properties.*"),
                mixed);
        Run both = Run.of("diff", older, older, "--budget", budget(2, "\"findings\": {\"slow-join\": 0}"), "--strict");
        assertTrue(
                both.status() == 1
                        && both.out()
                                .matches(
                                        "(?s).*Not compared.*did not look for: slow-join.*Not checked\n  the finding slow-join.*"),
                both.toString());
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
        PracticePlayer player = match.add("Amber");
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
