package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.arena.ArenaGame;
import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.driver.NetEmulation;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shell's windows, rankings and plots, and an export of several sessions. */
class ShellWindowTest {
    @TempDir
    static Path folder;

    private static Path arena;
    private static Path both;

    @BeforeAll
    static void play() {
        arena = match("arena", Scenario.ARENA, 1);
        both = folder.resolve("both");
        Run.of("export", "--each", arena, match("regressed", Scenario.REGRESSED, 2), "-o", both)
                .succeeded();
    }

    private static Path match(String name, Scenario scenario, int players) {
        return Captures.write(
                folder.resolve(name + ".pcap"),
                new SimulatedMatch(Captures.PROFILE, scenario, NetEmulation.NONE, 1)
                        .play(players, 4 * ArenaGame.TICK_RATE));
    }

    private static List<String> answers(Path file, String... statements) {
        return List.of(Run.of("shell", file, "-c", String.join("\nSELECT 'next' AS next;\n", statements))
                .succeeded()
                .out()
                .split("next\nnext\n", -1));
    }

    private static String[] row(String table, String name) {
        return table.lines()
                .filter(line -> line.contains(name + " "))
                .findFirst()
                .orElseThrow()
                .split(" +", -1);
    }

    @Test
    void aWindowHoldsForWhatFollows() {
        List<String> out = answers(
                arena,
                "top",
                "window 0 1.5; top",
                "window 1.5; top",
                "top --since 0",
                "summary --json",
                "window 1 3; top rpcs",
                "window off; top");
        ToLongFunction<Integer> bytes = i -> Long.parseLong(row(out.get(i), "ArenaCharacter")[5]);
        assertTrue(Math.abs(bytes.applyAsLong(0) - bytes.applyAsLong(1) - bytes.applyAsLong(2)) <= 1);
        assertTrue(bytes.applyAsLong(1) > 0 && bytes.applyAsLong(2) > 0);
        assertEquals(List.of(out.get(0), out.get(0)), List.of(out.get(3), out.get(6)));
        assertEquals(Run.of("summary", "--json", "--since", 1.5, arena).out(), out.get(4));
        String[] moves = row(out.get(5), "ServerMove");
        assertEquals(List.of("c2s", "no", "60", "30.0"), List.of(moves).subList(2, 6));
    }

    @Test
    void plotLeavesOutTheJoinAsTopDoes() {
        List<String> out = answers(
                arena,
                "plot PlayerState",
                "plot PlayerState --no-join",
                "plot Character --count --no-join",
                "plot --no-join");
        assertTrue(out.get(0).contains(" at 0:00"), out.get(0));
        out.subList(1, 4).forEach(plot -> {
            assertFalse(plot.contains(" at 0:00"), plot);
            assertTrue(plot.endsWith("Window: the whole session, without the join\n"), plot);
        });
        assertTrue(out.get(2).contains("█"), out.get(2));
    }

    @Test
    void everyAnswerNamesItsWindow() {
        List<String> out = answers(
                arena,
                "window 1.5 3; plot",
                "connections",
                "actors",
                "messages",
                "follow 1:1",
                "moves",
                "window 99; moves");
        out.subList(0, 6).forEach(answer -> assertTrue(answer.contains("Window: 0:01.5 to 0:03"), answer));
        assertTrue(out.get(0).contains("drawn whole"), out.get(0));
        assertTrue(out.get(6).matches("(?s)Window: 1:39.*under\n'moves'.*"), out.get(6));
    }

    @Test
    void anOlderExportSaysWhichTableItLacks() {
        String err = Run.of("shell", Run.fixture("export-v1"), "-c", "top; top actors; plot")
                .succeeded()
                .err();
        assertTrue(err.contains("without the table classes") && err.contains("without the table timeline"), err);
        assertFalse(err.contains("table actors"), err);
        assertFalse(Run.of("shell", both, "-c", "top; top rpcs; plot").err().contains("without the table"));
    }

    @Test
    void anExportOpensAsItsSessions() {
        List<String> out = answers(
                both,
                "top",
                "top regressed",
                "SELECT count(*), (SELECT count(*) FROM regressed.connections) FROM connections;",
                "use regressed; summary --json");
        assertEquals(answers(arena, "top").get(0), out.get(0));
        assertNotEquals(out.get(0), out.get(1));
        assertTrue(out.get(2).matches("(?s).*\n +3 +2\n"), out.get(2));
        assertFalse(out.get(3).contains("arena.pcap"));
    }

    @Test
    void plotDrawsNamesQueriesAndTwoSessions() {
        List<String> out = answers(
                both,
                "use arena; plot servermove --count",
                "plot ArenaCharacter.ReplicatedMovement",
                "plot Pickup arena regressed",
                "plot SELECT floor(time), -count(*) AS fewer FROM packets WHERE direction = 'c2s' GROUP BY 1",
                "window 1 3; plot ArenaCharacter --count");
        assertTrue(out.get(0).startsWith("ServerMove, times sent in a second\n     30.0 |"), out.get(0));
        assertTrue(
                out.get(1).contains("ReplicatedMovement, bytes a second")
                        && out.get(1).contains("█"),
                out.get(1));
        assertTrue(
                out.get(2).matches("(?s)ArenaPickup, bytes a second\n[^\n]*•.*█ arena: .*• regressed: .*"), out.get(2));
        assertTrue(out.get(3).matches("(?s)fewer\n.*-\\d+\\.0 \\+-.*"), out.get(3));
        assertTrue(out.get(4).contains("0:01    0:02\n"), out.get(4));
        assertTrue(Run.of("shell", arena, "-c", "plot Arena").err().contains("is part of several names"));
    }
}
