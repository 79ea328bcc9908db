package dev.unbunch.recorded;

import static dev.unbunch.recorded.Exports.NOWHERE;
import static dev.unbunch.recorded.Exports.REMOTE_ROLE;
import static dev.unbunch.recorded.Exports.entry;
import static dev.unbunch.recorded.Exports.field;
import static dev.unbunch.recorded.Exports.zeros;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.unbunch.actor.Rotator;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.replay.FieldExports;
import dev.unbunch.schema.Movement;
import dev.unbunch.value.Value;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecordedClassesTest {
    private final Exports recording = new Exports();
    private final RecordedClasses classes = recording.values.classes();

    /** The name that the last of these values gets. */
    private String name(long guid, boolean isActor, String suggested, NamedForm.Entry... sent) {
        RecordedClasses.Finding found = classes.search(guid, isActor, suggested, List.of(sent), false);
        return recording
                .values
                .property(found.classes(), sent[sent.length - 1], NOWHERE)
                .name();
    }

    private String ancestor(String className, FieldExports.Field... fields) {
        recording.add("/Script/Game." + className, fields);
        return classes.of(className).ancestor();
    }

    @Test
    void aPlacedActorsPropertyIsNamedOnlyIfAllItsPossibleClassesAgree() {
        recording.add("/Script/Game.Door", REMOTE_ROLE, field(15, "bOpen", "bool"), field(16, "Angle", "float"));
        recording.add("/Script/Game.Chest", REMOTE_ROLE, field(15, "bLooted", "bool"));
        recording.add("/Script/Game.Tree", REMOTE_ROLE, field(15, "Health", "float"));
        assertEquals("RemoteRole", name(3, true, null, zeros(4, 2)));
        assertNull(name(3, true, null, zeros(15, 1)));
        assertEquals("Angle", name(3, true, null, zeros(16, 32)));
        assertEquals("bOpen", name(3, true, null, zeros(15, 1)), "what it has sent is remembered");
        assertEquals("Health", name(5, true, null, zeros(15, 32)), "only a float has that size");
        assertNull(name(7, true, null, zeros(15, 7)));
    }

    @Test
    void aComponentIsNoActor() {
        recording.add("/Script/Game.Door", field(1, "bReplicateMovement", "uint8"), REMOTE_ROLE);
        recording.add("/Script/Game.Fan", field(1, "bIsActive", "uint8"));
        assertEquals("bIsActive", name(3, false, null, zeros(1, 1)));
        assertEquals("bReplicateMovement", name(5, true, null, zeros(1, 1)));
    }

    @Test
    void aStockNameSettlesWhatSizesCannot() {
        recording.add("/Script/Engine.WorldSettings", REMOTE_ROLE, field(16, "WorldGravityZ", "float"));
        recording.add("/Script/Game.Door", REMOTE_ROLE, field(16, "Angle", "float"));
        assertNull(name(3, true, null, zeros(16, 32)));
        assertEquals("WorldGravityZ", name(5, true, "WorldSettings", zeros(16, 32)));
    }

    @Test
    void aStockNameThatTheExportsContradictFallsBack() {
        FieldExports.Field angle = field(16, "Angle", "float");
        recording.add("/Script/Game.Door", REMOTE_ROLE, angle);
        RecordedClasses.Finding found = classes.search(3, true, "WorldSettings", List.of(zeros(16, 32)), false);
        assertEquals(angle, found.contradiction());
        assertEquals("Actor", found.ancestor());
        assertEquals("Angle", name(3, true, "WorldSettings", zeros(16, 32)));
    }

    @Test
    void aPlacedActorMovesOnlyOnceASpawnedOneHasShownTheScale() {
        FieldExports.Group ball =
                recording.add("/Script/Game.Ball", REMOTE_ROLE, field(5, "ReplicatedMovement", "FRepMovement"));
        Vector place = new Vector(20_000, 0, 0);
        BitWriter bits = new BitWriter();
        Movement.of(place, Rotator.ZERO, Vector.ZERO)
                .write(bits, new Movement.Precision(10, 1, Rotator.BYTE), Exports.PROFILE);
        NamedForm.Entry move = entry(5, bits);
        PossibleClasses placed =
                classes.search(3, true, null, List.of(move), false).classes();
        assertNull(recording.values.property(placed, move, NOWHERE).value());
        recording.values.property(PossibleClasses.only(ball), move, new NamedValues.Context(place, true));
        assertEquals(
                place,
                ((Value.Move) recording.values.property(placed, move, NOWHERE).value())
                        .movement()
                        .location());
    }

    @Test
    void fieldsAreNamedOnlyIfAllTheNetCachesThatFitAgree() {
        FieldExports.Group door = recording.add("Door_ClassNetCache", field(3, "Slam", ""));
        FieldExports.Group chest = recording.add("Chest_ClassNetCache", field(3, "Open", ""));
        FieldExports.Group tree = recording.add("Tree_ClassNetCache", field(2, "Fall", ""));
        Bits call = new BitWriter().bounded(3, door.slots()).packed(0).toBits();
        assertEquals(
                "Slam",
                RecordedFields.ofAny(List.of(tree, door), call).get(0).field().name());
        assertEquals(List.of(), RecordedFields.ofAny(List.of(door, chest), call));
    }

    @Test
    void exportsShowAClasssAncestor() {
        assertEquals("Character", ancestor("Hero", REMOTE_ROLE, field(28, "ReplicatedMovementMode", "uint8")));
        assertEquals(
                "Pawn",
                ancestor("Car", field(16, "PlayerState", "APlayerState*"), field(17, "Controller", "AController*")));
        assertEquals("AbilitySystemComponent", ancestor("Skills", field(15, "AvatarActor", "AActor*")));
        assertEquals(
                "Actor", ancestor("Goal", REMOTE_ROLE, field(15, "Score", "float")), "one everyday name shows nothing");
        assertEquals("Actor", ancestor("Pickup", REMOTE_ROLE, field(15, "bIsActive", "uint8")));
        assertNull(ancestor("Stats", field(0, "BaseValue", "float")));
    }
}
