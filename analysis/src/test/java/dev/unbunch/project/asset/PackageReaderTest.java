package dev.unbunch.project.asset;

import static dev.unbunch.project.asset.PackageWriter.ENGINE;
import static dev.unbunch.project.asset.PackageWriter.plain;
import static dev.unbunch.project.asset.PackageWriter.replicated;
import static dev.unbunch.project.asset.SampleAssets.ACTOR;
import static dev.unbunch.project.asset.SampleAssets.DOOR;
import static dev.unbunch.project.asset.SampleAssets.KEY;
import static dev.unbunch.project.asset.SampleAssets.LOCK;
import static dev.unbunch.project.asset.SampleAssets.MESH;
import static dev.unbunch.project.asset.SampleAssets.MOVED;
import static dev.unbunch.project.asset.SampleAssets.PACKAGE;
import static dev.unbunch.project.asset.SampleAssets.PLACED;
import static dev.unbunch.project.asset.SampleAssets.withVariables;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import dev.unbunch.project.asset.PackageFile.Export;
import dev.unbunch.project.asset.PackageFile.Out;
import dev.unbunch.project.asset.PropertyType.Reference;
import dev.unbunch.project.asset.PropertyType.Scalar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PackageReaderTest {
    private final PackageWriter writer = new PackageWriter(SavedBy.UE5_5, PACKAGE);

    @ParameterizedTest
    @EnumSource(SavedBy.class)
    void readsEachPackageByItsOwnVersion(SavedBy version, @TempDir Path folder) throws IOException {
        Path file = Files.write(
                folder.resolve("Sample.uasset"),
                SampleAssets.everything(version).toBytes());

        assertEquals(
                new PackageContents(
                        List.of(DOOR), List.of(KEY), List.of(LOCK), List.of(PLACED), List.of(MOVED), version.ue5 == 0),
                PackageReader.read(file, PACKAGE));
    }

    @ParameterizedTest
    @EnumSource(names = {"UE4_23", "UE5_7"})
    void readsEveryTypeOfProperty(SavedBy version) throws IOException {
        List<PropertyType> types = new ArrayList<>(List.of(Scalar.values()));
        types.addAll(List.of(Reference.values()));
        types.add(new PropertyType.ByteEnum(LOCK.path()));
        types.add(new PropertyType.EnumClass(new ObjectPath("/Script/Game", "ETeam"), Scalar.UINT8));
        types.add(new PropertyType.Other("MapProperty"));
        types.add(new PropertyType.Other("SetProperty"));
        types.add(new PropertyType.Other("MulticastInlineDelegateProperty"));
        types.add(new PropertyType.Array(Scalar.BOOL));
        BlueprintClass blueprint = withVariables(IntStream.range(0, types.size())
                .mapToObj(i -> new Variable("Value_" + i, types.get(i), 1 + i % 3, Variable.NET, i % 5))
                .toList());

        assertEquals(
                List.of(blueprint),
                read(new PackageWriter(version, PACKAGE).add(blueprint)).classes());
    }

    @Test
    void readsAClassThatIsManyTimesLargerThanTheBuffer() throws IOException {
        BlueprintClass blueprint = withVariables(IntStream.range(0, 1000)
                .mapToObj(i -> replicated("Größe" + i, Scalar.BOOL))
                .toList());

        assertEquals(List.of(blueprint), read(writer.add(blueprint)).classes());
    }

    @Test
    void anOverrideOrALocalFunctionIsNoEvent() throws IOException {
        int inherited = writer.file.imported(writer.file.imported(DOOR.parent()), "Explode");
        writer.add(
                DOOR,
                List.of(
                        new PackageWriter.Function("Explode", inherited, 0x4040, List.of()),
                        new PackageWriter.Function("Think", 0, 0, List.of(plain("Local", Scalar.TEXT)))));

        assertEquals(DOOR.events(), read(writer).classes().get(0).events());
    }

    @Test
    void componentsIncludeTimelinesAndTheDefaultObjectsSubobjects() throws IOException {
        writer.add(withVariables(List.of()));
        int blueprint = 1;
        int defaults = 2;
        writer.file.export(new ObjectPath(ENGINE, "TimelineTemplate"), blueprint, "Swing_Template");
        writer.file.export(new ObjectPath(ENGINE, "SimpleConstructionScript"), blueprint, "SimpleConstructionScript_0");
        writer.file.export(MESH.type(), defaults, "Mesh");

        assertEquals(
                List.of(new Component("Swing", new ObjectPath(ENGINE, "TimelineComponent")), MESH),
                read(writer).classes().get(0).components());
    }

    @Test
    void anExternalActorBelongsToItsMap() throws IOException {
        PlacedActor actor = new PlacedActor("/Arena/Maps/L_Pit", "Door_UAID_01", ACTOR, List.of(MESH));

        assertEquals(List.of(actor), read(writer.add(actor)).actors());
    }

    @Test
    void aLevelScriptsActorHasTheClassThatTheMapDefines() throws IOException {
        writer.add(withVariables(List.of()));
        writer.file.export(
                1,
                writer.file
                        .export(new ObjectPath(ENGINE, "Level"), 0, "PersistentLevel")
                        .index(),
                "Script");

        assertEquals(
                List.of(new PlacedActor(PACKAGE, "Script", DOOR.path(), List.of())),
                read(writer).actors());
    }

    @Test
    void aClassThatHasLostItsParentIsLeftOut() throws IOException {
        Export orphan = writer.file.export(new ObjectPath(ENGINE, "BlueprintGeneratedClass"), 0, "B_Orphan_C");
        writer.emptyObject(orphan).i32(0, 0, 0, 0, 0);

        assertEquals(List.of(), read(writer).classes());
    }

    @Test
    void anEnumKeepsItsInternalNamesIfALabelIsOfAnUnknownForm() throws IOException {
        Out labels =
                writer.file.out().i32(0, 1).name("NewEnumerator0").i32(0).u8(3).zeros(9);
        writer.object(
                        writer.file.export(new ObjectPath(ENGINE, "UserDefinedEnum"), 0, "E_Lock"),
                        out -> writer.tag(out, "DisplayNameMap", labels, "MapProperty", "NameProperty", "TextProperty"))
                .i32(2)
                .name("E_Lock::NewEnumerator0")
                .i64(0)
                .name("E_Lock::E_MAX")
                .i64(1);

        assertEquals(
                List.of(new UserEnum(LOCK.path(), List.of(new UserEnum.Entry("NewEnumerator0", 0)), 1)),
                read(writer).enums());
    }

    private static PackageContents read(PackageWriter writer) throws IOException {
        return assertInstanceOf(PackageContents.class, SampleAssets.read(writer));
    }
}
