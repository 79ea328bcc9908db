package dev.unbunch.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the comparison with the release refuses, and what it allows. */
class ApiComparisonTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            METHOD_REMOVED | interface A { int f(); } | interface A {}
            METHOD_RETURN_TYPE_CHANGED | interface A { int f(); } | interface A { long f(); }
            METHOD_RETURN_TYPE_GENERICS_CHANGED | interface A { List<Long> f(); } | interface A { List<Byte> f(); }
            METHOD_PARAMETER_GENERICS_CHANGED | interface A { void f(List<Long> l); } | interface A { void f(List<Byte> l); }
            METHOD_ADDED_TO_INTERFACE | interface A {} | interface A { int f(); }
            METHOD_NOW_THROWS_CHECKED_EXCEPTION | interface A { int f(); } | interface A { int f() throws Exception; }
            METHOD_LESS_ACCESSIBLE | class A { public void f() {} } | class A { void f() {} }
            CONSTRUCTOR_REMOVED | record A(int x) {} | record A(int x, int y) {}
            FIELD_REMOVED | enum A { X, Y } | enum A { X }
            CLASS_REMOVED | interface A { class B {} } | interface A {}
            NOW_SEALED | interface A {} | sealed interface A { record B() implements A {} }
            NOW_INTERNAL | interface A { int f(); } | interface A { @Internal int f(); }
            NOW_INTERNAL | interface A { class B {} } | interface A { @Internal class B {} }
            NOW_INTERNAL | record A(int x) {} | record A(int x) { @Internal public A {} }
            NOW_INTERNAL | enum A { X } | enum A { @Internal X }
            """)
    void aBreakIsFound(String kind, String before, String after) throws IOException {
        List<String> breaks = breaks(before, after);
        assertTrue(breaks.stream().anyMatch(line -> line.endsWith(": " + kind)), breaks.toString());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            record A(int x) {} | record A(int x, int y) { public A(int x) { this(x, 0); } }
            interface A {} | interface A { default void f() {} }
            enum A { X } | enum A { X, Y }
            class A {} | class A { @Internal public void f() {} }
            class A { void f() {} } | class A { @Internal public void f() {} }
            class A { A(int x) {} } | class A { @Internal public A(long x) {} }
            class A { class B { public int x; } } | class A { @Internal public class B {} }
            sealed interface A { record B() implements A {} } | sealed interface A { record B() implements A {} record C() implements A {} }
            sealed interface A { record B(int x) implements A {} } | sealed interface A { int x(); record B(int x) implements A {} }
            """)
    void anAdditionIsNoBreak(String before, String after) throws IOException {
        assertEquals(List.of(), breaks(before, after));
    }

    private List<String> breaks(String before, String after) throws IOException {
        return ApiComparison.breaks(build("before", before), build("after", after), Set.of("sample.A"), folder);
    }

    private List<Path> build(String name, String declaration) throws IOException {
        Path source = Files.writeString(
                folder.resolve("A.java"),
                "package sample; import dev.unbunch.api.Internal; import java.util.List; public " + declaration);
        return List.of(ApiComparison.compile(List.of(source), folder.resolve(name)));
    }
}
