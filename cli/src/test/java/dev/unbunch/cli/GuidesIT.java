package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Follows the guides as a new user would: with the unpacked package alone, outside the checkout. */
@Timeout(180)
class GuidesIT {
    private static final String NAME = "unbunch-" + System.getProperty("unbunch.version");

    @TempDir
    static Path folder;

    private static Path home;
    private static Run demo;

    private static Run shell(String script) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder("sh", "-ec", "trap 'kill $! 2>/dev/null || :' EXIT\n" + script);
        builder.environment()
                .merge("PATH", home.resolve("bin").toString(), (path, bin) -> bin + File.pathSeparator + path);
        builder.environment().put("XDG_CACHE_HOME", folder.resolve("cache").toString());
        Path out = Files.createTempFile(folder, "out", "");
        Path err = Files.createTempFile(folder, "err", "");
        int status = builder.directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start()
                .waitFor();
        return new Run(status, Files.readString(out), Files.readString(err));
    }

    @BeforeAll
    static void unpackAndTakeTheTour() throws Exception {
        home = folder.resolve("with a space").resolve(NAME);
        shell("mkdir 'with a space'; tar -xzf '" + Run.ROOT.resolve("cli/target/" + NAME + ".tar.gz")
                        + "' -C 'with a space'")
                .succeeded();
        demo = shell("unbunch demo");
    }

    @Test
    void theDemoGivesNoWarning() {
        assertEquals(
                List.of(ExportCommand.HOLDS_LOGINS),
                demo.succeeded().err().lines().toList());
    }

    @Test
    void theZipHoldsWhatTheTarHolds() throws IOException {
        try (ZipFile zip = new ZipFile(
                        Run.ROOT.resolve("cli/target/" + NAME + ".zip").toFile());
                Stream<Path> unpacked = Files.walk(home)) {
            List<String> names = zip.stream()
                    .filter(entry -> !entry.isDirectory())
                    .map(entry -> entry.getName())
                    .sorted()
                    .toList();
            assertEquals(
                    unpacked.filter(Files::isRegularFile)
                            .map(file -> home.getParent().relativize(file).toString())
                            .sorted()
                            .toList(),
                    names);
            Stream.of("bin/unbunch.cmd", "man/man1/unbunch.1", "completions/unbunch.bash", "wireshark/unbunch.lua")
                    .forEach(part -> assertTrue(names.contains(NAME + "/" + part), part));
        }
    }

    /** Blocks marked {@code sh} are run. Those marked {@code bash} or {@code bat} need what a test does not have. */
    @ParameterizedTest
    @ValueSource(strings = {"capture", "replay", "diff", "parquet", "project", "wireshark"})
    void aGuideCanBeFollowed(String guide) throws Exception {
        List<String> blocks = Manual.blocks(Run.ROOT.resolve("docs/guides/" + guide + ".md"), "sh");
        assertFalse(blocks.isEmpty());
        String script = String.join("\n", blocks);
        try (DatagramSocket one = new DatagramSocket(0, InetAddress.getLoopbackAddress());
                DatagramSocket other = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            script = script.replace("7777", "" + one.getLocalPort()).replace("7778", "" + other.getLocalPort());
        }
        shell(script).succeeded();
    }
}
