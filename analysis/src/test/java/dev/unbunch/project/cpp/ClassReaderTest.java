package dev.unbunch.project.cpp;

import static dev.unbunch.project.cpp.Sources.header;
import static dev.unbunch.project.cpp.Sources.read;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClassReaderTest {
    private static String hero(String body) {
        return "UCLASS() class AHero : public AActor { GENERATED_BODY()\n" + body + "\n};";
    }

    private static List<CppMember> members(String body) {
        return header(hero(body)).classes().get(0).members();
    }

    @Test
    void readsTheNameParentAndInterfaces() {
        CppFile file = header("""
                #pragma once
                #include "Hero.generated.h"
                class UWeapon;
                DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FOnDied, AActor*, Killer)
                UCLASS(Config = Game, Meta = (ShortTooltip = "One (of many"))
                class UE_DEPRECATED(5.1, "old") GAME_API ADEPRECATED_Hero final : public ACharacter, public ITeam {};
                USTRUCT() struct FHit { GENERATED_USTRUCT_BODY() };
                UINTERFACE() class UTeam : public UInterface {};
                class ITeam { UFUNCTION(Server) virtual void Join(); };
                UCLASS() class AHUD : public AActor {};
                """);
        assertEquals(
                List.of(
                        "CLASS ADEPRECATED_Hero ACharacter [ITeam]",
                        "STRUCT FHit null []",
                        "INTERFACE UTeam UInterface []",
                        "CLASS AHUD AActor []"),
                file.classes().stream()
                        .map(c -> c.kind() + " " + c.name() + " " + c.parent() + " " + c.interfaces())
                        .toList());
        assertEquals(new Place("Hero.h", 5), file.classes().get(0).place());
        assertEquals("Hero", CppClass.reflectedName("ADEPRECATED_Hero"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            TObjectPtr<const UPawnData> X;                   | TObjectPtr<UPawnData>
            class AWeapon* X = nullptr;                      | AWeapon*
            AWeapon const * const X{};                       | AWeapon*
            TArray<TObjectPtr<class AWeapon>> X;             | TArray<TObjectPtr<AWeapon>>
            TMap<FName, int32> X = TMap<FName, int32>();     | TMap<FName, int32>
            TScriptInterface<ITeam> X;                       | TScriptInterface<ITeam>
            mutable TEnumAsByte<enum ETeam::Type> X;         | TEnumAsByte<ETeam::Type>
            ; float X{1.f};                                  | float
            UE_DEPRECATED(5.0, "a; b") unsigned short X;     | uint16
            int X = 1 << 3;                                  | int32
            uint8_t X;                                       | uint8
            FVector X = FVector(1, 2, 3);                    | FVector
            """)
    void readsAMembersType(String declaration, String type) {
        CppMember member = members("UPROPERTY(Replicated) " + declaration).get(0);
        assertEquals("X " + type + " false", member.name() + " " + member.type() + " " + member.uncertain());
    }

    @Test
    void onlyAWholeSpecifierOutsideCommentsAndStringsReplicates() {
        List<CppMember> members = members("""
                // UPROPERTY(Replicated) int32 Gone;
                /* UPROPERTY(Replicated)
                   int32 AlsoGone; */
                // a comment that goes on \\
                UPROPERTY(Replicated) int32 Continued;
                const TCHAR* Text() { return R"x( )" } UPROPERTY(Replicated) int32 Quoted; )x"; }
                UPROPERTY(Category = Replicated, meta = (Replicated), ToolTip = "a, Replicated") int32 A;
                private: UPROPERTY(Transient, replicatedusing = OnRep_B) int32 B;
                UPROPERTY(NotReplicated) int32 C;
                """);
        assertEquals(
                List.of("A UNSTATED", "B REPLICATED", "C NOT_REPLICATED"),
                members.stream()
                        .map(member -> member.name() + " " + member.replication())
                        .toList());
        assertEquals(9, members.get(1).place().line());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                              | true
            void Run(int32 A = 1) const { int32 B; }        | true
            static int32 Count; struct FInner { int32 A; }; | true
            AHero() : A(1), B{2} {} bool operator==(int A); | true
            protected: DECLARE_EVENT(AHero, FDied)          | true
            bool bOther : 1;                                | true
            uint8 P : 1, Q : 2, R : 3;                      | true
            uint8 P : 1, Q : 2, R : 4;                      | false
            uint8 : 0;                                      | false
            uint32 bWide : 1;                               | false
            bool bPlain;                                    | false
            TFunction<void(int32)> Callback;                | false
            void (*Callback)(int32);                        | false
            union { int32 P; float Q; };                    | false
            """)
    void bitFieldsTieOnlyInOneByte(String between, boolean tie) {
        List<CppMember> members =
                members("UPROPERTY(Replicated) uint8 bZ : 1;" + between + " UPROPERTY(Replicated) uint8 bA:1 = false;");
        assertTrue(members.get(1).bitField());
        assertEquals(
                tie ? 0 : -1,
                Integer.compare(members.get(0).offsetRank(), members.get(1).offsetRank()));
    }

    @Test
    void aWideIntegerHoldsEightBitFieldsToAByte() {
        List<CppMember> members = members("UPROPERTY() uint32 b : 1;".repeat(9) + "UPROPERTY() bool c;");
        assertEquals(
                List.of(0, 0, 0, 0, 0, 0, 0, 0, 1, 4),
                members.stream().map(CppMember::offsetRank).toList());
    }

    @Test
    void aBitFieldOfUnknownWidthMakesTheRestOfItsRunUncertain() {
        CppFile file = read(hero("""
                uint8 Mode : ModeBits;
                UPROPERTY(Replicated) uint8 bA : 1;
                UPROPERTY(Replicated) float B;
                UPROPERTY(Replicated) uint8 bC : 1;
                """));
        assertEquals(
                List.of(true, false, false),
                file.classes().get(0).members().stream()
                        .map(CppMember::uncertain)
                        .toList());
        assertEquals(1, file.problems().size());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "int32 A, B;",
                "int32 A = 1, B;",
                "int32 A[2][2];",
                "uint8 A : 2;",
                "TArray<int32 A;",
                "int32;",
                ""
            })
    void anUnreadableMemberKeepsItsPlace(String declaration) {
        CppFile file = read(hero("UPROPERTY(Replicated) " + declaration + " UPROPERTY(Replicated) float Next;"));
        List<CppMember> members = file.classes().get(0).members();
        assertEquals(
                List.of(CppType.UNREADABLE, CppType.named("float")),
                members.stream().map(CppMember::type).toList());
        assertTrue(members.get(0).uncertain());
        assertEquals(
                List.of(new Place("Hero.h", 2)),
                file.problems().stream().map(CppProblem::place).toList());
    }

    @Test
    void specifiersMakeAnRpcWhateverItsName() {
        List<CppRpc> rpcs = header(hero("""
                UFUNCTION(BlueprintCallable, Category = Server) void ServerInNameOnly();
                UFUNCTION(reliable, server, WithValidation)
                UE_API virtual void ClientLike(UPARAM(ref) const TArray<FHit>& Hits, FVector At = FVector(0, 0, 1),
                    bool bNear = A < B, TPair<A, B> P = TPair<A, B>(), class AActor* Who = nullptr) const;
                UFUNCTION(NetMulticast, Unreliable) UE_DEPRECATED(5.0, "old") void Boom(void);
                UFUNCTION(Client = "Told", Reliable) void Tell() {}
                """)).classes().get(0).rpcs();
        assertEquals(
                List.of("ClientLike SERVER true", "Boom MULTICAST false", "Tell CLIENT true"),
                rpcs.stream()
                        .map(rpc -> rpc.name() + " " + rpc.target() + " " + rpc.reliable())
                        .toList());
        assertEquals(
                List.of("TArray<FHit> Hits", "FVector At", "bool bNear", "TPair<A, B> P", "AActor* Who"),
                rpcs.get(0).parameters().stream()
                        .map(each -> each.type() + " " + each.name())
                        .toList());
        assertEquals(List.of(), rpcs.get(1).parameters());
    }

    @Test
    void anRpcWithAnUnreadableParameterKeepsItsIndex() {
        CppFile file = read(hero("UFUNCTION(Server) void Fire(int32 A, int32 B[2], int32 C);"));
        CppRpc rpc = file.classes().get(0).rpcs().get(0);
        assertFalse(rpc.uncertain());
        assertEquals(
                List.of(CppType.named("int32"), CppType.UNREADABLE),
                rpc.parameters().stream().map(CppRpc.Parameter::type).toList());
        assertEquals(
                "a parameter of AHero::Fire could not be read",
                file.problems().get(0).cause());
    }

    @Test
    void aParentMadeByAMacroIsUnknown() {
        CppFile file = read("UCLASS() class AHero : public PARENT(Hero) {};");
        assertTrue(file.classes().get(0).uncertain());
        assertEquals(
                "the parent of AHero could not be read", file.problems().get(0).cause());
    }
}
