package dev.unbunch.cli;

import dev.unbunch.arena.ArenaGame;
import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.files.TemporaryDisk;
import dev.unbunch.ip.LinkType;
import dev.unbunch.live.CaptureFile;
import dev.unbunch.live.DatagramLog;
import dev.unbunch.live.PracticeMatch;
import dev.unbunch.platform.Platform;
import dev.unbunch.profile.Profile;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = {
            "Play two sample matches on this machine and analyse them. It needs no privileges.",
            "The matches run on the practice server, a small built-in game that speaks the engine's protocol. They are captured on loopback, and then summarised, exported, compared, reported and recorded."
        },
        footer = "  unbunch demo --out tour")
final class DemoCommand implements Subcommand {
    private static final Path DEFAULT_FOLDER = Path.of("unbunch-demo");

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Where to put the files; the demo's own are replaced. The default is unbunch-demo.")
    private Path folder = DEFAULT_FOLDER;

    @Option(
            names = "--scenario",
            paramLabel = "NAME",
            description =
                    "Instead, simulate one match, usually with a fault, and diagnose it. One of: ${COMPLETION-CANDIDATES}.")
    private @Nullable Scenario fault;

    private static final int SIMULATED_TICKS = 12 * ArenaGame.TICK_RATE;

    @Override
    public void run(Console console) throws IOException {
        try {
            Files.createDirectories(folder);
        } catch (FileSystemException e) {
            if (!folder.equals(DEFAULT_FOLDER)) {
                throw CommandException.failure(folder, e);
            }
            // The first thing that anyone runs may be run inside a read-only installation.
            folder = Files.createTempDirectory(TemporaryDisk.root(), "unbunch-demo");
        }
        if (fault == null) {
            tour(console);
            return;
        }
        Path capture = folder.resolve(fault + ".pcapng");
        console.println("Simulating '" + fault + "' on the practice server, into " + capture);
        try (CaptureFile file = new CaptureFile(capture, CaptureFile.Ring.NONE, true, LinkType.RAW, "simulation")) {
            DatagramLog log = new DatagramLog(file);
            new SimulatedMatch(Profile.engine("5.5"), fault, NetEmulation.NONE, 1)
                    .play(2, SIMULATED_TICKS)
                    .forEach(log);
            log.finish();
        }
        step(console, "diagnose", capture.toString());
    }

    private void tour(Console console) throws IOException {
        List<Path> captures = new ArrayList<>();
        for (Scenario scenario : List.of(Scenario.ARENA, Scenario.REGRESSED)) {
            Path capture = folder.resolve(scenario + ".pcapng");
            console.println("Playing '" + scenario + "' on the practice server with " + PracticeMatch.PLAYERS.size()
                    + " clients, into " + capture);
            console.flush();
            PracticeMatch.play(scenario, capture, console);
            captures.add(capture);
        }
        console.println("The practice server speaks the protocol of Unreal 5.5. It is not the engine.");
        console.println("'arena' is a healthy match. In 'regressed', the pickups never go dormant.");

        String arena = captures.get(0).toString();
        String tables = folder.resolve("tables").toString();
        step(console, "summary", arena);
        console.println("");
        console.println("Profile is the engine version and packet format, as inferred from the bytes.");
        console.println("Named is 100% since this game's classes are built in. For your own, give --project DIR.");
        console.println("Count is channels opened, on all connections. Actor 1:15 is connection 1's 15th actor.");
        console.println("Down is from the server, and Up from the client. docs/captures.md explains every line.");
        step(console, "export", "--each", arena, captures.get(1).toString(), "-o", tables, "--force");

        step(console, "diff", arena, captures.get(1).toString());
        console.println("");
        console.println("Rates are for one player, and Seconds played adds up all players' time.");
        step(console, "report", arena, "-o", folder.resolve("report.html").toString(), "--force");
        String replay = folder.resolve("arena.replay").toString();
        step(console, "record", arena, "--connection", "1", "-o", replay, "--force");
        console.println("");
        console.heading("Try next");
        console.println("  " + commandLine("shell", arena, captures.get(1).toString()));
        console.println("  " + commandLine("play", replay));
        console.println("  " + commandLine("demo", "--scenario", "reliable-backlog"));
        console.println("  " + commandLine("packets", arena) + " | " + Platform.CURRENT.pager());
        console.println("  " + commandLine("show", arena, "5"));
        console.println("  "
                + commandLine(
                        "query",
                        tables,
                        "-e",
                        "SELECT session, class_name, sum(bits) FROM actors GROUP BY ALL ORDER BY 3 DESC"));
        console.println("  " + commandLine("capture", "--help"));
    }

    /** Runs a command exactly as it is shown. */
    private static void step(Console console, String... arguments) {
        console.println("");
        console.heading("$ " + commandLine(arguments));
        console.flush();
        if (Main.run(console, arguments) > FOUND) {
            throw CommandException.failure("the demo stopped at '" + arguments[0] + "'");
        }
    }

    private static String commandLine(String... arguments) {
        return Platform.CURRENT.commandLine(
                Stream.concat(Stream.of(System.getProperty("unbunch.command", "unbunch")), Stream.of(arguments))
                        .toList());
    }
}
