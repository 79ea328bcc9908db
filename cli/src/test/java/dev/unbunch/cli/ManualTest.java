package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.core.JsonFactory;
import dev.unbunch.capture.CaptureReader;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManualTest {
    @TempDir
    Path folder;

    /** Those that need a privilege, a container or a game cannot be run here, but they can be parsed. */
    @Test
    void everyCommandShownIsOneThatExists() throws IOException {
        Pattern call = Pattern.compile("(?m)unbunch(?:\\.cmd)? ([a-z]+(?:'[^']*'|\"[^\"]*\"|[^|&>#\n])*)");
        int calls = 0;
        for (Path page : Manual.pages()) {
            for (String block : Manual.blocks(page, "sh|bash|bat")) {
                for (Matcher found = call.matcher(block.replace("\\\n", " ")); found.find(); calls++) {
                    String[] words = Pattern.compile("'[^']*'|\"[^\"]*\"|\\S+")
                            .matcher(found.group(1))
                            .results()
                            .map(word -> word.group())
                            .toArray(String[]::new);
                    assertDoesNotThrow(() -> Main.allCommands().parseArgs(words), page + ": " + found.group());
                }
            }
        }
        assertTrue(calls > 50, "only " + calls + " were found");
    }

    @Test
    void everyLinkLeadsToAFile() throws IOException {
        for (Path page : Manual.pages()) {
            Pattern.compile("]\\((?!https?:)([^)#]+)[^)]*\\)")
                    .matcher(Files.readString(page))
                    .results()
                    .forEach(link ->
                            assertTrue(Files.exists(page.resolveSibling(link.group(1))), page + ": " + link.group()));
        }
    }

    @Test
    void theLibrarysExampleCompilesAndRuns() throws Exception {
        Path source = Files.writeString(
                folder.resolve("Spawns.java"),
                Manual.blocks(Run.ROOT.resolve("docs/library.md"), "java").get(1));
        String libraries = Stream.of(CaptureReader.class, JsonFactory.class)
                .map(type -> Path.of(URI.create(type.getProtectionDomain()
                                .getCodeSource()
                                .getLocation()
                                .toString()))
                        .toString())
                .collect(Collectors.joining(File.pathSeparator));
        Process java = new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/java",
                        "-cp",
                        libraries,
                        source.toString(),
                        Run.fixture("ue5.5.pcap").toString())
                .redirectErrorStream(true)
                .start();
        assertEquals(
                List.of("Tester YardPlayerController", "Tester YardPawn", "Tester YardCrate"),
                java.inputReader(StandardCharsets.UTF_8).lines().toList());
    }
}
