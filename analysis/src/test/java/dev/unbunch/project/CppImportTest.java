package dev.unbunch.project;

import static dev.unbunch.project.Projects.gaps;
import static dev.unbunch.project.Projects.handles;
import static dev.unbunch.project.Projects.link;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.codec.Slot;
import dev.unbunch.schema.SchemaReader;
import dev.unbunch.schema.ValueType;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CppImportTest {
    private static final String PACKED = """
            USTRUCT() struct FPacked { UPROPERTY() int32 A; UPROPERTY() int32 B; };
            template<> struct TStructOpsTypeTraits<FPacked> : TStructOpsTypeTraitsBase2<FPacked> { enum { WithNetSerializer = true }; };
            """;

    @TempDir
    Path folder;

    private static String actor(String... members) {
        return "UCLASS() class AThing : public AActor { GENERATED_BODY()\n"
                + Stream.of(members)
                        .map(member -> "UPROPERTY(Replicated) " + member + ";\n")
                        .collect(Collectors.joining())
                + "};\n";
    }

    private ProjectImport read(String header) throws IOException {
        return new Projects(folder).game(header).read("Game");
    }

    @Test
    void bitFieldsGoByNameInAStructAndUpTo424InAClass() throws IOException {
        ProjectImport game = read(
                "USTRUCT() struct FFlags { UPROPERTY() uint8 bZ : 1; UPROPERTY() uint8 bA : 1; UPROPERTY(NotReplicated) int32 Local; };"
                        + actor("uint8 bY : 1", "uint8 bB : 1", "bool bPlain", "FFlags Flags"));
        assertEquals("bY:bool bB:bool bPlain:bool Flags.bA:bool Flags.bZ:bool", handles(game, "4.25", "Thing"));
        assertEquals("bB:bool bY:bool bPlain:bool Flags.bA:bool Flags.bZ:bool", handles(game, "4.24", "Thing"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "enum class E : uint8 { A, B, C, D };|E|5.5|3",
                "enum class E : uint8 { A, B, C, D };|E|4.22|2",
                "enum class E : uint8 { A, B, C, MAX };|E|5.5|2",
                "enum class E : uint8 { A, B, C, Max };|E|5.5|3",
                "enum class E : uint8 { A, B, C, E_MAX };|E|5.5|2",
                "enum class E : uint8 { A, B, C, OTHER_MAX };|E|5.5|3",
                "enum E { X_A, X_B, X_C, X_MAX };|TEnumAsByte<E>|5.5|2",
                "enum class E : uint8 { A = 1 << 4 };|E|5.5|5",
                "enum class E : uint8 { A = 255 };|E|5.5|8",
                "namespace E { enum Type { A, B }; }|TEnumAsByte<E::Type>|4.26|1",
                "namespace E { enum Type { A, B }; }|TEnumAsByte<E::Type>|4.27|2"
            })
    void anEnumIsAsWideAsItsLargestValue(String declaration, String type, String engine, int bits) throws IOException {
        Slot slot = link(read("UENUM() " + declaration + "\n" + actor(type + " State")), engine, "Thing")
                .handles()
                .get(15);
        assertEquals(bits, ((ValueType.EnumType) slot.member().type()).width());
    }

    @Test
    void aFastArrayTakesAHandleForEachMemberAndIsOrdinaryInAStruct() throws IOException {
        ProjectImport game = read("""
                USTRUCT() struct FItem : public FFastArraySerializerItem { UPROPERTY() int32 Count; };
                USTRUCT() struct FBag : public FFastArraySerializer { UPROPERTY() TArray<FItem> Items; UPROPERTY() AActor* Owner; };
                template<> struct TStructOpsTypeTraits<FBag> : TStructOpsTypeTraitsBase2<FBag> { enum { WithNetDeltaSerializer = true }; };
                USTRUCT() struct FPack { UPROPERTY() FBag Bag; };
                """ + actor("FBag Bag", "FPack Pack"));
        assertEquals(
                "Bag:TFastArray<FItem> Bag:TFastArray<FItem> Pack.Bag.Items:TArray<FItem> Pack.Bag.Owner:AActor*",
                handles(game, "5.5", "Thing"));
        assertEquals(10, link(game, "5.5", "Thing").fieldIndex("Bag"));
    }

    @Test
    void aStructWithItsOwnSerializerTakesOneHandleUntilAnOverlayDescribesIt() throws IOException {
        ProjectImport game = read(PACKED + actor("FPacked Packed", "float After"));
        assertEquals("Packed:FPacked After:float", handles(game, "5.5", "Thing"));
        assertEquals(List.of("OWN_SERIALIZER FPacked"), gaps(game));
        assertFalse(link(game, "5.5", "Thing").isComplete());

        String overlay = "{\"serializers\": {\"FPacked\": [{\"name\": \"Both\", \"type\": \"uint12\"}]}}";
        ProjectImport described = new Projects(folder)
                .read(false, SchemaReader.readOverlay(overlay.getBytes(StandardCharsets.UTF_8)), "Game");
        assertEquals(List.of(), gaps(described));
        assertTrue(link(described, "5.5", "Thing").isComplete());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "int32 X[Slots]|X:int32[Slots] After:float?|EXPRESSION int32[Slots]",
                "FMystery X|X:FMystery After:float?|UNKNOWN_TYPE FMystery",
                "EMystery X|X:EMystery After:float|UNKNOWN_TYPE EMystery",
                "TArray<FMystery> X|X:TArray<FMystery> After:float|UNKNOWN_TYPE FMystery"
            })
    void nothingIsAssumedOfWhatCannotBeRead(String member, String layout, String gap) throws IOException {
        ProjectImport game = read(actor(member, "float After"));
        assertEquals(layout, handles(game, "5.5", "Thing"));
        assertEquals(List.of(gap), gaps(game));
    }

    @Test
    void anUnknownParentIsUncertainUntilItsFolderIsNamed() throws IOException {
        Projects projects = new Projects(folder)
                .game(actor("float Speed").replace("AActor", "AVehicle"))
                .write("Vehicles/Vehicle.h", actor("int32 Gear").replace("AThing", "AVehicle"));
        assertEquals("Speed:float?", handles(projects.read("Game"), "5.5", "Thing"));
        assertEquals(List.of("UNKNOWN_PARENT Vehicle"), gaps(projects.read("Game")));
        assertEquals("Gear:int32 Speed:float", handles(projects.read("Game", "Vehicles"), "5.5", "Thing"));
    }

    @Test
    void aFolderReplacesAStockClassForItsStockSubclassesToo() throws IOException {
        ProjectImport game = new Projects(folder)
                .game(actor("float Speed").replace("AActor", "APawn"))
                .write(
                        "Engine/Actor.h",
                        "UCLASS() class AActor : public UObject { UPROPERTY(Replicated) bool bOnly; };")
                .read("Game", "Engine");
        assertEquals(5, link(game, "5.5", "Thing").handle("Speed"));
    }

    @Test
    void twoDeclarationsThatDifferAreUncertainUnlessALaterFolderDecides() throws IOException {
        Projects projects = new Projects(folder)
                .game(actor("float Old"))
                .write("Game/Plugins/Deep/Er/Copy/Copy.uplugin", "{}")
                .write("Game/Plugins/Deep/Er/Copy/Source/Copy.h", actor("int32 New"))
                .write("Game/Backup/Thing.h", actor("bool bNeverRead"));
        assertEquals(List.of("DUPLICATE AThing"), gaps(projects.read("Game")));
        assertTrue(link(projects.read("Game"), "5.5", "Thing").uncertain());
        assertEquals("New:int32", handles(projects.read("Game", "Game/Plugins/Deep"), "5.5", "Thing"));
    }

    @Test
    void editorOnlyMembersCountOnlyOnRequest() throws IOException {
        Projects projects = new Projects(folder)
                .game("USTRUCT() struct FNote {\n#if WITH_EDITORONLY_DATA\nUPROPERTY() FString Text;\n#endif\n};\n"
                        + actor("FNote Note", "float After"));
        assertEquals("After:float", handles(projects.read("Game"), "5.5", "Thing"));
        assertEquals(
                "Note.Text:FString After:float",
                handles(projects.read(true, SchemaReader.Overlay.NONE, "Game"), "5.5", "Thing"));
    }

    @Test
    void cyclesAndHugeStructsEndInASchemaThatOpens() throws IOException {
        ProjectImport game = read("""
                USTRUCT() struct FTree { UPROPERTY() TArray<FTree> Children; };
                USTRUCT() struct FRow { UPROPERTY() int32 Cells[9000]; };
                USTRUCT() struct FGrid { UPROPERTY() FRow Rows[9000]; };
                UCLASS() class AEgg : public AHen { UPROPERTY(Replicated) bool bLaid; };
                UCLASS() class AHen : public AEgg {};
                """ + actor("FTree Tree", "FGrid Grid"));
        assertTrue(link(game, "5.5", "Egg").uncertain());
        assertTrue(link(game, "5.5", "Thing").uncertain());
    }
}
