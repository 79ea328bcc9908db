package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.core.JsonFactory;
import dev.unbunch.capture.CaptureReader;
import dev.unbunch.diagnose.Code;
import dev.unbunch.table.Tables;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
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
    void everyLinkLeadsToAFileAndAHeading() throws IOException {
        Pattern pattern = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");
        for (Path page : Manual.pages()) {
            for (Matcher link = pattern.matcher(Files.readString(page)); link.find(); ) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                assertTrue(Files.exists(target), page + ": " + link.group());
                assertTrue(
                        link.group(2) == null || anchors(target).contains(link.group(2)), page + ": " + link.group());
            }
        }
    }

    /** The page's headings, as GitHub spells them in a link. */
    private static List<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.matches("#+ .*"))
                .map(line -> line.toLowerCase(Locale.ROOT)
                        .replaceAll("^#+ |[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    @Test
    void everyFindingHasASection() throws IOException {
        List<String> sections = anchors(Run.ROOT.resolve("docs/findings.md"));
        for (Code code : Code.values()) {
            assertTrue(sections.contains(code.toString()), code.toString());
        }
    }

    @Test
    void everyTableIsListed() throws IOException {
        String page = Files.readString(Run.ROOT.resolve("docs/tables.md"));
        Tables.ALL.forEach(table -> assertTrue(page.contains("(columns.md#" + table.name() + ")"), table.name()));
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
