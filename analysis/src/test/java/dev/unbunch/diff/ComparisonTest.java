package dev.unbunch.diff;

import static dev.unbunch.testing.Match.DOWN;
import static dev.unbunch.testing.Match.UP;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.ExportSection;
import dev.unbunch.actor.ObjectRef;
import dev.unbunch.actor.Spawn;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.BunchSplitter;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.export.SessionTables;
import dev.unbunch.samples.Samples;
import dev.unbunch.source.Inputs;
import dev.unbunch.sql.Database;
import dev.unbunch.table.Tables;
import dev.unbunch.task.DataAccessException;
import dev.unbunch.testing.Match;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ComparisonTest {
    @TempDir
    Path folder;

    /** Four seconds in which the pawn is updated at every tick, and the controller at every so many. */
    private static Match play(Match joined, int controllerEvery) {
        for (int tick = 0; tick < 200; tick++) {
            Bunch pawn = joined.update(DOWN, 4, 0, 100);
            joined.send(
                            DOWN,
                            tick % controllerEvery == 0
                                    ? new Bunch[] {pawn, joined.update(DOWN, 3, 0, 100)}
                                    : new Bunch[] {pawn})
                    .send(UP);
        }
        return joined;
    }

    private static Match play(int controllerEvery) {
        return play(Samples.client(0).join("Amber"), controllerEvery);
    }

    /** Opens a channel for an actor that is placed in the level. */
    private static Match withPlaced(String name) {
        Match match = Samples.client(0).join("Amber");
        ObjectRef actor = ObjectRef.named(201, ObjectRef.named(203, ObjectRef.NULL, "/Game/Maps/Yard"), name);
        ActorBunch content = new ActorBunch(
                List.of(),
                new Spawn(201, 0, 0, null),
                Bits.EMPTY,
                List.of(ContentBlock.ofActor(true, match.noise(40))));
        Bunch open = Bunch.of(
                6, ChannelType.ACTOR, Bunch.RELIABLE | content.bunchFlags(), content.toBits(DOWN, match.profile));
        return play(
                match.sendEach(
                        match.number(DOWN, BunchSplitter.split(open, ExportSection.write(List.of(actor), 3000), 3000))),
                1);
    }

    private SessionTables tables(String name, Match match) throws IOException {
        Inputs inputs = Inputs.of(List.of(Samples.write(folder.resolve(name + ".pcap"), match)), false, Samples.QUIET);
        return SessionTables.of(
                inputs, Samples.INFER, Tables.ALL, Files.createTempDirectory(folder, name), Samples.QUIET);
    }

    private Diff compare(Match one, Match other, Budget budget) throws IOException {
        SessionTables a = tables(Diff.A, one);
        SessionTables b = tables(Diff.B, other);
        try (Database database = new Database(Map.of(Diff.A, a.datasets(), Diff.B, b.datasets()), Tables.ALL, null)) {
            return Diff.of(database, a.summary(), b.summary(), new Diff.Request(0.1, null, null, budget, false));
        }
    }

    private List<String> differences(Match one, Match other) throws IOException {
        return compare(one, other, null).differences().stream()
                .map(difference -> difference.kind() + " " + difference.subject())
                .toList();
    }

    private Budget budget(String json) throws IOException {
        return Budget.read(Files.writeString(folder.resolve("budget.json"), json));
    }

    @Test
    void aClassThatIsUpdatedMoreOftenIsNamed() throws IOException {
        assertEquals(
                List.of("class YardPlayerController", "update-rate YardPlayerController"),
                differences(play(10), play(1)));
    }

    @Test
    void aPlacedActorGoesByItsNameWithoutItsNumber() throws IOException {
        assertEquals(List.of(), differences(withPlaced("Door_C_3"), withPlaced("Door_C_UAID_04421A_17")));
        assertEquals(
                Set.of("class Door_C", "class Lift's"),
                Set.copyOf(differences(withPlaced("Door_C_3"), withPlaced("Lift's_2"))));
    }

    @Test
    void aBudgetFailsOnlyOnWhatItLimits() throws IOException {
        Diff diff = compare(
                play(10),
                play(1),
                budget("{\"classes\": {\"*\": {\"increase_percent\": 50}, \"Ghost\": {\"bytes_per_second\": 1}}}"));

        assertEquals(
                List.of("YardPlayerController"),
                diff.exceeded().stream().map(Budget.Excess::subject).toList());
        assertEquals(List.of("the budget names the class Ghost, which is in neither session"), diff.warnings());
        assertFalse(compare(play(10), play(1), budget("{\"classes\": {\"YardPawn\": {\"increase_percent\": 50}}}"))
                .failed());
    }

    @Test
    void aBudgetWithNoLimitIsRefused() {
        assertTrue(assertThrows(DataAccessException.class, () -> budget("{\"total\": {}}"))
                .getMessage()
                .contains("sets no limit"));
    }
}
