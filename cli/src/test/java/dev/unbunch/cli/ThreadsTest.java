package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.route.Router;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThreadsTest {
    @TempDir
    static Path folder;

    private static Path crowd;

    @BeforeAll
    static void playAMatch() {
        SimulatedMatch match = new SimulatedMatch(Captures.PROFILE, Scenario.PACKET_LOSS, NetEmulation.NONE, 1);
        IntStream.range(0, Router.SHARDS).forEach(number -> match.add("Player" + number));
        crowd = Captures.write(folder.resolve("crowd.pcap"), match.play(2, 150));
    }

    @ParameterizedTest
    @ValueSource(strings = {"summary --json", "diagnose --all", "packets", "schema check", "shell -c diagnose"})
    void theOutputIsTheSameOnAnyNumberOfThreads(String command) {
        IntFunction<Run> run =
                threads -> Run.of(Stream.concat(Stream.of(command.split(" ")), Stream.of(crowd, "--threads", threads))
                        .toArray());
        Run one = run.apply(1).succeeded();

        assertFalse(one.out().isEmpty());
        assertEquals(one, run.apply(5));
    }

    @Test
    void aReportIsTheSameEveryTime() throws IOException {
        Run.of("report", crowd, "-o", folder.resolve("a.html"), "--threads", 1).succeeded();
        Run.of("report", crowd, "-o", folder.resolve("b.html"), "--threads", 5).succeeded();

        assertEquals(-1, Files.mismatch(folder.resolve("a.html"), folder.resolve("b.html")));
        // A map's order may hold for one run of the JVM only, so the order of the keys is checked as well.
        assertTrue(
                Pattern.compile("\\{\"advice\":.*?\"cases\":.*?\"code\":\"packet-loss\",\"count\":\\d+,\"severity\":")
                        .matcher(Files.readString(folder.resolve("a.html")))
                        .find());
    }

    @Test
    void everyCommandThatTakesASchemaTakesThreads() {
        List<String> lacking = Main.allCommands().getSubcommands().values().stream()
                .flatMap(command -> Stream.concat(Stream.of(command), command.getSubcommands().values().stream()))
                .map(command -> command.getCommandSpec())
                .filter(spec -> spec.findOption("--schema") != null && spec.findOption("--threads") == null)
                .map(spec -> spec.name())
                .toList();

        assertEquals(List.of(), lacking);
    }

    @Test
    void noThreadAtAllIsWrongUsage() {
        Run.of("summary", crowd, "--threads", 0).assertFails(2, "--threads takes a number from 1 up");
    }
}
