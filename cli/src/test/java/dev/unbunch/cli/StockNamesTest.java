package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.unbunch.arena.Scenario;
import dev.unbunch.net.Datagram;
import dev.unbunch.schema.ClassSchema;
import dev.unbunch.schema.ValueType;
import dev.unbunch.world.StockGame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the commands make of a game of the engine's own classes, with no flags. */
class StockNamesTest {
    @TempDir
    Path folder;

    private Path capture(String name, UnaryOperator<ClassSchema> edit, int ticks) {
        return Captures.write(folder.resolve(name), new StockGame("5.7", edit, 0, 0).play(ticks));
    }

    private Path stock() {
        return capture("stock.pcap", UnaryOperator.identity(), 150);
    }

    private Path edited() {
        return capture("edited.pcap", StockGame.withProperty("Character", 0, ValueType.FLOAT), 150);
    }

    @Test
    void theSummaryNarrowsTheEngineAndGivesTheShareThatTheTablesGive() {
        Path capture = stock();
        JsonNode summary = Run.summary(capture);
        assertEquals("5.7", summary.at("/connections/0/engine").asText());
        assertEquals(0, summary.get("warnings").size());
        assertEquals(
                List.of(summary.at("/totals/read_bits") + "," + summary.at("/totals/payload_bits")),
                Run.rows(capture, "SELECT sum(read_bits), sum(bits) FROM blocks"));
        assertEquals(
                List.of(
                        "YardController,PlayerController",
                        "YardHero,Character",
                        "YardMatch,GameState",
                        "YardState,PlayerState"),
                Run.rows(capture, "SELECT DISTINCT class_name, ancestor FROM actors ORDER BY 1"));
    }

    @Test
    void anEditedEngineIsOneWarningAndALineOnWhatWouldNameTheRest() {
        Run run = Run.of("summary", edited()).succeeded();
        assertTrue(
                run.err().matches("warning: the game may have edited the engine.*stock Character.*decoded as Pawn\\R"),
                run.err());
        assertTrue(run.out().contains("the rest is the game's own"), run.out());
    }

    @Test
    void rankingsIncludeWhatIsUnread() {
        String top = Run.of("shell", edited(), "-c", "top properties -n 2")
                .succeeded()
                .out();
        assertTrue(top.matches("(?s).*YardHero +\\(unread from #\\d+\\).*% of the actors'.*"), top);
    }

    @Test
    void theFirstBlocksHaveTheirNamesInShowAndPackets() {
        Path capture = stock();
        String first = Run.rows(capture, "SELECT min(packet_number) FROM blocks WHERE class_name = 'YardState'")
                .get(0);
        assertTrue(Run.of("show", capture, first).out().contains("PlayerNamePrivate: Bot One"));
        assertTrue(Run.of("packets", capture).out().contains("ClientRestart()"));
    }

    @Test
    void whatOneSideCouldNotReadIsNoDifferenceInNamedMembers() throws IOException {
        JsonNode diff = new ObjectMapper()
                .readTree(Run.of("diff", stock(), edited(), "--json").out());
        assertTrue(diff.at("/a/read_percent").asDouble()
                > diff.at("/b/read_percent").asDouble());
        assertEquals(
                List.of(),
                diff.get("differences").findValuesAsText("subject").stream()
                        .filter(subject -> subject.startsWith("YardHero."))
                        .toList());
    }

    @Test
    void anActorWhoseOpeningIsMissingGetsNoLocation() {
        List<Datagram> whole = new StockGame("5.7", UnaryOperator.identity(), 0, 0).play(150);
        Path late = Captures.write(folder.resolve("late.pcap"), whole.subList(60, whole.size()));
        String sql = "SELECT count(*) > 0 FROM properties WHERE name = 'ReplicatedMovement'";
        assertEquals(List.of(List.of("true"), List.of("false")), List.of(Run.rows(stock(), sql), Run.rows(late, sql)));
        assertTrue(Run.of("summary", late).out().contains("lacks the first bunch of most actors"));
    }

    @Test
    void aWrongSignFromAnEditedControllerDoesNotCostOtherClassesTheirActor() throws IOException {
        Path arena = Captures.match(folder.resolve("arena.pcap"), Scenario.ARENA, 4, 4, 0, 1);
        Path none = Files.writeString(folder.resolve("none.json"), "{\"classes\": {}}");
        assertFalse(Run.of("summary", arena, "--schema", none).err().contains("stock Actor"));
    }

    @Test
    void redactionKnowsTheEnginesPersonalCalls() {
        Path capture = stock();
        Path copy = folder.resolve("public.pcap");
        Run.of("redact", capture, "-o", copy).succeeded();
        String sql =
                "SELECT count(*), count(*) FILTER (parameters LIKE '%" + StockGame.NEW_NAME + "%' OR parameters LIKE '%"
                        + StockGame.MUTED + "%') FROM rpcs WHERE name IN ('ServerChangeName', 'ServerMutePlayer')";
        assertEquals(List.of(List.of("2,2"), List.of("2,0")), List.of(Run.rows(capture, sql), Run.rows(copy, sql)));
    }
}
