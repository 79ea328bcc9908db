package dev.unbunch.project.cpp;

import static dev.unbunch.project.cpp.Sources.header;
import static dev.unbunch.project.cpp.Sources.read;
import static dev.unbunch.project.cpp.Sources.source;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConstructorReaderTest {
    private static List<String> named(List<CppConstructor.Subobject> subobjects, CppNames names) {
        return subobjects.stream()
                .map(each -> names.text(each.name()).orElse("?") + " " + each.className())
                .toList();
    }

    @Test
    void findsSubobjectsByLiteralAndByConstant() {
        CppFile hero = header("""
                #define BAG TEXT("Bag")
                UCLASS() class AHero : public ACharacter { static FName GunName; };
                """);
        CppFile file = source("""
                FName AHero::GunName(TEXT("Gun"));
                static FName CameraName(TEXT("Camera"));
                namespace { const FName LampName = "Lamp"; }
                UE_DISABLE_OPTIMIZATION
                AHero::AHero(const FObjectInitializer& Init)
                    : Super(Init.SetDefaultSubobjectClass<UHeroMovement>(ACharacter::CharacterMovementComponentName)
                        .SetDefaultSubobjectClass(MeshComponentName, UHeroMesh::StaticClass()))
                    , Health{100}, Armor(0)
                {
                    FName Local(TEXT("Hat"));
                    Member = TEXT("Belt");
                    CreateDefaultSubobject<UBelt>(Member);
                    FName Changing = "A";
                    Changing = "B";
                    Root = Box = CreateDefaultSubobject<UBox>(FName(TEXT("Box")), true);
                    Init.CreateDefaultSubobject<UGun>(this, GunName);
                    if (bLit) { CreateOptionalDefaultSubobject<ULight, ULamp>(LampName); }
                    CreateDefaultSubobject<UCamera>(CameraName);
                    CreateDefaultSubobject<UHat>(Local);
                    CreateDefaultSubobject<UBag>(BAG);
                    CreateDefaultSubobject<UAny>(Changing);
                    CreateDefaultSubobject<UWheel>(*FString::Printf(TEXT("Wheel%d"), 1));
                    Box->CreateDefaultSubobject<ULid>("Lid");
                }
                void AHero::BeginPlay() { CreateDefaultSubobject<ULate>("Late"); }
                """);
        CppNames names = new CppNames(List.of(hero, file));
        assertEquals(
                List.of("AHero"),
                file.constructors().stream().map(CppConstructor::owner).toList());
        assertEquals(
                List.of(
                        "Belt UBelt",
                        "Box UBox",
                        "Gun UGun",
                        "Lamp ULamp",
                        "Camera UCamera",
                        "Hat UHat",
                        "Bag UBag",
                        "? UAny",
                        "? UWheel"),
                named(file.constructors().get(0).subobjects(), names));
        assertEquals(
                List.of("CharMoveComp UHeroMovement", "CharacterMesh0 UHeroMesh"),
                named(file.constructors().get(0).replacements(), names));
    }

    @Test
    void aSubobjectWithTwoClassesHasNone() {
        CppFile file = read("""
                UCLASS() class AHero : public AActor {
                    AHero() { if (bBig) CreateDefaultSubobject<UA>("X"); else CreateDefaultSubobject<UB>("X"); }
                };
                """);
        assertEquals(List.of(), file.constructors().get(0).subobjects());
        assertEquals(
                "AHero gives its subobject \"X\" more than one class",
                file.problems().get(0).cause());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ReplicatedMovement.%s;                                                   | true  | 0
            this->GetReplicatedMovement_Mutable().%s;                                | true  | 0
            FRepMovement& M = GetReplicatedMovement_Mutable(); M.%s;                 | true  | 0
            FRepMovement M = GetReplicatedMovement(); M.%s; SetReplicatedMovement(M); | true  | 0
            FRepMovement M = GetReplicatedMovement_Mutable(); M.%s;                  | false | 0
            RepMovement.%s;                                                          | false | 0
            Other->ReplicatedMovement.%s;                                            | false | 0
            if (bFine) { ReplicatedMovement.%s; }                                    | false | 1
            ReplicatedMovement.LocationQuantizationLevel = Chosen();                 | false | 1
            """)
    void takesOnlyThePrecisionOfItsOwnMovement(String body, boolean taken, int problems) {
        String assignment = "LocationQuantizationLevel = EVectorQuantization::RoundTwoDecimals";
        CppFile file = read("AHero::AHero() {" + body.replace("%s", assignment) + "}");
        assertEquals(
                taken ? List.of(Map.of(CppConstructor.Quantization.LOCATION, "RoundTwoDecimals")) : List.of(),
                file.constructors().stream().map(CppConstructor::movement).toList());
        assertEquals(problems, file.problems().size());
    }
}
