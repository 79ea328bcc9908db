package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.FileInputStream;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The package on a Windows JDK under Wine: the demo, then what the guides do. Only the profile {@code wine} runs it. */
@Timeout(600)
class WineIT {
    private static final String NAME = "unbunch-" + System.getProperty("unbunch.version");
    private static final String ARENA = "unbunch-demo\\arena.pcapng";
    private static final String CTRL_C = "\003";

    @TempDir
    static Path folder;

    private static Wine wine;
    private static Path temporary;
    private static Run demo;

    @BeforeAll
    static void unpackAndTakeTheTour() throws Exception {
        Path jdk = Path.of(System.getProperty("wine.jdk", ""));
        assertTrue(Files.exists(jdk.resolve("bin/java.exe")), "name a JDK for Windows with -Dwine.jdk=FOLDER");
        wine = new Wine(folder, jdk, "C:\\My Tools (x64)\\" + NAME + "\\bin");
        Path tools = Files.createDirectory(wine.drive().resolve("My Tools (x64)"));
        unix("tar", "-xzf", Run.ROOT.resolve("cli/target/" + NAME + ".tar.gz"), "-C", tools);
        temporary = wine.folderOf("TEMP");
        demo = wine.run("unbunch demo").succeeded();
        assertEquals(List.of(), names(temporary));
    }

    @AfterEach
    @Timeout(120)
    void nothingIsLeftInTemp() throws Exception {
        try {
            wine.awaitIdle();
            assertEquals(List.of(), names(temporary));
        } finally {
            wine.endPrograms();
        }
    }

    @AfterAll
    static void shutDown() throws Exception {
        if (wine != null) {
            wine.endPrograms();
        }
    }

    private static void unix(Object... command) throws Exception {
        assertEquals(
                0,
                new ProcessBuilder(Stream.of(command).map(String::valueOf).toList())
                        .start()
                        .waitFor());
    }

    private static List<String> names(Path parent) throws IOException {
        try (Stream<Path> files = Files.list(parent)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    private static String out(String line) throws Exception {
        return wine.run(line).succeeded().out();
    }

    /** Wine turns an access control list into a mode, and gives the group whatever the owner has. */
    private static void assertPrivate(Path file) throws IOException {
        assertFalse(Files.getPosixFilePermissions(file).contains(PosixFilePermission.OTHERS_READ), file.toString());
    }

    @Test
    void theDemoGivesNoWarningAndItsSuggestionsRunAsPrinted() throws Exception {
        assertFalse(demo.err().contains("warning"), demo.err());
        List<String> lines = demo.out()
                .lines()
                .dropWhile(line -> !line.equals("Try next"))
                .skip(1)
                .toList();

        assertTrue(lines.size() > 5, demo.out());
        for (String line : lines) {
            Run run = wine.batch(line).succeeded();
            assertFalse(run.err().contains("unbunch: "), line + ": " + run.err());
        }
    }

    @Test
    void aMatchIsCapturedWithALiveBoardUntilCtrlC() throws Exception {
        Wine.Job server = wine.startInConsole("unbunch serve --port 0 --duration 300");
        Wine.Job capture = wine.startInConsole(
                "unbunch capture --listen 0 --to " + server.address() + " -o live.pcapng --duration 300");
        assertTrue(out("unbunch rerun " + ARENA + " --to " + capture.address()).contains("4 joined"));
        capture.await("Player +State +Down");
        capture.type(CTRL_C);
        capture.await("Captured [\\d,]+ packets");
        server.type(CTRL_C);

        Path file = wine.work().resolve("live.pcapng");
        assertEquals(4, Run.summary(file).at("/totals/connections").asInt());
        assertPrivate(file);
    }

    @Test
    void aMatchIsRecordedAndPlayed() throws Exception {
        out("unbunch record " + ARENA + " --connection 2 -o match.replay");

        assertTrue(out("unbunch play match.replay --at 3").contains("ArenaCharacter"));
        assertPrivate(wine.work().resolve("match.replay"));
    }

    @Test
    void twoSessionsAreComparedInTheShellWhichKeepsItsHistory() throws Exception {
        Wine.Job shell = wine.startInConsole("unbunch shell " + ARENA + " unbunch-demo\\reg*.pcapng");
        shell.await("100% of");
        shell.await("lists the commands(?s).*>");
        shell.type("diff arena regressed\r");
        shell.await("ArenaPickup(?s).*>");
        shell.type("SELECT chr(233) || chr(26085);\r");
        shell.await("\u00e9\u65e5(?s).*>");
        shell.type("exit\r");

        assertTrue(shell.finish().succeeded().out().contains("\033[1m"), "nothing is bold");
        Path history = wine.folderOf("USERPROFILE").resolve(".unbunch_history");
        assertTrue(Files.readString(history).contains("diff arena regressed"));
        assertPrivate(history);
    }

    @Test
    void aFleetIsExportedAndQueried() throws Exception {
        Path fleet = Files.createDirectory(wine.work().resolve("fleet"));
        for (String name : List.of("arena.pcapng", "regressed.pcapng")) {
            Files.copy(wine.work().resolve("unbunch-demo").resolve(name), fleet.resolve(name));
        }
        out("unbunch export --each fleet -o tables --append");

        assertEquals(
                "n,t\n8,\u65e5 & 100!\n",
                out(
                        "unbunch query tables --format csv -e \"SELECT count(*) n, '\u65e5 & 100!' t FROM connections WHERE connection_id > 0\""));
    }

    @Test
    void nulTakesOutputAndABadNameIsExplained() throws Exception {
        out("unbunch report " + ARENA + " -o NUL");
        wine.run("unbunch summary \"a<b.pcap\"")
                .assertFails(2, "a<b.pcap: this file name cannot be used; Windows allows");
    }

    @Test
    void aMissingNpcapIsNamed() throws Exception {
        wine.run("unbunch capture --list").assertFails(3, "Npcap is not installed");
    }

    /** Keeps a file open, as a viewer would, until a second file appears. */
    static final class Holder {
        public static void main(String[] files) throws Exception {
            try (FileInputStream held = new FileInputStream(files[0])) {
                System.out.println("holding " + held.available());
                while (!Files.exists(Path.of(files[1]))) {
                    Thread.sleep(100);
                }
            }
        }
    }

    @Test
    void aRingOutlivesAHeldFile() throws Exception {
        Path ring = Files.createDirectory(wine.work().resolve("ring"));
        try (DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress());
                DatagramSocket server = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            Wine.Job capture = wine.start("unbunch capture --listen 0 --to 127.0.0.1:" + server.getLocalPort()
                    + " -o ring\\r.pcapng --ring-size 1K --ring-files 2 --count 5 --duration 300");
            int port = Integer.parseInt(capture.address().replaceFirst(".*:", ""));
            wine.start("java -XX:-UsePerfData -cp \"" + Wine.named(Run.ROOT.resolve("cli/target/test-classes")) + "\" "
                            + Holder.class.getName() + " ring\\r_00001.pcapng released")
                    .await("holding");
            for (int i = 0; i < 5; i++) {
                socket.send(new DatagramPacket(new byte[1100], 1100, InetAddress.getLoopbackAddress(), port));
            }

            assertTrue(capture.finish().succeeded().err().contains("r_00001.pcapng cannot be removed"));
            assertEquals(List.of("r_00001.pcapng", "r_00004.pcapng", "r_00005.pcapng"), names(ring));
        } finally {
            Files.createFile(wine.work().resolve("released"));
        }
    }

    /** In place of Maven, a script puts the real build where Maven would. With no cache, the libraries pass through TEMP. */
    @Test
    void aCheckoutBuildsOnceAndNeedsNoCache() throws Exception {
        Path checkout = wine.work().resolve("checkout");
        for (String module : List.of("decoder", "replay-driver", "analysis", "cli")) {
            Files.createDirectories(checkout.resolve(module).resolve("src/main"));
        }
        unix("cp", Run.ROOT.resolve("unbunch.cmd"), checkout);
        unix("cp", "-r", Run.ROOT.resolve("cli/src/dist"), checkout.resolve("cli/src"));
        Path built = Files.createDirectory(checkout.resolve("built"));
        for (String part : List.of("unbunch.jar", "lib", "classes")) {
            unix("cp", "-r", Run.ROOT.resolve("cli/target").resolve(part), built);
        }
        Files.writeString(
                wine.drive().resolve("windows/mvn.cmd"),
                "@echo off\r\nfor %%P in (unbunch.jar lib classes) do move built\\%%P cli\\target\\%%P >nul\r\nexit /b 0\r\n");
        String[] lines = {
            "set LOCALAPPDATA=",
            "checkout\\unbunch query " + ARENA + " --format csv -e \"SELECT count(*) n FROM connections\""
        };

        assertEquals(
                new Run(0, "n\n4\n", "unbunch: building; the first time takes a minute or so\n"), wine.batch(lines));
        assertEquals(new Run(0, "n\n4\n", ""), wine.batch(lines));
    }
}
