package dev.unbunch.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A new Windows under Wine, with a JDK. Commands are typed into its cmd, in {@code C:\work}. */
final class Wine {
    private final Path folder;
    private final Map<String, String> environment;
    private final List<Process> started = new ArrayList<>();

    /** @param bin a folder on drive C to put on the PATH */
    Wine(Path folder, Path jdk, String bin) throws IOException, InterruptedException {
        this.folder = folder;
        environment = Map.of(
                "WINEPREFIX", folder.resolve("prefix").toString(),
                "HOME", folder.toString(),
                "WINEDEBUG", "-all",
                // Otherwise it offers to download .NET and a browser.
                "WINEDLLOVERRIDES", "mscoree,mshtml=",
                "WINEPATH", bin + ";" + named(jdk.resolve("bin")),
                "JAVA_HOME", named(jdk),
                "LC_ALL", "C.UTF-8",
                "TERM", "xterm",
                "SHELL", "/bin/sh");
        quietly("wineboot", "--init");
        Files.createDirectories(work());
    }

    /** What Windows calls a file of this machine. */
    static String named(Path file) {
        return "Z:" + file.toAbsolutePath().toString().replace('/', '\\');
    }

    Path drive() {
        return folder.resolve("prefix/drive_c");
    }

    Path work() {
        return drive().resolve("work");
    }

    /** Where a variable such as {@code TEMP} points. */
    Path folderOf(String variable) throws IOException, InterruptedException {
        String path = batch("echo %" + variable + "%").succeeded().out().strip();
        assertTrue(path.startsWith("C:\\"), path);
        return drive().resolve(path.substring(3).replace('\\', '/'));
    }

    /** A command that is running. Its output goes to files, since Wine's services would hold a pipe open. */
    record Job(Process process, Path out, Path err) {
        Run finish() throws IOException, InterruptedException {
            int status = process.waitFor();
            return new Run(status, text(out), text(err));
        }

        /** Waits for text, leaving aside a console's escape sequences, and returns what matched. */
        String await(String regex) throws IOException, InterruptedException {
            for (boolean ended = false; ; ended = process.waitFor(100, TimeUnit.MILLISECONDS)) {
                // Wine draws a run of spaces by moving the cursor.
                String all = (text(out) + text(err))
                        .replaceAll("\033\\[\\d*C", " ")
                        .replaceAll("\033\\[[0-9;?]*[a-zA-Z]", "");
                Matcher found = Pattern.compile(regex).matcher(all);
                if (found.find()) {
                    return found.group();
                }
                assertFalse(ended, "'" + regex + "' never came after: " + all);
            }
        }

        /** Waits until it listens, and returns where. */
        String address() throws IOException, InterruptedException {
            return await("(?<=Listening on )127\\.0\\.0\\.1:\\d+(?= )");
        }

        void type(String keys) throws IOException {
            process.getOutputStream().write(keys.getBytes(UTF_8));
            process.getOutputStream().flush();
        }

        /** Without the notices of Wine and of Debian's wrapper around it. */
        private static String text(Path file) throws IOException {
            return new String(Files.readAllBytes(file), UTF_8)
                    .replace("\r\n", "\n")
                    .replaceAll(
                            "(?m)^(wine: |it looks like wine32|multiarch needs|execute \"dpkg|apt-get install wine32).*\n",
                            "");
        }
    }

    Run run(String line) throws IOException, InterruptedException {
        return start(line).finish();
    }

    /** Runs lines as a batch file, as pipes and cmd's own commands need. They must be ASCII. */
    Run batch(String... lines) throws IOException, InterruptedException {
        Files.writeString(work().resolve("lines.cmd"), "@echo off\r\n" + String.join("\r\n", lines) + "\r\n");
        return run("lines.cmd");
    }

    Job start(String line) throws IOException {
        return start(line, builder("wine", "cmd", "/c", "%LINE%").redirectInput(new File("/dev/null")));
    }

    /**
     * Runs a command in a console, which Wine draws on the pseudo-terminal of util-linux's {@code script}. Wine's cmd ends at
     * Ctrl-C without waiting for its program, so the terminal is kept open for that.
     */
    Job startInConsole(String line) throws IOException {
        return start(
                line,
                builder(
                        "script",
                        "-qfec",
                        "stty cols 120 rows 50; trap 'wineserver --wait' INT; wine cmd /c %LINE%",
                        "/dev/null"));
    }

    /** The line goes through a variable, since Wine would escape its quotes as an argument. */
    private Job start(String line, ProcessBuilder builder) throws IOException {
        Path out = Files.createTempFile(folder, "out", "");
        Path err = Files.createTempFile(folder, "err", "");
        builder.environment().put("LINE", line);
        Process process = builder.directory(work().toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        started.add(process);
        return new Job(process, out, err);
    }

    private ProcessBuilder builder(String... command) {
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().putAll(environment);
        Stream.of("DISPLAY", "NO_COLOR", "TMPDIR", "UNBUNCH_HISTORY").forEach(builder.environment()::remove);
        return builder;
    }

    private void quietly(String... command) throws IOException, InterruptedException {
        builder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start()
                .waitFor();
    }

    /** Waits until no program runs in this Windows. */
    void awaitIdle() throws IOException, InterruptedException {
        quietly("wineserver", "--wait");
    }

    /** Ends whatever runs in this Windows, and in no other. */
    void endPrograms() throws IOException, InterruptedException {
        started.forEach(Process::destroyForcibly);
        quietly("wineserver", "--kill");
        awaitIdle();
    }
}
