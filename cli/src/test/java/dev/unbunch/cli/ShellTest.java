package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.arena.Scenario;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shell as a script drives it. */
class ShellTest {
    @TempDir
    static Path folder;

    private static Path arena;
    private static Path regressed;

    @BeforeAll
    static void play() {
        arena = Captures.match(folder.resolve("arena.pcap"), Scenario.ARENA, 2, 4, 0, 1);
        regressed = Captures.match(folder.resolve("my build.pcap"), Scenario.REGRESSED, 2, 4, 0, 1);
    }

    private static Run pipe(String script) {
        return Run.withInput(script.getBytes(StandardCharsets.UTF_8), "shell", arena);
    }

    @Test
    void sqlReadsTheCurrentSessionOrAnyByName() {
        Run run = pipe("""
                # a comment
                CREATE TABLE mine AS SELECT 'a;b' AS text;
                open '%s' as b
                SELECT (SELECT count(*) FROM blocks) > (SELECT count(*) FROM arena.blocks) AS more, text
                FROM
                mine
                close; SELECT count(*) AS n FROM
                connections
                """.formatted(regressed)).succeeded();
        assertEquals("more  text\ntrue  a;b\nn\n2\n", run.out());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "connections|Cobalt",
                "login -c 1|first actor",
                "messages arena|Welcome",
                "actors Pickup|Dormancy",
                "top|ArenaCharacter",
                "top actors|ArenaCharacter",
                "top properties -n 1|ReplicatedMovement",
                "top rpcs|ServerMove",
                "follow Controller|ClientStashChanged",
                "follow 2:1|2:1, NetGUID #",
                "at 2 2:1|ArenaPlayerController",
                "at 2|dormant",
                "at 0:02 GameState|ElapsedSeconds",
                "show 1|Initial",
                "plot|KB",
                "plot rtt|Round trip",
                "summary|Amber",
                "packets arena --connection 2|Hello",
                "tables|bandwidth",
                "describe rpcs|parameters",
                "sessions|*  arena",
                "help|follow",
                "help follow|Example",
                "help rerun|--clients",
                "schema check|100%",
                "play --at 1|actors at 0:01"
            })
    void eachQuestionIsAnswered(String command, String expected) {
        String out = Run.of("shell", arena, "-c", command).succeeded().out();
        assertTrue(out.contains(expected), out);
    }

    @Test
    void aDifferenceGoesOnAndAnErrorStops() {
        Run differing = Run.of("shell", arena, regressed, "-c", "diff; SELECT 'after'");
        assertTrue(differing.status() == 1 && differing.out().contains("after"), differing.toString());
        Run mistyped = pipe("sumary\nSELECT 'after';");
        assertTrue(
                mistyped.status() == 2
                        && mistyped.out().isEmpty()
                        && mistyped.err().contains("did you mean 'summary'?"),
                mistyped.toString());
        assertEquals(3, pipe("open absent.pcap\n").status());
    }

    @Test
    void aScriptFileFromWindowsRuns() throws IOException {
        Path script = Files.writeString(
                folder.resolve("check.txt"),
                "\uFEFFSELECT 7\r\n  AS n;\r\nexit\r\nsumary\r\n",
                StandardCharsets.UTF_16LE);
        assertEquals("n\n7\n", Run.of("shell", script).succeeded().out());
    }

    @Test
    void aClassIsNotTakenForTheSessionOfThatName() {
        assertTrue(pipe("follow Arena\n").succeeded().out().contains("Arena"));
    }
}
