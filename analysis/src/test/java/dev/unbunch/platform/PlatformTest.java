package dev.unbunch.platform;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.github.luben.zstd.util.Native;
import com.github.luben.zstd.util.ZstdVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.duckdb.DuckDBDriver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlatformTest {
    @Test
    void aCommandIsQuotedForItsShell() {
        List<String> words = List.of("unbunch", "query", "demo\\tables", "-e", "SELECT 'a' AS \"b\"");

        assertEquals("unbunch query demo\\tables -e \"SELECT 'a' AS \"\"b\"\"\"", Platform.WINDOWS.commandLine(words));
        assertEquals(
                "unbunch query 'demo\\tables' -e 'SELECT '\\''a'\\'' AS \"b\"'", Platform.LINUX.commandLine(words));
    }

    @Test
    void whatIsQuotedForWindowsIsReadBackTheSame() {
        List<String> words =
                List.of("", "a b", "C:\\My Games\\", "\\\\host\\a b", "\"", "a\\\"b", "a&b|c>d", "*", "\u65e5\u672c");

        assertEquals(words, WindowsCommandLine.arguments(Platform.WINDOWS.commandLine(words)));
    }

    @Test
    void aWindowsLineIsSplitAsTheCLibrarySplitsIt() {
        assertEquals(List.of("a\\\\\\b", "de fg", "h"), WindowsCommandLine.arguments("a\\\\\\b  d\"e f\"g\th "));
        assertEquals(List.of("a\\\"b", "c"), WindowsCommandLine.arguments("a\\\\\\\"b c"));
        assertEquals(List.of("a\\\\b c", "d"), WindowsCommandLine.arguments("a\\\\\\\\\"b c\" d"));
    }

    @Test
    void aWildcardOutsideQuotesStandsForItsFiles(@TempDir Path folder) throws IOException {
        for (String name : List.of("b.pcap", "a.PCAP", "a.pcapng")) {
            Files.createFile(folder.resolve(name));
        }
        String in = folder + "/";

        assertEquals(
                List.of(in + "a.PCAP", in + "b.pcap", in + "*.pcap", in + "?.replay"),
                WindowsCommandLine.arguments("\"%s\"*.pcap \"%s*.pcap\" \"%s\"?.replay".formatted(in, in, in)));
    }

    @Test
    void nulAndPipesAreDevicesOnWindowsAlone() {
        List<Path> names = Stream.of("NUL", "out\\nul", "\\\\.\\pipe\\tap", "null", "annul")
                .map(Path::of)
                .toList();

        assertEquals(
                names.subList(0, 3),
                names.stream().filter(Platform.WINDOWS::namesDevice).toList());
        assertFalse(names.stream().anyMatch(Platform.LINUX::namesDevice));
    }

    @Test
    void aBadWindowsNameIsToldFromAWildcardThatMatchedNothing() {
        assertTrue(Platform.WINDOWS.explain(new InvalidPathException("a<b", "")).contains("allows none of <"));
        assertTrue(
                Platform.WINDOWS.explain(new InvalidPathException("*.pcap", "")).contains("no file matches"));
    }

    /** A new release of a library that moved its file would silently go back to the temporary folder. */
    @Test
    void theJarsHaveEachSystemsLibraryWhereItIsLookedFor() {
        for (Platform platform : Platform.values()) {
            String processor = platform == Platform.MACOS ? "aarch64" : "amd64";
            assertNotNull(DuckDBDriver.class.getResource(platform.duckDbResource(processor)), platform.name());
            assertNotNull(
                    Native.class.getResource(platform.zstdResource(processor, ZstdVersion.VERSION)), platform.name());
        }
    }
}
