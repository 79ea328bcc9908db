package dev.unbunch.project.cpp;

import static dev.unbunch.project.cpp.Sources.read;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.charset.Charset;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CppFileTest {
    private static final String HIT =
            "USTRUCT() struct FHit {\r\n UPROPERTY() int32 A; // %s\r\n UPROPERTY() int32 B;\r\n};";

    private static void assertSkipped(String cause, CppFile file) {
        assertEquals(List.of(), file.classes());
        assertEquals(
                List.of("FILE " + cause),
                file.problems().stream()
                        .map(each -> each.kind() + " " + each.place() + ": " + each.cause())
                        .toList());
    }

    /** In Shift JIS, the second byte of this character is a backslash. */
    @ParameterizedTest
    @CsvSource({
        "UTF-8, false, é",
        "UTF-8, true, é",
        "UTF-16LE, true, é",
        "UTF-16BE, true, é",
        "UTF-16LE, false, é",
        "windows-1252, false, é",
        "Shift_JIS, false, 表"
    })
    void readsEachEncoding(String charset, boolean mark, String comment) {
        byte[] bytes = ((mark ? "\uFEFF" : "") + HIT.replace("%s", comment)).getBytes(Charset.forName(charset));
        assertEquals(
                List.of("A 2", "B 3"),
                CppFile.read("Hit.h", bytes, false).classes().get(0).members().stream()
                        .map(member -> member.name() + " " + member.place().line())
                        .toList());
    }

    @Test
    void aFileThatIsNoCodeIsSkipped() {
        assertSkipped("Hero.h: it is not text", read(HIT + "\0"));
        assertSkipped(
                "Hero.h: it is a Git LFS pointer; run git lfs pull",
                read("version https://git-lfs.github.com/spec/v1"));
    }

    @Test
    void aFileThatIsCutShortGivesNoPartOfAClass() {
        assertSkipped("Hero.h:1: '{' is never closed", read(HIT.replace("};", "")));
        assertSkipped("Hero.h:4: a comment never ends", read(HIT + "/*"));
        assertSkipped("Hero.h:1: #if has no #endif", read("#if 1\n" + HIT));
        assertSkipped("Hero.h:1: #endif has no #if", read("#endif\n" + HIT));
        assertSkipped("Hero.h:4: ')' matches no open bracket", read(HIT + ")"));
    }

    @Test
    void aFileBeyondALimitIsSkipped() {
        assertSkipped("Hero.h: it is larger than 4 MiB", read(" ".repeat(CppFile.MAX_BYTES + 1)));
        assertSkipped("Hero.h:1: it has more than 500000 tokens", read(";".repeat(Lexer.MAX_TOKENS + 1)));
        assertSkipped("Hero.h:1: brackets nest more than 64 deep", read("(".repeat(65) + ")".repeat(65)));
        assertSkipped("Hero.h:65: #if nests more than 64 deep", read("#if 1\n".repeat(65)));
        assertSkipped(
                "Hero.h:1: a name and its scopes are longer than 255 characters",
                read("namespace " + "n".repeat(256) + " {}"));
    }

    @Test
    void deepTypesAndExpressionsAreUnknownAndDoNotOverflowTheStack() {
        CppFile file = read("USTRUCT() struct FHit { UPROPERTY() " + "TArray<".repeat(20_000) + "int32"
                + ">".repeat(20_000) + " A; UPROPERTY() int32 B[" + "~".repeat(900) + "1]; };\n#if "
                + "1?1:".repeat(20_000) + "1\n#endif");
        List<CppMember> members = file.classes().get(0).members();
        assertEquals(CppType.UNREADABLE, members.get(0).type());
        assertEquals(
                OptionalLong.empty(),
                new CppNames(List.of(file)).number(members.get(1).arraySize()));
    }
}
