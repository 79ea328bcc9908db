package dev.unbunch.project.cpp;

import static dev.unbunch.project.cpp.Sources.header;
import static dev.unbunch.project.cpp.Sources.read;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreprocessorTest {
    private static List<String> members(CppFile file) {
        return file.classes().get(0).members().stream()
                .map(member -> member.name() + (member.editorOnly() ? " editor" : "") + (member.uncertain() ? "?" : ""))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            0; [B];        [B]
            1 // why; [A];        [A]
            WITH_EDITORONLY_DATA; [B];        [A editor]
            !WITH_EDITOR; [A];        [B editor]
            CPP; [B];        [B]
            !CPP; [A];        [A]
            (WITH_EDITOR && defined(CHEATS)); [B];        [A editor?, B?]
            UE_BUILD_SHIPPING || 1; [A];        [A]
            ENGINE_MAJOR_VERSION >= 5; [A?, B?];   [A?, B?]
            """)
    void takesTheBranchOfTheBuildThatIsAskedFor(String condition, String game, String editor) {
        byte[] text = ("USTRUCT() struct FHit {\n#if " + condition
                        + "\nUPROPERTY() int32 A;\n # else\nUPROPERTY() int32 B;\n#endif\n};")
                .getBytes(StandardCharsets.UTF_8);
        CppFile forGame = CppFile.read("Hit.h", text, false);
        assertEquals(game, members(forGame).toString());
        assertEquals(game.contains("?"), !forGame.problems().isEmpty());
        assertEquals(editor, members(CppFile.read("Hit.h", text, true)).toString());
    }

    @Test
    void readsThroughAnIncludeGuardProseAndBranchesThatEachOpenABrace() {
        CppFile file = header("""
                #ifndef HIT_H
                #define HIT_H
                USTRUCT() struct FHit {
                #if 0
                    This isn't code (
                  #if 1
                    UPROPERTY() int32 Nested;
                  #endif
                #elif 1
                    UPROPERTY() int32 A;
                #elif 1
                    UPROPERTY() int32 Late;
                #endif
                #ifdef FAST
                    void Run(int32 Speed) {
                #else
                    void Run() {
                #endif
                    }
                #define DECLARE(Name) \\
                    UPROPERTY() int32 Name;
                    UPROPERTY() int32 B;
                };
                #endif
                """);
        assertEquals(List.of("A", "B"), members(file));
        assertFalse(file.classes().get(0).uncertain());
    }

    @Test
    void whatOnlyTheBuildDecidesIsUncertain() {
        CppFile file = read("""
                UCLASS() class AHero : public AActor {
                #if !UE_BUILD_SHIPPING
                    UFUNCTION(Server) void Cheat();
                #endif
                };
                #if WITH_BOTS
                UCLASS() class ABot : public AActor {};
                #endif
                UENUM() enum class EMode { A,
                #ifdef EXTRA
                    B
                #endif
                };
                """);
        assertTrue(file.classes().get(0).rpcs().get(0).uncertain());
        assertEquals(
                List.of(false, true),
                file.classes().stream().map(CppClass::uncertain).toList());
        assertEquals(
                Optional.empty(),
                new CppNames(List.of(file)).values(file.enums().get(0)));
        assertEquals(
                List.of("CONDITION 3", "CONDITION 7", "CONDITION 9"),
                file.problems().stream()
                        .map(problem -> problem.kind() + " " + problem.place().line())
                        .toList());
    }
}
