package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.arena.Scenario;
import dev.unbunch.driver.VirtualNetwork;
import dev.unbunch.net.Datagram;
import dev.unbunch.world.StockGame;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a capture misses of a join or a close is no fault of the game's, and no difference from the whole capture. */
class UncapturedJoinTest {
    private static final long MILLI = 1_000_000;
    private static final List<Datagram> WHOLE = new StockGame("5.5", UnaryOperator.identity(), 0, 0).play(240);

    @TempDir
    Path folder;

    private Path whole;
    private int firstActor;

    @BeforeEach
    void findTheFirstActor() {
        whole = Captures.write(folder.resolve("whole.pcap"), WHOLE);
        firstActor = Integer.parseInt(
                Run.rows(whole, "SELECT min(packet_number) - 1 FROM actors").get(0));
    }

    private Path without(IntPredicate missed) {
        return Captures.write(
                folder.resolve("part.pcap"),
                IntStream.range(0, WHOLE.size())
                        .filter(missed.negate())
                        .mapToObj(WHOLE::get)
                        .toList());
    }

    private static boolean isFromServer(int place) {
        return WHOLE.get(place).source().equals(VirtualNetwork.SERVER);
    }

    private static List<String> findings(Path capture) {
        return Run.rows(capture, "SELECT DISTINCT code FROM findings WHERE severity <> 'info'");
    }

    private List<String> differences(Path part, Object... flags) {
        Run run = Run.of(Stream.concat(Stream.of("diff", "--json", whole, part), Stream.of(flags))
                .toArray());
        List<String> kinds =
                new Run(0, run.out(), run.err()).json().get("differences").findValuesAsText("kind");
        return kinds.stream().filter(kind -> !kind.equals("finding")).toList();
    }

    @Test
    void aJoinWhoseActorsWereMissedHasNotFailed() {
        assertEquals(List.of("capture-drop"), findings(without(i -> i >= firstActor && isFromServer(i))));
    }

    @Test
    void aHoleUpToTheLastPacketIsNoTimeoutAndHidesWhoClosed() {
        int last = IntStream.range(0, WHOLE.size())
                .filter(UncapturedJoinTest::isFromServer)
                .max()
                .orElseThrow();
        Path part = without(i -> i > 40 && i != last);
        assertEquals(List.of("capture-drop"), findings(part));
        assertEquals(List.of("true"), Run.rows(part, "SELECT closed_by IS NULL FROM connections"));
    }

    @Test
    void aFindingOfTheMissingDirectionIsNotCalledAbsent() throws IOException {
        Path hitched = Captures.match(folder.resolve("hitched.pcap"), Scenario.SERVER_HITCH, 1, 8, 0, 1);
        Path sent = Captures.write(
                folder.resolve("sent.pcap"),
                Captures.read(hitched).stream()
                        .filter(one -> one.destination().equals(VirtualNetwork.SERVER))
                        .toList());
        String diff = Run.of("diff", hitched, sent).out();
        assertTrue(diff.contains("the finding server-hitch, which B may lack"), diff);
    }

    @Test
    void aCaptureThatStartsInTheLoginHasNoOtherMessages() {
        int login = Integer.parseInt(Run.rows(whole, "SELECT packet_number - 1 FROM messages WHERE name = 'Login'")
                .get(0));
        assertEquals(List.of(), differences(without(i -> i < login)));
    }

    @Test
    void aCaptureThatEndsInTheLoginHasNoOtherBandwidth() {
        assertFalse(differences(without(i -> i >= firstActor)).contains("bandwidth"));
    }

    @Test
    void aWindowWithoutTheServersPacketsHasNoOtherProperties() {
        Path part = without(
                i -> isFromServer(i) && WHOLE.get(i).time() - WHOLE.get(0).time() > 3000 * MILLI);
        assertEquals(List.of(), differences(part, "--since", 4, "--until", 7));
    }

    @Test
    void noLastValuesArePairedOnceAnOpeningMayBeMissing() {
        int half = WHOLE.size() / 2;
        String heading = "last values differ";
        assertTrue(Run.of("diff", whole, without(i -> i > half)).out().contains(heading));
        assertFalse(Run.of("diff", whole, without(i -> i > half || i / 4 == 15))
                .out()
                .contains(heading));
    }
}
