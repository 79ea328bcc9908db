package dev.unbunch.cli;

import dev.unbunch.arena.ArenaClasses;
import dev.unbunch.arena.ArenaGame;
import dev.unbunch.arena.Scenario;
import dev.unbunch.driver.DemoNetDriver;
import dev.unbunch.driver.DriverSettings;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.UdpSocket;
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
import dev.unbunch.terminal.OutputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Run the practice server: a small game that speaks the engine's protocol. It is not the engine.",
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

    @Option(
            names = "--scenario",
            paramLabel = "NAME",
            description = "One of: ${COMPLETION-CANDIDATES}. The default is arena.")
    private Scenario scenario = Scenario.ARENA;

    @Option(names = "--bots", paramLabel = "N", description = "How many bots play. The default is 6.")
    private int bots = 6;

    @Option(names = "--record", paramLabel = "FILE", description = "Record every actor, in the engine's named form.")
    private @Nullable Path recording;

    @Option(names = "--force", description = "Replace that file.")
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
        Profile profile = version.spoken();
        DriverSettings settings = ArenaClasses.settings(profile);
        long duration = listening.duration();
        NetEmulation emulation = network.emulation();
        if (recording != null) {
            OutputFile.check(recording, force, List.of());
        }
        try (UdpSocket socket = listening.listen(port);
                RecordingFile file = recording == null ? null : new RecordingFile(recording);
                Interrupt interrupt = new Interrupt(console)) {
            ArenaGame game = new ArenaGame(profile, scenario, bots, network.seed(), console::note);
            long start = WallClock.now();
            DemoHeader header = DemoHeader.of(
                    new Provenance(Provenance.FORMAT, profile, false, game.classPath()),
                    settings.checksum(),
                    game.map());
            DemoNetDriver demo =
                    file == null ? null : RecordingStyle.DEFAULT.start(file, header, start, ArenaClasses.SCHEMA);
            if (demo != null) {
                game.spectate(demo.connection());
            }
            LongConsumer tick = demo == null ? game::tick : now -> demo.tick(now - start, () -> game.tick(now));
            ServerLoop server = new ServerLoop(socket, settings, game, tick, emulation, network.seed());
            console.note("Listening on " + socket.local() + " as a practice server: scenario " + scenario
                    + ", the protocol of Unreal " + profile.release().name() + ", network checksum "
                    + Integer.toUnsignedString(settings.checksum()));
            server.run(WallClock.now() + duration, interrupt::isRequested);
            if (demo != null) {
                demo.finish();
            }
        }
    }
}
