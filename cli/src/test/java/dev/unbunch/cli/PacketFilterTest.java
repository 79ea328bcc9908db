package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.arena.Scenario;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PacketFilterTest {
    private static Path capture;
    private static Path export;

    @BeforeAll
    static void play(@TempDir Path folder) {
        capture = Captures.match(folder.resolve("match.pcap"), Scenario.ARENA, 2, 4, 5, 1);
        export = folder.resolve("export");
        Run.of("export", capture, "-o", export).succeeded();
    }

    private static Run packets(Path file, String flags) {
        return Run.of(Stream.concat(Stream.of("packets", file), Stream.of(flags.split(" ")))
                .toArray());
    }

    private static List<String> numbers(Path file, String flags) {
        List<String> numbers = packets(file, flags)
                .succeeded()
                .out()
                .lines()
                .skip(1)
                .map(line -> line.strip().replaceFirst(" .*", ""))
                .toList();
        assertFalse(numbers.isEmpty(), flags);
        return numbers;
    }

    @Test
    void anRpcIsFoundByNameOrIndexInThePacketsThatTheTableGives() {
        String[] call = Run.rows(
                        export,
                        "SELECT name, handle, class_name FROM rpcs WHERE name IS NOT NULL GROUP BY ALL ORDER BY count(*) DESC, 1 LIMIT 1")
                .get(0)
                .split(",", -1);
        List<String> expected =
                Run.rows(export, "SELECT DISTINCT packet_number FROM rpcs WHERE name = '" + call[0] + "' ORDER BY 1");

        assertEquals(expected, numbers(capture, "--rpc " + call[0]));
        assertEquals(expected, numbers(export, "--rpc #" + call[1] + " --class " + call[2]));
        assertTrue(packets(export, "--rpc " + call[0]).out().contains(call[2] + "." + call[0] + "()"));
        packets(export, "--rpc " + call[0].substring(1)).assertFails(2, "near names: " + call[0]);
    }

    @Test
    void filtersCombine() {
        String pawn = Run.rows(export, "SELECT arg_max(actor_id, bits) FROM actors WHERE connection_id = 2")
                .get(0);
        assertEquals(
                Run.rows(
                        export,
                        "SELECT DISTINCT packet_number FROM blocks WHERE connection_id = 2 AND actor_id = " + pawn
                                + " AND direction = 's2c' AND time >= 2 AND time < 3 ORDER BY 1"),
                numbers(export, "--actor 2:" + pawn + " --direction s2c --since 2 --until 3"));

        Run none = packets(export, "--actor 2:2 --connection 1").succeeded();
        assertTrue(none.out().isEmpty() && none.err().contains("no packet passes"), none.err());
        packets(export, "--actor 9:9").assertFails(2, "no actor 9:9");
        packets(export, "--class ArenaPikup").assertFails(2, "near names: ArenaPickup");
        packets(export, "--direction up").assertFails(2, "c2s or s2c");
    }

    @Test
    void anExportHasTheWindowOfItsCapture() {
        String flags = "--direction c2s --no-join --until 3";
        assertEquals(numbers(capture, flags), numbers(export, flags));
    }

    @Test
    void spellbreaksCameraCallsAreAllFound() {
        assertEquals(
                119,
                numbers(Run.corpus("captures/spellbreak-ue4.pcap"), "--rpc ServerUpdateCamera")
                        .size());
    }
}
