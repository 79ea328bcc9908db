package dev.unbunch.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.unbunch.terminal.Console;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** One command line, run in this process as a script would run it. */
record Run(int status, String out, String err) {
    static final Path ROOT =
            Path.of(System.getProperty("unbunch.root")).toAbsolutePath().normalize();

    static Path fixture(String name) {
        return ROOT.resolve("fixtures").resolve(name);
    }

    /** A file of the corpus of real captures. The calling test is skipped if there is no corpus. */
    static Path corpus(String name) {
        String folder = System.getenv("UNBUNCH_CORPUS");
        assumeTrue(folder != null && !folder.isEmpty(), "UNBUNCH_CORPUS is not set");
        return ROOT.resolve(folder).resolve(name);
    }

    static Run of(Object... arguments) {
        return withInput(new byte[0], arguments);
    }

    static Run withInput(byte[] input, Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(
                new Console(new ByteArrayInputStream(input), out, err, false, false),
                Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    static JsonNode summary(Path file) {
        return of("summary", "--json", file).json();
    }

    /** A query's rows as lines of CSV, without the heading. */
    static List<String> rows(Path file, String sql) {
        return of("query", file, "--format", "csv", "-e", sql)
                .succeeded()
                .out
                .lines()
                .skip(1)
                .toList();
    }

    /** Compares text with a committed file. {@code -Dunbunch.update} writes the file instead. */
    static void assertGolden(Path file, String actual) throws IOException {
        if (Boolean.getBoolean("unbunch.update")) {
            Files.writeString(file, actual);
        }
        assertEquals(Files.readString(file), actual, file + " is stale; -Dunbunch.update rewrites it");
    }

    Run succeeded() {
        assertEquals(0, status, err);
        return this;
    }

    JsonNode json() {
        try {
            return new ObjectMapper().readTree(succeeded().out);
        } catch (JsonProcessingException e) {
            throw new AssertionError(out, e);
        }
    }

    void assertFails(int expected, String cause) {
        assertEquals(List.of(expected, "", 1L), List.of(status, out, err.lines().count()), err);
        assertTrue(err.contains(cause), err);
    }
}
