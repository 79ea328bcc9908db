package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No command destroys a file that it reads, or a good one for nothing. */
class OutputSafetyTest {
    @TempDir
    Path folder;

    @BeforeEach
    void makeFiles() throws IOException {
        Files.createDirectories(folder.resolve("d/deep"));
        Path capture = Files.copy(Run.fixture("ue5.5.pcap"), folder.resolve("d/a.pcap"));
        Files.copy(capture, folder.resolve("d/deep/b.pcap"));
        Files.createLink(folder.resolve("hard"), capture);
        Path keys = Files.writeString(folder.resolve("k"), "0f".repeat(32));
        Files.createSymbolicLink(folder.resolve("soft"), keys);
        Files.copy(keys, folder.resolve("ring_00001"));
        Files.writeString(Files.createDirectories(folder.resolve("game/Source")).resolve("A.h"), "UCLASS()");
        Files.writeString(folder.resolve("game/G.uproject"), "{}");
    }

    /** An at sign stands for the folder, and a tilde for a space within a word. */
    private Run run(String line) {
        return Run.of(Stream.of(line.split(" ", -1))
                .map(word -> word.replace('~', ' ').replace("@", folder + "/"))
                .toArray());
    }

    @ParameterizedTest
    @CsvSource({
        "report @d -o @d/a.pcap,d/a.pcap",
        "report @d -o @hard,hard",
        "report --each @d -o @d/deep/b.pcap,d/deep/b.pcap",
        "report @hard --keys @k -o @soft,k",
        "redact @hard --schema @soft -o @k,k",
        "record @d -o @hard,hard",
        "annotate @d -o @hard,hard",
        "diff @d @d --budget @k --html @k,k",
        "serve --port 0 --duration 0.1 --profile @k --record @k,k",
        "capture --keys @ring_00001 --ring-size 1M -o @ring,ring_00001",
        "schema import @game -o @game/Source/A.h,game/Source/A.h",
        "report @hard --project @game/G.uproject -o @game/Source/A.h,game/Source/A.h",
        "shell -c open~@d~as~s;report~s~-o~@hard,hard",
        "shell -c open~@d~as~s~--keys~@k;report~s~-o~@k,k"
    })
    void anInputIsNeverReplaced(String line, String input) throws IOException {
        byte[] before = Files.readAllBytes(folder.resolve(input));
        Run run = run(line + (line.startsWith("shell") ? "~" : " ") + "--force");
        assertEquals(List.of(2, true), List.of(run.status(), run.err().contains("is also the input")), run.err());
        assertArrayEquals(before, Files.readAllBytes(folder.resolve(input)));
    }

    @Test
    void aFileBesideTheInputsMayBeReplaced() throws IOException {
        Files.writeString(folder.resolve("d/match.replay"), "not a recording");
        run("record @d -o @d/match.replay --force").succeeded();
    }

    @Test
    void twoOutputsMayNotBeOneFile() throws IOException {
        Files.createSymbolicLink(folder.resolve("dangling"), Path.of("new"));
        run("serve --port 0 --duration 0.1 -o @d/../new --record @dangling").assertFails(2, "the same file");
    }

    @Test
    void anExportsFilesAndWhatLiesAmongThemAreInputsToo() throws IOException {
        run("export @d -o @out --format csv").succeeded();
        try (Stream<Path> summaries = Files.list(folder.resolve("out/_summary"))) {
            run("report @out --force -o " + summaries.findFirst().orElseThrow()).assertFails(2, "is also the input");
        }
        Path among = Files.copy(
                folder.resolve("hard"),
                Files.createDirectory(folder.resolve("out/packets/date=1")).resolve("a.pcap"));
        run("export " + among + " -o @out --force").assertFails(2, "is an input");
        assertTrue(Files.exists(among));
    }

    @ParameterizedTest
    @ValueSource(strings = {"rerun @d --timeout 0.1 --to", "record --duration 0.01 --from"})
    void aSilentServerLeavesTheOldFile(String command) throws IOException {
        Path good = Files.writeString(folder.resolve("good"), "good");
        try (DatagramSocket silent = new DatagramSocket(0, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
            Run run = run(command + " 127.0.0.1:" + silent.getLocalPort() + " -o @good --force");
            assertEquals(List.of(3, true), List.of(run.status(), run.err().contains("handshake")), run.err());
        }
        assertEquals("good", Files.readString(good));
    }
}
