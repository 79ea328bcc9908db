package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.schema.Schema;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.SessionDecoder;
import dev.unbunch.session.SessionListener;
import dev.unbunch.terminal.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The practice game's project, against matches of the practice server. */
class ProjectTest {
    private static final Path ARENA = Run.fixture("Arena");
    private static final Path OVERLAY = Run.fixture("Arena.overlay.json");
    private static final String VALUES =
            "SELECT packet_number, class_name, name, value FROM properties WHERE value IS NOT NULL"
                    + " UNION ALL SELECT packet_number, class_name, name, parameters FROM rpcs WHERE name IS NOT NULL";

    @TempDir
    static Path folder;

    private static Path match;
    private static List<String> rightValues;

    @BeforeAll
    static void play() {
        match = Captures.match(folder.resolve("match.pcap"), Scenario.ARENA, 2, 4, 0, 1);
        rightValues = values(Run.of("query", match, "--format", "csv", "-e", VALUES));
    }

    /**
     * A reference shows its target's class only if that has opened by the time it is reported, which is later for a
     * project. And the project's stash is a struct around the built-in schema's array.
     */
    private static List<String> values(Run query) {
        return query.succeeded()
                .out()
                .lines()
                .skip(1)
                .map(row -> row.replaceAll("Arena\\w+#", "#").replaceFirst("\\{\"\"Stash\"\":(.*)}\"$", "$1\""))
                .sorted()
                .toList();
    }

    /** A copy of the project with one piece of text replaced. */
    private static Path edited(String name, String before, String after) throws IOException {
        try (Stream<Path> files = Files.walk(ARENA)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = folder.resolve(name).resolve(ARENA.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.writeString(copy, Files.readString(file).replace(before, after));
            }
        }
        return folder.resolve(name);
    }

    @Test
    void theProjectGivesWhatTheBuiltInSchemaGives() {
        Run query = Run.of("query", match, "--project", ARENA, "--schema", OVERLAY, "--format", "csv", "-e", VALUES);
        assertTrue(rightValues.stream().anyMatch(row -> row.contains(",ArenaWeapon,Ammo,")));
        assertEquals(rightValues, values(query));
        assertEquals("", query.err());
    }

    @Test
    void anImportSaysWhatItCouldNotReadAndIsTheSameOnAnyThreads() throws IOException {
        Path file = folder.resolve("arena.json");
        String report = Run.of("schema", "import", ARENA, "-o", file, "--threads", 3)
                .succeeded()
                .out();
        assertTrue(report.contains("Found 11 classes with 14 replicated properties and 7 RPCs"), report);
        assertTrue(
                report.matches("(?s).*their own serializer.*FArenaStash .*ArenaPlayerController.h:\\d+.*--overlay.*"),
                report);
        assertEquals(
                Files.readString(file),
                Run.of("schema", "import", ARENA, "--threads", 1).succeeded().out());
        Run.of("schema", "import", ARENA, "-o", file).assertFails(2, "exists");
        Run.of("schema", "import", ARENA, "--overlay", OVERLAY, "-o", file, "--force")
                .succeeded();
        assertTrue(Run.of("schema", "check", match, "--schema", file)
                .succeeded()
                .out()
                .endsWith("(100%) decode exactly\n"));
    }

    /** With a property too many, the blocks that hold only {@code Health} still end exactly, under another name. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "added|TObjectPtr<class AArenaPlayerState>|float Armor; UPROPERTY(Replicated) float Fuel; UPROPERTY(Replicated) AActor*|ArenaCharacter",
                "retyped|int32 ElapsedSeconds|float ElapsedSeconds|ArenaGameState",
                "call|void ServerFire(|void ServerAim(); UFUNCTION(Server, Reliable) void ServerFire(|ArenaCharacter"
            })
    void aProjectOfAnotherBuildIsNamedAndMisreadsNothing(String name, String before, String after, String className)
            throws IOException {
        Path other = edited(name, before, after);
        Run query = Run.of("query", match, "--project", other, "--schema", OVERLAY, "--format", "csv", "-e", VALUES);
        List<String> misread = new ArrayList<>(values(query));
        assertTrue(misread.stream().anyMatch(row -> row.contains(",ArenaPlayerState,PlayerName,")));
        misread.removeAll(new HashSet<>(rightValues));
        assertEquals(List.of(), misread);
        assertTrue(query.err().contains("does not fit") && query.err().contains(className), query.err());
        String check =
                Run.of("schema", "check", match, "--project", other).succeeded().out();
        assertTrue(check.endsWith("may be of another build: " + className + "\n"), check);
    }

    /** The game state's blocks all fit the added property. Only the player state's show that it is not there. */
    @Test
    void aClassIsSetAsideWithARelativeThatIsContradicted() throws IOException {
        Path other = edited("relative", "State : public AActor", "State : public AArenaInfo");
        Files.writeString(
                other.resolve("Source/Arena/ArenaInfo.h"),
                "UCLASS() class AArenaInfo : public AActor { UPROPERTY(Replicated) int32 Round; };");
        List<String> shown = values(
                Run.of("query", match, "--project", other, "--schema", OVERLAY, "--format", "csv", "-e", VALUES));
        assertTrue(shown.stream().anyMatch(row -> row.contains(",ArenaGameState,Role,")));
        assertEquals(
                List.of(),
                shown.stream().filter(row -> !rightValues.contains(row)).toList());
    }

    @Test
    void anUnknownParentGivesGuessesIfTheBytesAgreeAndNothingIfNot() throws IOException {
        Path other = edited("orphan", "AArenaPlayerState : public AActor", "AArenaPlayerState : public AElsewhere");
        String sql = "SELECT DISTINCT guessed FROM properties WHERE name IN ('PlayerName', 'Score')";
        assertEquals(List.of("true"), values(Run.of("query", match, "--project", other, "--format", "csv", "-e", sql)));

        Path header = other.resolve("Source/Arena/ArenaMatch.h");
        Files.writeString(header, Files.readString(header).replace("FString PlayerName;", "bool PlayerName;"));
        Run query = Run.of("query", match, "--project", other, "--format", "csv", "-e", sql);
        assertEquals(List.of(), values(query));
        assertFalse(query.err().contains("the schema does not fit"), query.err());
    }

    @Test
    void lossAndAGappyCaptureContradictNothing() {
        Path gappy = Captures.match(folder.resolve("gappy.pcap"), Scenario.CAPTURE_DROP, 2, 8, 5, 2);
        String sql = "SELECT class_name, name, count(value) FROM properties WHERE class_name IS NOT NULL GROUP BY ALL";
        Run query = Run.of("query", gappy, "--project", ARENA, "--schema", OVERLAY, "--format", "csv", "-e", sql);
        assertEquals(values(Run.of("query", gappy, "--format", "csv", "-e", sql)), values(query));
        assertFalse(query.err().contains("does not fit"), query.err());
    }

    @Test
    void aConnectionListsTheClassesThatItContradicts() throws IOException {
        Schema other = new SchemaSource(List.of(edited("listed", "int32 ", "FString ")), false, OVERLAY, null)
                .load(Console.silent());
        Set<String> unfit = new TreeSet<>();
        SessionDecoder decoder =
                new SessionDecoder(new Decoding(new ProfileChoice.Infer(), connection -> other), new SessionListener() {
                    @Override
                    public void connectionEnded(Connection connection) {
                        unfit.addAll(connection.classNotes().unfitClasses());
                    }
                });
        new SimulatedMatch(Captures.PROFILE, Scenario.ARENA, new NetEmulation(0, 0, 0, 0, false), 1)
                .play(2, 120)
                .forEach(decoder::accept);
        decoder.finish();
        assertTrue(
                unfit.containsAll(List.of("ArenaCharacter", "ArenaGameState")) && !unfit.contains("ArenaPickup"),
                unfit.toString());
    }

    @Test
    void eachSideOfADiffCanHaveItsOwnProject() throws IOException {
        Path renamed = edited("renamed", "float Health", "float Vigour");
        Run same = Run.of("diff", match, match, "--project", ARENA, "--all").succeeded();
        Run diff = Run.of("diff", match, match, "--project", ARENA, "--project-b", renamed, "--json", "--tolerance", 0);
        assertFalse(same.out().contains("Vigour"));
        assertTrue(diff.out().contains("Vigour") && diff.out().contains("Health"), diff.out());
    }

    @Test
    void theShellKeepsASessionsProjects() throws IOException {
        Path renamed = edited("shell", "float Health", "float Vigour");
        String count = "SELECT DISTINCT name FROM properties WHERE name IN ('Health', 'Vigour')";
        String out = Run.of(
                        "shell", match, "--project", ARENA, "--project", renamed, "--editor", "-c", count + "; show 1")
                .succeeded()
                .out();
        assertTrue(out.contains("Vigour") && !out.contains("Health"), out);
        Path broken = edited("broken", "float Health", "FString Health");
        String check = Run.of("shell", "-c", "open '" + match + "' --project '" + broken + "'; schema check")
                .succeeded()
                .out();
        assertTrue(check.contains("another build: ArenaCharacter"), check);
    }

    @Test
    void anotherGamesProjectAndAMisspeltOverlayAreSaidToBeSo() throws IOException {
        assertEquals(
                "",
                Run.of("summary", match, "--project", ARENA, "--schema", OVERLAY)
                        .err());
        String renamed = Run.of("summary", match, "--project", edited("other", "ArenaProjectile", "YardProjectile"))
                .err();
        assertTrue(renamed.contains("lack a plugin: ArenaProjectile"), renamed);
        Path typo = Files.writeString(
                folder.resolve("typo.json"),
                "{\"serializers\": {\"FAimm\": [{\"name\": \"Yaw\", \"type\": \"uint10\"}]}}");
        assertTrue(Run.of("summary", match, "--project", ARENA, "--schema", typo)
                .err()
                .contains("overlay's FAimm"));
    }

    @Test
    void whatOnlyOneSidesProjectCanReadIsNoDifference() throws IOException {
        Path other = edited("lacking", "ArenaProjectile", "YardProjectile");
        Run diff = Run.of("diff", match, match, "--project", ARENA, "--project-b", other);
        assertEquals(0, diff.status(), diff.out());
    }

    @Test
    void mistakesGetOneLine() throws IOException {
        Run.of("summary", match, "--project", Files.createDirectory(folder.resolve("empty")))
                .assertFails(3, "is no Unreal project");
        Run.of("summary", match, "--schema", ARENA).assertFails(3, "--project");
        Run.of("summary", match, "--editor").assertFails(2, "--project");
        Run.of("summary", match, "--tags", match).assertFails(3, "names no gameplay tag");
    }

    @Test
    void aRecordingGivesTheTagsThatItUses() throws IOException {
        JsonNode tags = Run.of("schema", "import", ARENA, "--tags", Run.corpus("replays/fortnite-6.01.replay"))
                .json()
                .get("tags");
        assertTrue(
                tags.get("indexes").size() > 10
                        && tags.get("count").asInt() > tags.get("indexes").size(),
                tags.toString());
    }
}
