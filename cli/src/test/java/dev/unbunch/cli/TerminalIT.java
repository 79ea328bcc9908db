package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unbunch.arena.Scenario;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The shell on a real pseudo-terminal, which util-linux's {@code script} provides. It waits for text, never for a time. */
@Timeout(180)
class TerminalIT {
    @TempDir
    Path folder;

    private final List<Process> started = new ArrayList<>();
    private Process shell;

    @AfterEach
    void endWhatWasStarted() {
        started.forEach(process -> {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        });
    }

    private Process start(String... command) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment()
                .putAll(Map.of(
                        "TERM",
                        "xterm",
                        "SHELL",
                        "/bin/sh",
                        "HOME",
                        folder.toString(),
                        "UNBUNCH_OPTS",
                        "-Djava.io.tmpdir=" + folder.resolve("tmp")));
        started.add(builder.start());
        return started.get(started.size() - 1);
    }

    /** Types, and then reads until each text has been shown. */
    private void type(String keys, String... expected) throws IOException {
        shell.getOutputStream().write(keys.getBytes(StandardCharsets.UTF_8));
        shell.getOutputStream().flush();
        for (String text : expected) {
            StringBuilder screen = new StringBuilder();
            while (!screen.toString().replaceAll("\033\\[[0-9;?]*[a-zA-Z]", "").contains(text)) {
                int character = shell.getInputStream().read();
                assertTrue(character >= 0, "'" + text + "' never came after: " + screen);
                screen.append((char) character);
            }
        }
    }

    @Test
    void aUserOpensCompletesQueriesDiffsRerunsAndCancels() throws Exception {
        assumeTrue(
                Files.isExecutable(Path.of("/usr/bin/script"))
                        && System.getProperty("os.name").equals("Linux"),
                "there is no util-linux script");
        Files.createDirectory(folder.resolve("tmp"));
        Captures.match(folder.resolve("arena.pcap"), Scenario.ARENA, 2, 3, 0, 1);
        Captures.match(folder.resolve("regressed.pcap"), Scenario.REGRESSED, 2, 3, 0, 1);
        String launcher = Run.ROOT.resolve("unbunch").toString();
        String address = start(launcher, "serve", "--port", "0", "--duration", "170")
                .inputReader()
                .readLine()
                .split(" ", -1)[2];
        List<Path> serversOwn = temporaryFiles();
        shell = start("script", "-qfec", "stty cols 100 rows 50; exec '" + launcher + "' shell", "/dev/null");

        type("", "unbunch>");
        type("open arena.pcap as a\r", "Opened a:", "a>");
        type("open regr\t", "essed.pcap");
        type("as b\r", "Opened b:", "b>");
        type("SELECT max(class_n\t", "ame");
        type(")\r", ">");
        type("FROM a.actors;\r", "ArenaProjectile", "b>");
        type("diff a b\r", "differences", "ArenaPickup", "b>");
        type("rerun a --to " + address + " as again\r", "2 joined", "Opened as again.", "again>");
        type("SELECT count(*) FROM range(1000000000000000) WHERE random() < 0;\r", "\n");
        // The signal may come before the query has started, or before the line editor has let go of the terminal.
        for (StringBuilder screen = new StringBuilder();
                screen.indexOf("cancelled") < 0 && screen.indexOf("again>") < 0; ) {
            type("\003");
            assertFalse(shell.waitFor(200, TimeUnit.MILLISECONDS), screen.toString());
            screen.append(new String(
                    shell.getInputStream().readNBytes(shell.getInputStream().available()), StandardCharsets.UTF_8));
        }
        type("SELECT 6 * 7;\r", "42", "again>");
        type("exit\r");

        assertEquals(0, shell.waitFor());
        assertEquals(
                "rw-------",
                PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve(".unbunch_history"))));
        assertEquals(serversOwn, temporaryFiles());
    }

    private List<Path> temporaryFiles() throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("tmp"))) {
            return files.toList();
        }
    }
}
