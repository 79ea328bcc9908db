package dev.unbunch.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unbunch.arena.Scenario;
import dev.unbunch.platform.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The packaged program, whose class path has no Hadoop, through the launcher. */
class PackagedIT {
    @TempDir
    Path folder;

    /** Runs a shell command in another folder, with the launcher behind a symbolic link. */
    private Run shell(String command, Path capture) throws IOException, InterruptedException {
        if (!Files.exists(folder.resolve("link"))) {
            Files.createSymbolicLink(folder.resolve("link"), Run.ROOT.resolve("unbunch"));
        }
        Path err = folder.resolve("err");
        Process process = new ProcessBuilder("sh", "-c", command, capture.toString())
                .directory(folder.toFile())
                .redirectError(err.toFile())
                .start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Run(process.waitFor(), out, Files.readString(err)).succeeded();
    }

    @Test
    void exportsZstdParquetWithItsVersion() throws Exception {
        String sql =
                "SELECT DISTINCT compression, decode(value) FROM parquet_metadata('out/*/*/*/*.parquet'), parquet_kv_metadata('out/*/*/*/*.parquet') WHERE key = 'unbunch.format_version'";
        Run run = shell(
                "./link export \"$0\" -o out >/dev/null 2>&1 && ./link query out --format csv -e \"" + sql
                        + "\" | tail -n +2",
                Run.fixture("ue5.5.pcap"));
        assertEquals(new Run(0, "ZSTD,1\n", ""), run);
    }

    /** It takes two processes, since the order of some collections changes with each start of the JVM. */
    @Test
    void twoReportsOfOneFileHaveTheSameBytes() throws Exception {
        shell(
                "./link report \"$0\" -o a.html --threads 1 && ./link report \"$0\" -o b.html --threads 4",
                Captures.match(folder.resolve("match.pcap"), Scenario.PACKET_LOSS, 4, 5, 0, 1));

        assertEquals(-1, Files.mismatch(folder.resolve("a.html"), folder.resolve("b.html")));
    }

    @Test
    void theExportOfLyraHas640Bunches() throws Exception {
        Run run = shell(
                "./link export \"$0\" -o out >/dev/null && ./link query out --format csv -e 'SELECT count(*) n FROM bunches'",
                Run.corpus("captures/lyra-ue5.pcap"));
        assertEquals("n\n640\n", run.out());
    }

    @ParameterizedTest
    @ValueSource(strings = {"packets", "summary --json"})
    void pipingIntoHeadEndsQuietly(String command) throws Exception {
        Run run = shell(
                "{ ./link " + command + " \"$0\"; echo $? >&2; } | head -n 1",
                Crowd.write(Run.fixture("ue5.5.pcap"), 200, folder.resolve("crowd.pcap")));
        assertEquals(List.of(1L, "0\n"), List.of(run.out().lines().count(), run.err()));
    }

    @Test
    void aFullDiskIsAFailure() throws Exception {
        assumeTrue(Files.exists(Path.of("/dev/full")), "there is no /dev/full");
        Run run = shell("./link packets \"$0\" >/dev/full; echo $?", Run.fixture("ue5.5.pcap"));
        assertEquals("3\n", run.out());
        assertTrue(run.err().startsWith("unbunch: standard output: "), run.err());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "LC_ALL=C", "LANG=xx_XX.UTF-8", "LC_ALL=xx_XX.UTF-8", "LANG=C.UTF-8 LC_TIME=xx_XX"})
    void fileNamesAndArgumentsNeedNoLocale(String locale) throws Exception {
        Run run = shell(
                "name=$(printf 'caf\\303\\251'); cp \"$0\" \"$name\"; unset LANG LC_ALL LC_CTYPE; " + locale
                        + " ./link summary \"$name\"; rm \"$name\"",
                Run.fixture("ue5.5.pcap"));
        assertTrue(run.out().contains("caf\u00e9"), run.toString());
    }

    @Test
    void aLaterRunClearsWhatAKilledOneLeftButNotWhileItLives() throws Exception {
        Path temporary = Files.createDirectory(folder.resolve("temporary files"));
        ProcessBuilder builder = new ProcessBuilder(
                        Run.ROOT.resolve("unbunch").toString(),
                        "shell",
                        Run.fixture("ue5.5.pcap").toString())
                .redirectErrorStream(true);
        builder.environment().put("TMPDIR", temporary.toString());
        String later = "TMPDIR=\"$0\" ./link --version >/dev/null; find \"$0\" -mindepth 1";
        Process process = builder.start();
        try {
            process.getOutputStream().write("SELECT 6 * 7;\n".getBytes(UTF_8));
            process.getOutputStream().flush();
            assertTrue(
                    process.inputReader().lines().anyMatch(line -> line.strip().equals("42")));
            assertTrue(shell(later, temporary).out().contains(".parquet"));
        } finally {
            process.destroyForcibly().waitFor();
        }
        assertEquals("", shell(later, temporary).out());
    }

    @Test
    void aTemporaryFolderThatIsNotThereIsNamed() throws Exception {
        Run run = shell("TMPDIR=absent ./link query \"$0\" -e 'SELECT 1'; echo $?", Run.fixture("ue5.5.pcap"));
        assertEquals(List.of("3\n", true), List.of(run.out(), run.err().contains("absent cannot be used")), run.err());
    }

    @Test
    void aLocaleWithItsOwnDigitsChangesNoSql() throws Exception {
        assertTrue(shell(
                        "UNBUNCH_OPTS='-Duser.language=ar -Duser.country=EG' ./link report \"$0\" -o page.html",
                        Run.fixture("ue5.5.pcap"))
                .out()
                .startsWith("Wrote"));
    }

    @Test
    void aSmallInputStartsFromArchivedClassesAndSkipsTheOptimisingCompiler() throws Exception {
        String out = shell(
                        "UNBUNCH_OPTS='-Xlog:class+load -XX:+PrintCommandLineFlags' ./link summary \"$0\"",
                        Run.fixture("ue5.5.pcap"))
                .out();

        assertTrue(out.contains("picocli.CommandLine$Model$CommandSpec source: shared objects file"));
        assertTrue(out.contains("-XX:TieredStopAtLevel=1"));
    }

    @Test
    void aPipeOfUnknownSizeGetsTheOptimisingCompiler() throws Exception {
        String out = shell(
                        "UNBUNCH_OPTS=-XX:+PrintCommandLineFlags ./link summary - <\"$0\"", Run.fixture("ue5.5.pcap"))
                .out();

        assertEquals(List.of(true, false), List.of(out.contains("MaxInlineLevel"), out.contains("TieredStopAtLevel")));
    }

    @Test
    void sqlLoadsItsNativeLibrariesFromTheCache() throws Exception {
        assumeTrue(Platform.CURRENT == Platform.LINUX, "the libraries have other names");
        String out = shell(
                        "XDG_CACHE_HOME=$PWD/cache UNBUNCH_OPTS=-Xlog:library ./link query \"$0\" -e 'SELECT 1'",
                        Run.fixture("ue5.5.pcap"))
                .out();

        for (String library : List.of("libduckdb_java.so", "libzstd-jni.so")) {
            assertTrue(
                    out.lines()
                            .anyMatch(line ->
                                    line.matches(".*Loaded library .*/cache/unbunch/native/.*" + library + ".*")),
                    out);
        }
    }
}
