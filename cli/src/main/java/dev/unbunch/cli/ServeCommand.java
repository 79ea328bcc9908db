package dev.unbunch.cli;

import dev.unbunch.arena.ArenaClasses;
import dev.unbunch.arena.PracticeGame;
import dev.unbunch.arena.PracticeServer;
import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.driver.DemoNetDriver;
import dev.unbunch.driver.DriverSettings;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.UdpSocket;
import dev.unbunch.files.OutputFile;
import dev.unbunch.ip.LinkType;
import dev.unbunch.live.CaptureFile;
import dev.unbunch.live.DatagramLog;
import dev.unbunch.live.ServerLoop;
import dev.unbunch.live.WallClock;
import dev.unbunch.profile.Profile;
import dev.unbunch.record.RecordingFile;
import dev.unbunch.record.RecordingStyle;
import dev.unbunch.replay.DemoHeader;
import dev.unbunch.replay.Provenance;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.Interrupt;
import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = {
            "Run the practice server. It is not the engine.",
            "It is a small seeded game that speaks the engine's protocol, and can cause each fault that diagnose finds."
        },
        footer = "  unbunch serve --port 7777 --scenario regressed --duration 60")
final class ServeCommand implements Subcommand {
    private static final int MAX_BOTS = 1000;

    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "The UDP port; 0 takes any that is free. The default is 7777.")
    private int port = 7777;

    @Mixin
    private final ProfileOptions version = new ProfileOptions();

    @Mixin
    private final KeyOptions keys = new KeyOptions();

    @Mixin
    private final CipherOptions cipher = new CipherOptions();

    @Option(
            names = "--scenario",
            paramLabel = "NAME",
            description = "One of: ${COMPLETION-CANDIDATES}. The default is arena.")
    private Scenario scenario = Scenario.ARENA;

    @Option(names = "--bots", paramLabel = "N", description = "How many bots play. The default is 6.")
    private int bots = SimulatedMatch.BOTS;

    @Option(
            names = "--record",
            paramLabel = "FILE",
            description = "Write a .replay of every actor, with property names, as the engine does.")
    private @Nullable Path recording;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Save the server's own traffic as pcapng.")
    private @Nullable Path output;

    @Option(names = "--force", description = "Replace those files.")
    private boolean force;

    @Mixin
    private final ListenOptions listening = new ListenOptions();

    @Mixin
    private final EmulationOptions network = new EmulationOptions();

    @Override
    public void run(Console console) throws IOException {
        if (bots < 0 || bots > MAX_BOTS) {
            throw CommandException.usage("--bots takes a number from 0 to " + MAX_BOTS);
        }
        DriverSettings settings =
                ArenaClasses.settings(version.spoken()).with(cipher.encryption(keys.read(), version.spoken()));
        Profile profile = settings.profile();
        long duration = listening.duration();
        NetEmulation emulation = network.emulation();
        Stream.of(recording, output).filter(Objects::nonNull).forEach(file -> OutputFile.check(file, force));
        try (UdpSocket socket = listening.listen(port);
                RecordingFile replay = recording == null ? null : new RecordingFile(recording);
                CaptureFile capture = output == null
                        ? null
                        : new CaptureFile(output, CaptureFile.Ring.NONE, true, LinkType.RAW, "serve");
                Interrupt interrupt = new Interrupt(console)) {
            DatagramLog log = capture == null ? null : new DatagramLog(capture);
            ServerLoop loop = new ServerLoop(
                    socket,
                    emulation,
                    network.seed(),
                    log == null
                            ? null
                            : datagram -> {
                                if (scenario.taps(datagram.number())) {
                                    log.accept(datagram);
                                }
                            });
            long start = WallClock.now();
            PracticeServer server = new PracticeServer(
                    settings, scenario, bots, network.seed(), loop, new SecureRandom(), start, console::note);
            DemoNetDriver demo = replay == null ? null : record(replay, server, profile, start);
            console.note("Listening on " + socket.local() + " as a practice server: scenario " + scenario
                    + ", the protocol of Unreal " + profile.release().name()
                    + (settings.encryption() == null
                            ? ""
                            : " with " + settings.encryption().framing()) + ", network checksum "
                    + Integer.toUnsignedString(server.driver().checksum()));
            loop.run(
                    server.driver(),
                    now -> {
                        if (demo == null) {
                            server.tick(now);
                        } else {
                            demo.tick(now - start, () -> server.tick(now));
                        }
                        if (log != null) {
                            log.finish();
                        }
                    },
                    WallClock.now() + duration,
                    interrupt::isRequested);
            if (demo != null) {
                demo.finish();
            }
        }
    }

    private static DemoNetDriver record(RecordingFile file, PracticeServer server, Profile profile, long start)
            throws IOException {
        PracticeGame game = server.game();
        DemoHeader header = DemoHeader.of(
                new Provenance(Provenance.FORMAT, profile, false, game.classPath()),
                server.driver().checksum(),
                game.map());
        DemoNetDriver demo = RecordingStyle.DEFAULT.start(file, header, start, game.schema());
        game.spectate(demo.connection());
        return demo;
    }
}
