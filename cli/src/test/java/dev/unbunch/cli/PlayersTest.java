package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.unbunch.arena.Scenario;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who played and where they were, as the commands tell it. */
class PlayersTest {
    private static final Path MATCH = Run.fixture("recording-v1.replay");

    @TempDir
    static Path folder;

    /** A game of stock ancestry, with no schema. */
    private static Path meadow;

    @BeforeAll
    static void play() {
        meadow = Captures.match(folder.resolve("meadow.pcap"), Scenario.RUBBER_BANDING, 2, 8, 0, 1);
    }

    private static String shell(Path file, String command) {
        return Run.of("shell", file, "-c", command).succeeded().out();
    }

    private static long lines(String text, String part) {
        return text.lines().filter(line -> line.contains(part)).count();
    }

    @Test
    void everyPawnOfThePracticeGameHasThePlayerThatItRefersTo() {
        assertEquals(List.of("10,6,10,0"), Run.rows(MATCH, """
                SELECT count(DISTINCT who.name), count(DISTINCT who.name) FILTER (is_bot), count(DISTINCT p.guid), count(*) FILTER (p.player IS DISTINCT FROM who.name)
                FROM positions p JOIN properties r USING (actor_id) JOIN players who ON who.guid = r.ref_guid WHERE r.name = 'PlayerState'"""));
    }

    @Test
    void aMomentLeadsWithThePlayersAndFoldsTheRest() {
        String folded = Run.of("play", MATCH, "--at", 2).succeeded().out();
        String whole = Run.of("play", MATCH, "--at", 2, "--actors").succeeded().out();

        assertTrue(
                folded.matches("(?s)10 players and .*\nBot1 \\(bot\\) +\\(-?\\d.*\n +10 +ArenaPlayerState\n.*"),
                folded);
        assertEquals(List.of(1L, 10L), List.of(lines(folded, "ArenaPlayerState"), lines(whole, "ArenaPlayerState")));
        assertFalse(whole.contains("(0, 0, 0)"), whole);
    }

    @Test
    void playersWhoCameBeforeTheirClassWasKnownHaveTheirNames() {
        JsonNode players = Run.of("play", meadow, "--at", 1, "--json").json().get("players");

        assertTrue(players.findValuesAsText("name").containsAll(List.of("Bot1", "Amber")), players.toString());
        assertTrue(players.findValues("name").stream().noneMatch(JsonNode::isNull), players.toString());
    }

    @Test
    void aClientsOwnPawnIsWhereItsMovesSay() {
        assertEquals(List.of("true,0"), Run.rows(meadow, """
                SELECT count(*) > 100, count(*) FILTER (p.player IS DISTINCT FROM c.player) FROM moves m JOIN connections c USING (connection_id)
                LEFT JOIN positions p USING (connection_id, actor_id, x, y) WHERE kind = 'move' AND m.x IS NOT NULL"""));
    }

    @Test
    void theShellCountsAndDrawsCorrections() {
        String counts = Run.rows(meadow, """
                        SELECT count(*) FILTER (kind = 'move'), count(*) FILTER (kind = 'ack'), count(error), round(max(error), 1)
                        FROM moves WHERE connection_id = 1""").get(0);
        String[] expected = counts.split(",", -1);
        String out = shell(meadow, "moves -c 1 -n 2; plot corrections");

        assertTrue(
                out.matches("(?s).*Amber +%s +%s +%s +[\\d.]+ +[\\d.]+ +%s +false\n.*".formatted((Object[]) expected)),
                counts + "\n" + out);
        assertEquals(3, lines(out, "Amber"));
        assertTrue(out.contains("corrections a second") && out.contains("█"), out);
        assertTrue(shell(Run.fixture("export-v1"), "moves").startsWith("No moves"));
    }

    @Test
    void aPlayersActorsAreChosenByName() {
        JsonNode world =
                Run.of("play", MATCH, "--at", 2, "--actor", "bot1", "--json").json();

        assertEquals(
                List.of("ArenaPlayerState", "ArenaCharacter"),
                world.get("actors").findValuesAsText("name"));
        assertTrue(world.at("/actors/0/location").isNull());
        assertEquals("Bot1", world.at("/players/0/name").asText());
        assertEquals(world.at("/actors/1/guid"), world.at("/players/0/pawn"));
        assertEquals(world.at("/actors/1/location"), world.at("/players/0/location"));
    }

    @Test
    void followingAPlayerFoldsTheirMovement() {
        String folded = shell(MATCH, "follow bot1");
        long updates = lines(shell(MATCH, "follow bot1 --all"), "ReplicatedMovement");

        assertTrue(folded.contains("ArenaPlayerState#") && folded.contains("ArenaCharacter#"), folded);
        assertEquals(1, lines(folded, "ReplicatedMovement"));
        assertTrue(folded.matches("(?s).*ReplicatedMovement +" + updates + "x until .*"), folded);
        assertTrue(Run.of("shell", MATCH, "-c", "follow --player ArenaCharacter")
                .err()
                .contains("no player is named"));
    }

    @Test
    void followingASubobjectNamesItsOwner() {
        String out = shell(MATCH, "follow ArenaWeapon");

        assertTrue(out.contains("a subobject of ArenaCharacter 1:") && out.contains("ArenaWeapon.Ammo"), out);
        assertFalse(out.contains("ReplicatedMovement"), out);
    }

    @Test
    void aReleasedExportHasNoPlayersAndIsStillFollowed() {
        Path export = Run.fixture("export-v1");

        assertEquals(
                List.of("0,0,0"),
                Run.rows(
                        export,
                        "SELECT (SELECT count(*) FROM players), (SELECT count(*) FROM positions), count(ref_guid) FROM properties"));
        assertTrue(shell(export, "follow 1:1").contains("open"));
    }

    @Test
    void theGuidesQueryFindsEachEliminationOfFortnite() throws IOException {
        String query =
                Manual.blocks(Run.ROOT.resolve("docs/guides/replay.md"), "sql").get(0);
        List<String> rows = Run.rows(Run.corpus("replays/fortnite-9.41.replay"), query);

        // The recording has 23 playerElim events, two of them within sight of its player.
        assertEquals(23, rows.size());
        assertEquals(2, rows.stream().filter(row -> !row.endsWith(",")).count());
    }
}
