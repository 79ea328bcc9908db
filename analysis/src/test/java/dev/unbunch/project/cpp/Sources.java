package dev.unbunch.project.cpp;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.charset.StandardCharsets;
import java.util.List;

/** Reads C++ that a test has written. */
final class Sources {
    private Sources() {}

    static CppFile read(String text) {
        return CppFile.read("Hero.h", text.getBytes(StandardCharsets.UTF_8), false);
    }

    /** A header that must be read without a problem. */
    static CppFile header(String text) {
        return sound(read(text));
    }

    static CppFile source(String text) {
        return sound(CppFile.read("Hero.cpp", text.getBytes(StandardCharsets.UTF_8), false));
    }

    private static CppFile sound(CppFile file) {
        assertEquals(List.of(), file.problems());
        return file;
    }
}
