package dev.unbunch.cli;

import dev.unbunch.demo.Playback;
import dev.unbunch.demo.PlaybackServer;
import dev.unbunch.driver.DriverSettings;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.ServerDriver;
import dev.unbunch.driver.UdpSocket;
import dev.unbunch.live.EventPrinter;
import dev.unbunch.live.ServerLoop;
import dev.unbunch.live.WallClock;
import dev.unbunch.play.Keyboard;
import dev.unbunch.play.Player;
import dev.unbunch.play.World;
import dev.unbunch.play.WorldView;
import dev.unbunch.record.Playable;
import dev.unbunch.replay.DemoHeader;
import dev.unbunch.replay.Provenance;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.ReplayDecoder;
import dev.unbunch.session.SessionListener;
import dev.unbunch.source.Inputs;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.Interrupt;
import dev.unbunch.terminal.Times;
import dev.unbunch.text.Units;
import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "play",
        description = {
            "Play a session back, to the terminal or to a client that joins.",
            "On a terminal, space pauses, the arrows seek, + and - change the speed, and q quits."
        },
        footer = {
            "  unbunch play match.replay --seek 12:00 --speed 4",
            "  unbunch play match.replay --at 12:00",
            "  unbunch play match.pcap --listen 7777",
            "",
            "Keys: " + Player.KEYS + "."
        })
final class PlayCommand implements Subcommand {
    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "A recording; captures, which are merged by time; or - for standard input.")
    private List<Path> paths = List.of();

    @Option(names = "--seek", paramLabel = "TIME", description = "Start here, such as 90, 1:30 or 1m30s.")
    private String seek = "0";

    @Option(names = "--until", paramLabel = "TIME", description = "Stop here.")
    private @Nullable String until;

    @Option(names = "--speed", paramLabel = "X|max", description = "A multiple of real time. The default is 1.")
    private String speed = "1";

    @Option(names = "--actors", description = "List each actor that exists where playback stops, or at --at.")
    private boolean listActors;

    @Option(
            names = "--at",
            paramLabel = "TIME",
            description = "Play nothing, and show where the players are at this time, and the actors by class.")
    private @Nullable String at;

    @Option(
            names = "--actor",
            paramLabel = "NAME|GUID",
            description = "List only these actors, or this player's, with their properties.")
    private @Nullable String chosen;

    @Option(names = "--json", description = "Print that list as one JSON document, and no events.")
    private boolean json;

    @Option(
            names = "--connection",
            paramLabel = "N",
            description = "The connection of a capture. The default is its first.")
    private @Nullable Integer connection;

    @Option(
            names = "--listen",
            paramLabel = "PORT",
            description = "Be the server, and play to the clients that join until all have left.")
    private @Nullable Integer port;

    @Mixin
    private final ListenOptions listening = new ListenOptions();

    @Mixin
    private final DecodingOptions reading = new DecodingOptions();

    @Override
    public void run(Console console) throws IOException {
        double from = at != null ? Times.seconds("--at", at) : Times.seconds("--seek", seek);
        double to = at != null ? from : until == null ? Double.POSITIVE_INFINITY : Times.seconds("--until", until);
        if (to < from) {
            throw CommandException.usage("--until is before --seek");
        }
        if (at != null && (until != null || !seek.equals("0") || port != null)) {
            throw CommandException.usage("--at plays nothing, so it goes without --seek, --until and --listen");
        }
        PlaybackServer.Span span =
                new PlaybackServer.Span(from, to, json ? Double.POSITIVE_INFINITY : Times.speed(speed));
        Decoding decoding = reading.decoding(console);
        try (Playable recording =
                new Playable(Inputs.of(paths, false, console).packets(), decoding, connection, console)) {
            if (port == null) {
                play(recording, decoding, span, console);
            } else {
                serve(recording, decoding, port, span, console);
            }
        }
    }

    private void play(Playable recording, Decoding decoding, PlaybackServer.Span span, Console console)
            throws IOException {
        WorldView view = new WorldView(new World(), chosen, listActors, console);
        AtomicBoolean printing = new AtomicBoolean(!json && at == null);
        SessionListener events = new EventPrinter(
                (recorded, time) -> String.format(Locale.ROOT, "%9s", Units.clock((time - recorded.startTime()) / 1e9)),
                line -> {
                    if (printing.get()) {
                        console.println(line);
                    }
                });
        long deadline = WallClock.now() + listening.duration();
        boolean onlyTheEnd = !printing.get();
        Playback.Decoders decoders = reader -> {
            ReplayDecoder decoder =
                    new ReplayDecoder(reader, decoding, view.world().andThen(events));
            if (onlyTheEnd) {
                // With no schema, the first player states are known for what they are only from later bunches.
                decoder.lookAhead();
            }
            return decoder;
        };
        try (Playback playback = new Playback(recording, decoders);
                Interrupt interrupt = new Interrupt(console);
                Keyboard keyboard = new Keyboard(
                        console, printing.get(), () -> interrupt.isRequested() || WallClock.now() > deadline)) {
            Player player = new Player(playback, view, printing, keyboard, span.speed());
            if (span.from() > 0) {
                player.seek(span.from());
            }
            boolean beyondEnd = span.from() > playback.position() + 1;
            player.run(span.until(), keyboard.hasKeys());
            console.clearStatus();
            view.world().hold();
            List<String> warnings = playback.finish();
            if (json) {
                view.printJson(playback.position());
            } else if (listActors || at != null || chosen != null) {
                view.print(playback.position());
            }
            warnings.forEach(console::warn);
            if (beyondEnd) {
                console.warn("the recording ends at " + Units.clock(playback.position()));
            }
        }
    }

    private void serve(Playable recording, Decoding decoding, int listenPort, PlaybackServer.Span span, Console console)
            throws IOException {
        DemoHeader header = recording.header();
        Provenance provenance = header.provenance();
        if (provenance == null) {
            throw CommandException.failure(
                    paths.get(0)
                            + ": the engine's own recordings hold their properties in a form that a live client cannot read; --listen needs a capture, or a recording made from one");
        }
        DriverSettings settings = ProfileOptions.settings(provenance.wire(), header.checksum());
        if (header.map().isEmpty()) {
            console.warn(
                    "the session's start was not captured, so clients get no map, and none of the actors opened earlier");
        }
        long deadline = WallClock.now() + listening.duration();
        try (UdpSocket socket = listening.listen(listenPort);
                Interrupt interrupt = new Interrupt(console)) {
            PlaybackServer server =
                    new PlaybackServer(recording, header, recording.schema(decoding), span, console::note);
            ServerLoop loop = new ServerLoop(socket, NetEmulation.NONE, 0, null);
            ServerDriver driver = new ServerDriver(
                    settings, ServerDriver.Purpose.GAME, server, loop, new SecureRandom(), WallClock.now());
            console.note("Listening on " + socket.local() + " to play " + header.map() + " in the protocol of Unreal "
                    + provenance.wire().release().name() + ", network checksum "
                    + Integer.toUnsignedString(header.checksum()));
            loop.run(
                    driver,
                    now -> driver.tick(now, () -> server.tick(now)),
                    deadline,
                    () -> interrupt.isRequested() || server.isDone());
        }
    }
}
