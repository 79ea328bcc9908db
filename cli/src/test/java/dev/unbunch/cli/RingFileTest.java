package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.cipher.Keys;
import dev.unbunch.net.Datagram;
import dev.unbunch.world.StockGame;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A later file of a ring, read alone. Where it starts, the engine's release may not have shown yet. */
class RingFileTest {
    @TempDir
    Path folder;

    private void assertEveryFileAllows(String release, List<Datagram> session, int step) throws IOException {
        for (int earlier = 8; earlier < Math.min(session.size() - 10, 120); earlier += step) {
            Path file = Captures.laterFile(folder.resolve("later.pcapng"), session, earlier, Keys.NONE, any -> true);
            Run run = Run.of("summary", "--json", file);
            String[] range = run.json().at("/connections/0/engine").asText().split(" to ", -1);
            assertTrue(
                    range[0].compareTo(release) <= 0 && release.compareTo(range[range.length - 1]) <= 0,
                    List.of(range) + " after " + earlier);
            assertFalse(run.out().contains("edited the engine"), "after " + earlier + ": " + run.err());
        }
    }

    @Test
    void aGuessAtTheReleaseIsNotCarriedOverAsCertain() throws IOException {
        assertEveryFileAllows("5.7", new StockGame("5.7", UnaryOperator.identity(), 0, 0).play(20), 2);
    }

    @Test
    void noFileOfLyraIsTakenForAnEditedEngine() throws IOException {
        assertEveryFileAllows("5.7", Captures.read(Run.corpus("captures/lyra-ue5.pcap")), 1);
    }
}
