package dev.unbunch.fuzz;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.unbunch.project.cpp.CppClass;
import dev.unbunch.project.cpp.CppConstructor;
import dev.unbunch.project.cpp.CppFile;
import dev.unbunch.project.cpp.CppMember;
import dev.unbunch.project.cpp.CppNames;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The fuzz target for a project's C++ files, and a seed that reaches each of its readers. */
class CppMutationTest {
    private static final String SEED = """
            #ifndef HERO_H
            #define HERO_H
            #define SLOTS (2 + 1)
            namespace Game { constexpr int32 Teams = SLOTS > 2 ? 1 << 2 : ~0; using FSlot = TArray<uint8>; }
            UENUM() enum class EMode : uint8 { A UMETA(Hidden), B = A + 2, MAX };
            UENUM() namespace ETeam { enum Type { Red = static_cast<int32>(EMode::B) }; }
            USTRUCT() struct FHit : public FBase { GENERATED_BODY()
                UPROPERTY() uint8 bA : 1; uint8 B : 2, C : 1; /* a comment */
            #if WITH_EDITORONLY_DATA && !defined(SHIP)
                UPROPERTY(NotReplicated) Game::FSlot Slots[Game::Teams * (int32)EMode::MAX];
            #else
                UPROPERTY() TMap<FName, TObjectPtr<const AActor>> Map = {};
            #endif
            };
            template<> struct TStructOpsTypeTraits<FHit> : TStructOpsTypeTraitsBase2<FHit> {
                enum { WithNetSerializer = true };
            };
            UCLASS() class GAME_API AHero final : public ACharacter, public ITeam {
            public:
                typedef class AWeapon* FWeapon;
                UPROPERTY(ReplicatedUsing = OnRep, meta = (A = "b")); FWeapon Guns[SLOTS];
                UFUNCTION(Server, Reliable) void Fire(const FHit& Hit, char C = 'c', FString S = R"(s)");
            };
            FName AHero::GunName(TEXT("Gun"));
            AHero::AHero(const FObjectInitializer& I) : Super(I.SetDefaultSubobjectClass<UMesh>(MeshComponentName)) {
                if (bArmed) { I.CreateDefaultSubobject<UGun>(this, GunName); }
                FRepMovement& M = GetReplicatedMovement_Mutable();
                M.RotationQuantizationLevel = ERotatorQuantization::ShortComponents;
            }
            void AHero::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& Out) const {
                FDoRepLifetimeParams P{COND_OwnerOnly}; P.Condition = COND_SkipOwner;
                DOREPLIFETIME_WITH_PARAMS(AHero, Guns, P);
            }
            #endif
            """;

    /** Flipped bits mostly unpair a bracket, which stops the reader early, so this moves whole words and symbols. */
    @Test
    void mutatedCodeIsReadOrReportedButNeverCrashes() {
        assertEquals(List.of(), CppFile.read("input.h", seeds().get(0), false).problems());
        List<String> pieces = List.of(SEED.split("(?<=\\W)|(?=\\W)", -1));
        Random random = new Random(1);
        for (int round = 0; round < Integer.getInteger("fuzz.rounds", 1000); round++) {
            List<String> mutated = new ArrayList<>(pieces);
            for (int edits = 1 + random.nextInt(8); edits > 0; edits--) {
                int at = random.nextInt(mutated.size());
                String piece = pieces.get(random.nextInt(pieces.size()));
                switch (random.nextInt(3)) {
                    case 0 -> mutated.remove(at);
                    case 1 -> mutated.set(at, piece);
                    default -> mutated.add(at, piece);
                }
            }
            String text = String.join("", mutated);
            assertDoesNotThrow(() -> run(text.getBytes(StandardCharsets.UTF_8)), text);
        }
    }

    static List<byte[]> seeds() {
        return List.of(SEED.getBytes(StandardCharsets.UTF_8), SEED.getBytes(StandardCharsets.UTF_16));
    }

    /** Reads a file for the game and for the editor, and evaluates all that it declares. */
    static void run(byte[] input) {
        for (boolean editor : List.of(false, true)) {
            CppFile file = CppFile.read("input.h", input, editor);
            CppNames names = new CppNames(List.of(file));
            file.enums().forEach(names::values);
            for (CppClass declared : file.classes()) {
                for (CppMember member : declared.members()) {
                    names.resolve(member.type(), declared.name());
                    if (member.arraySize() != null) {
                        names.number(member.arraySize());
                    }
                }
            }
            for (CppConstructor constructor : file.constructors()) {
                constructor.subobjects().forEach(subobject -> names.text(subobject.name()));
                constructor.replacements().forEach(subobject -> names.text(subobject.name()));
            }
        }
    }
}
