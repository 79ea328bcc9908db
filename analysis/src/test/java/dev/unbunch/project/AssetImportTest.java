package dev.unbunch.project;

import static dev.unbunch.project.Projects.gaps;
import static dev.unbunch.project.Projects.handles;
import static dev.unbunch.project.asset.PackageWriter.plain;
import static dev.unbunch.project.asset.PackageWriter.replicated;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.unbunch.actor.Rotator;
import dev.unbunch.project.asset.BlueprintClass;
import dev.unbunch.project.asset.MovementPrecision;
import dev.unbunch.project.asset.ObjectPath;
import dev.unbunch.project.asset.PackageWriter;
import dev.unbunch.project.asset.PlacedActor;
import dev.unbunch.project.asset.PropertyType;
import dev.unbunch.project.asset.SavedBy;
import dev.unbunch.project.asset.UserEnum;
import dev.unbunch.project.asset.UserStruct;
import dev.unbunch.project.asset.Variable;
import dev.unbunch.schema.Movement;
import dev.unbunch.task.DataAccessException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AssetImportTest {
    private static final ObjectPath DOOR = new ObjectPath("/Script/Game", "Door");
    private static final ObjectPath ACTOR = new ObjectPath("/Script/Engine", "Actor");

    @TempDir
    Path folder;

    private Projects projects;

    @BeforeEach
    void makeAProject() throws IOException {
        projects = new Projects(folder)
                .game("UCLASS() class ADoor : public AActor { UPROPERTY(Replicated) bool bOpen; };");
    }

    private static ObjectPath classIn(String packageName) {
        return new ObjectPath(packageName, packageName.substring(packageName.lastIndexOf('/') + 1) + "_C");
    }

    private static byte[] blueprint(String packageName, ObjectPath parent, Variable... variables) {
        return new PackageWriter(SavedBy.UE5_5, packageName)
                .add(new BlueprintClass(
                        classIn(packageName),
                        parent,
                        List.of(variables),
                        List.of(),
                        List.of(),
                        MovementPrecision.INHERITED))
                .toBytes();
    }

    @Test
    void aPluginsContentIsMountedUnderItsNameAndNamesakesKeepTheirPaths() throws IOException {
        ProjectImport game = projects.write("Game/Content/B_Door.uasset", blueprint("/Game/B_Door", DOOR))
                .write("Game/Plugins/Features/Keep/Castle.uplugin", "{}")
                .write(
                        "Game/Plugins/Features/Keep/Content/Doors/B_Door.uasset",
                        blueprint(
                                "/Castle/Doors/B_Door",
                                classIn("/Game/B_Door"),
                                plain("Local", PropertyType.Scalar.INT32),
                                replicated("Bars Left", PropertyType.Scalar.INT32)))
                .write(
                        "Game/Content/Yard.umap",
                        new PackageWriter(SavedBy.UE5_5, "/Game/Yard")
                                .add(new PlacedActor("/Game/Yard", "Gate", classIn("/Castle/Doors/B_Door"), List.of()))
                                .toBytes())
                .read("Game");
        assertEquals("bOpen:bool Bars Left:int32", handles(game, "5.5", "/Castle/Doors/B_Door.B_Door_C"));
        assertEquals(
                Map.of("/Game/Yard", Map.of("Gate", "/Castle/Doors/B_Door.B_Door_C")),
                game.schema().maps());
    }

    @Test
    void aRenamedParentIsFoundThroughItsRedirects() throws IOException {
        projects.write(
                "Game/Content/B_Gate.uasset",
                blueprint(
                        "/Game/B_Gate",
                        new ObjectPath("/Script/Game", "Portal"),
                        replicated("Bars", PropertyType.Scalar.UINT8)));
        assertEquals(List.of("UNKNOWN_PARENT Portal"), gaps(projects.read("Game")));
        projects.write("Game/Config/DefaultEngine.ini", """
                [CoreRedirects]
                +ClassRedirects=(OldName="/Script/Game.Portal",NewName="/Script/Game.Hatch")
                +ClassRedirects=(OldName="Hatch", NewName="Door")
                ;+ClassRedirects=(OldName="Door",NewName="Wall")
                """);
        assertEquals("bOpen:bool Bars:uint8", handles(projects.read("Game"), "5.5", "B_Gate_C"));
    }

    @Test
    void blueprintStructsEnumsAndPrecisionReachTheSchema() throws IOException {
        ObjectPath side = new ObjectPath("/Game/Side", "Side");
        ObjectPath seat = new ObjectPath("/Game/Seat", "Seat");
        BlueprintClass cart = new BlueprintClass(
                classIn("/Game/Cart"),
                new ObjectPath("/Script/Engine", "Pawn"),
                List.of(replicated("Driver", new PropertyType.Struct(seat))),
                List.of(),
                List.of(),
                new MovementPrecision(null, null, MovementPrecision.RotatorLevel.SHORT_COMPONENTS));
        ProjectImport game = projects.write(
                        "Game/Content/Side.uasset",
                        new PackageWriter(SavedBy.UE5_5, "/Game/Side")
                                .add(new UserEnum(
                                        side, List.of(new UserEnum.Entry("Left", 0), new UserEnum.Entry("Left", 1)), 2))
                                .toBytes())
                .write(
                        "Game/Content/Seat.uasset",
                        new PackageWriter(SavedBy.UE5_5, "/Game/Seat")
                                .add(new UserStruct(seat, List.of(plain("Where", new PropertyType.ByteEnum(side)))))
                                .toBytes())
                .write(
                        "Game/Content/Cart.uasset",
                        new PackageWriter(SavedBy.UE5_5, "/Game/Cart").add(cart).toBytes())
                .read("Game");
        assertTrue(handles(game, "5.5", "Cart_C").endsWith(" Driver.Where:Side"));
        assertEquals(
                new Movement.Precision(100, 1, Rotator.SHORT),
                game.schema().classes().get("Cart_C").movement());
    }

    @Test
    void eachKindOfBadFileGetsOneCountedWarningAndTheRestImports() throws IOException {
        String pointer = "version https://git-lfs.example/spec/v1\noid sha256:00\nsize 1\n";
        byte[] whole = blueprint("/Game/B_Good", ACTOR);
        ProjectImport game = projects.write("Game/Content/A.uasset", pointer)
                .write("Game/Content/B.umap", pointer)
                .write("Game/Content/C.uasset", Arrays.copyOf(whole, whole.length / 2))
                .write("Game/Content/B_Good.uasset", whole)
                .read("Game");
        List<String> warnings = game.report().warnings();
        assertEquals(2, warnings.size(), warnings.toString());
        assertTrue(
                warnings.get(0).matches("2 files skipped; the first is .*A.uasset: a Git LFS pointer.*"),
                warnings.get(0));
        assertTrue(warnings.get(1).matches("1 file skipped: .*C.uasset: damaged.*"), warnings.get(1));
        assertEquals(Set.of("B_Good_C", "Door"), game.schema().classes().keySet());
    }

    @Test
    void aLoopOfLinksIsEnteredOnce() throws IOException {
        assumeFalse(System.getProperty("os.name").startsWith("Windows"), "links need a privilege there");
        Files.createSymbolicLink(folder.resolve("Game/Source/Game/Up"), folder.resolve("Game/Source"));
        Files.createSymbolicLink(folder.resolve("Game/Source/Game/Out"), folder);
        ProjectImport game = projects.read("Game");
        assertEquals(1, game.report().sourceFiles());
        assertTrue(
                game.report().warnings().get(0).startsWith("2 folders skipped"),
                game.report().warnings().toString());
    }

    @Test
    void aFolderMustHoldOneProject() throws IOException {
        projects.write("Notes/main.cpp", "int main() {}").write("Other/Other.uproject", "{}");
        Function<String, String> error = name -> assertThrows(DataAccessException.class, () -> projects.read(name))
                .getMessage();
        assertTrue(error.apply("Notes").contains("is no Unreal project"));
        assertTrue(error.apply(".").contains("holds 2 projects"));
        assertTrue(error.apply("Missing").contains("no such folder"));
        assertEquals(1, projects.read("Game/Game.uproject").report().sourceFiles());
    }
}
