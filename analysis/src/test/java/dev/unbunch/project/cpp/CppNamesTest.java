package dev.unbunch.project.cpp;

import static dev.unbunch.project.cpp.Sources.header;
import static dev.unbunch.project.cpp.Sources.source;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CppNamesTest {
    private static final CppFile CONSTANTS = header("""
            #define SUM 2 + 1
            #define ALSO_SUM SUM
            #define LOOP LOOP + LOOP
            #ifndef TUNABLE
            #define TUNABLE 4
            #endif
            constexpr int32 Slots = 2;
            const int32 Ping = Pong, Other = 1;
            const int32 Left = Right;
            const int32 Right = Left;
            constexpr float Half = 3;
            int32 Variable = 3;
            namespace Game { inline constexpr uint8 Teams{Slots * 2}; }
            enum { Unnamed = 6 };
            UENUM() enum class ESlot : uint8 { Head, Hand = 4, MAX };
            UCLASS() class ABase : public AActor { static const int32 Slots = 5; const int32 Each = 1; };
            """);

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            0x10 + 010 + 0b11 + 1'000u;           1027
            1 + 2 * 3 - (8 >> 1 | 1) % 3;         5
            Slots >= 5 ? -1 + 3 : 0;              2
            (int32)ESlot::MAX;                    5
            static_cast<uint8>(ESlot::Hand) + 1;  5
            int32(ESlot::MAX) << 1;               10
            (uint8)~0;                            255
            Slots;                                5
            AHero::Slots + Super::Slots;          10
            Game::Teams;                          4
            ::Slots;                              2
            Unnamed;                              6
            ALSO_SUM * 2;                         4
            Hand;
            Missing;
            Variable;
            Each;
            Half;
            Left;
            LOOP;
            TUNABLE;
            sizeof(int32);
            1 / 0;
            ~0u >> 28;
            1 << 64;
            1 2;
            """)
    void evaluatesAnArraysSizeOrSaysThatItCannot(String size, Long expected) {
        CppFile hero = header("UCLASS() class AHero : public ABase { UPROPERTY(Replicated) int32 A[" + size + "]; };");
        assertEquals(
                expected == null ? OptionalLong.empty() : OptionalLong.of(expected),
                new CppNames(List.of(CONSTANTS, hero))
                        .number(hero.classes().get(0).members().get(0).arraySize()));
    }

    @Test
    void readsEachFormOfEnum() {
        CppFile file = header("""
                UENUM(BlueprintType) enum class EFlags : uint8 {
                    None UMETA(DisplayName = "a, b", Hidden), A = 1 << 0, B UMETA(X) = 1 << 2, Both = A | B UMETA(Y),
                    Old UE_DEPRECATED(5.1, "x"), Invalid = (uint8)INDEX_NONE, };
                UENUM() namespace ETeam { enum Type : int { Red = -1, Blue, Team_MAX }; }
                UENUM() enum EOld { OLD_A = ETeam::Team_MAX, OLD_B, OLD_Max = ETeam::Type::Blue + OLD_B + 1 };
                UENUM() enum class EUnknown { A, B = Elsewhere };
                """);
        CppNames names = new CppNames(List.of(file));
        assertEquals(
                List.of(
                        "EFlags EFlags ENUM_CLASS uint8 [0, 1, 4, 5, 6, 255]",
                        "ETeam ETeam::Type NAMESPACED int32 [-1, 0, 1]",
                        "EOld EOld PLAIN null [1, 2, 3]",
                        "EUnknown EUnknown ENUM_CLASS null null"),
                file.enums().stream()
                        .map(e -> e.name() + " " + e.cppName() + " " + e.form() + " " + e.underlying() + " "
                                + names.values(e).orElse(null))
                        .toList());
    }

    @Test
    void aNameInSeveralFilesCountsOnlyIfTheyAgree() {
        Expression size = new Expression("Size", "", new Place("Other.h", 1));
        CppFile two = header("const int32 Size = 2;");
        assertEquals(OptionalLong.of(2), new CppNames(List.of(two, header("const int32 Size = 1 + 1;"))).number(size));
        assertEquals(OptionalLong.empty(), new CppNames(List.of(two, header("const int32 Size = 3;"))).number(size));
        assertEquals(OptionalLong.empty(), new CppNames(List.of(source("const int32 Size = 3;"))).number(size));
    }

    @Test
    void replacesAliasesInsideTemplates() {
        CppNames names = new CppNames(List.of(header("""
                typedef unsigned char FSlot;
                using FSlots = TArray<FSlot>;
                typedef struct FSame FSame;
                typedef FPing FPong;
                typedef FPong FPing;
                UCLASS() class AHero : public AActor { using FSlot = AWeapon*; };
                """)));
        assertEquals(
                "TArray<uint8>", names.resolve(CppType.named("FSlots"), "AHero").toString());
        assertEquals("AWeapon*", names.resolve(CppType.named("FSlot"), "AHero").toString());
        assertEquals("FSame", names.resolve(CppType.named("FSame"), "").toString());
        assertEquals(CppType.UNREADABLE, names.resolve(CppType.named("FPing"), ""));
    }
}
