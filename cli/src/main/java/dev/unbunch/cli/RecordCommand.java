package dev.unbunch.cli;

import dev.unbunch.control.UniqueId;
import dev.unbunch.driver.ClientLogin;
import dev.unbunch.driver.DriverSettings;
import dev.unbunch.driver.UdpSocket;
import dev.unbunch.files.OutputFile;
import dev.unbunch.files.ScratchFolder;
import dev.unbunch.profile.Profile;
import dev.unbunch.record.CaptureRecorder;
import dev.unbunch.record.JoinRecorder;
import dev.unbunch.record.RecordingStyle;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Decoding;
import dev.unbunch.source.Inputs;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.Interrupt;
import dev.unbunch.text.Units;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "record",
        description = {
            "Make a .replay recording from a capture, or by joining a server.",
            "The file is in the engine's container, but has never been tried in the engine."
        },
        footer = {
            "  unbunch record match.pcap -o match.replay --connection 1",
            "  unbunch record --from 127.0.0.1:7777 -o match.replay --duration 60"
        })
final class RecordCommand implements Subcommand {
    @Parameters(
            paramLabel = "FILE",
            arity = "0..*",
            description = "Captures, which are merged by time; or - for standard input.")
    private List<Path> paths = List.of();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            required = true,
            description = "The recording. Several connections get a file each, numbered NAME-1.replay and so on.")
    private Path output = Path.of("");

    @Option(names = "--connection", paramLabel = "N", description = "Only this connection, as summary numbers them.")
    private @Nullable Integer connection;

    @Option(
            names = "--from",
            paramLabel = "HOST:PORT",
            description = "Join this server as a client, and record what it sends.")
    private @Nullable String server;

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "With --from: the player's name. The default is Recorder.")
    private String name = "Recorder";

    @Option(
            names = "--url-option",
            paramLabel = "KEY=VALUE",
            description = "With --from: an option of the login URL, such as SpectatorOnly=1.")
    private List<String> urlOptions = new ArrayList<>();

    @Option(
            names = "--duration",
            paramLabel = "SECONDS",
            description = "With --from: stop after this long. By default, Ctrl-C stops.")
    private @Nullable Double duration;

    @Option(
            names = "--checkpoint-interval",
            paramLabel = "SECONDS",
            description = "The time between checkpoints. The default is 30.")
    private double checkpointInterval = 30;

    @Option(
            names = "--no-client-side",
            description = "Leave out the login and what the client sent. The recording then cannot be rerun.")
    private boolean noClientSide;

    @Option(
            names = "--wire-form",
            description = "Keep payloads as they were sent, even if the schema could name them all.")
    private boolean wireForm;

    @Option(names = "--force", description = "Replace files that exist.")
    private boolean force;

    @Mixin
    private final DecodingOptions reading = new DecodingOptions();

    @Mixin
    private final CipherOptions cipher = new CipherOptions();

    @Override
    public void run(Console console) {
        if (paths.isEmpty() == (server == null)) {
            throw CommandException.usage("give a capture, or a server with --from HOST:PORT, but not both");
        }
        RecordingStyle style = new RecordingStyle(
                !noClientSide, ListenOptions.nanos("--checkpoint-interval", checkpointInterval), wireForm);
        try {
            if (server == null) {
                recordCapture(style, console);
            } else {
                recordServer(ListenOptions.server(server), style, console);
            }
        } catch (IOException e) {
            throw CommandException.failure(output, e);
        }
        if (style.clientSide()) {
            console.println(
                    "A recording holds the login, with any id and ticket in it; --no-client-side leaves that out.");
        }
    }

    private void recordCapture(RecordingStyle style, Console console) throws IOException {
        if (duration != null || !urlOptions.isEmpty()) {
            throw CommandException.usage("--duration and --url-option go with --from");
        }
        try (ScratchFolder scratch = ScratchFolder.temporary()) {
            CaptureRecorder recorder = new CaptureRecorder(
                    Inputs.of(paths, false, console).packets().repeatable(scratch, console),
                    reading.decoding(console),
                    console);
            List<Connection> chosen = recorder.choose(connection);
            Map<Integer, Path> targets = new LinkedHashMap<>();
            chosen.forEach(one -> targets.put(one.id(), chosen.size() == 1 ? output : numbered(one.id())));
            for (Path target : targets.values()) {
                console.readFiles().protectFrom(target);
                OutputFile.check(target, force);
            }
            long refused = recorder.write(targets, style);
            for (Connection one : chosen) {
                console.println("Recorded connection " + one.id()
                        + (one.login().player() == null
                                ? ""
                                : " (" + one.login().player() + ")")
                        + " in " + targets.get(one.id()) + ": "
                        + Units.duration((one.endTime() - one.startTime()) / 1e9) + ", "
                        + Units.count(one.total(Counter.ACTOR_OPENS), "actor")
                        + (recorder.isNamed(one, style)
                                ? ", with property names (named form)"
                                : ", payloads as sent (wire form)"));
            }
            recorder.warnings().forEach(console::warn);
            if (refused > 0) {
                console.warn("left out " + Units.count(refused, "unreliable bunch")
                        + " that the capture holds and the client did not get");
            }
        }
    }

    private Path numbered(int id) {
        return output.resolveSibling(
                String.valueOf(output.getFileName()).replaceFirst("(\\.[^.]*)?$", "-" + id + "$1"));
    }

    private void recordServer(InetSocketAddress address, RecordingStyle style, Console console) throws IOException {
        OutputFile.check(output, force);
        long length = ListenOptions.duration(duration);
        Profile spoken = reading.profile().spoken();
        Decoding decoding = reading.decoding(console);
        String url =
                Stream.concat(Stream.of("Name=" + name), urlOptions.stream()).collect(Collectors.joining("?", "?", ""));
        try (UdpSocket socket = UdpSocket.toward(address);
                Interrupt interrupt = new Interrupt(console)) {
            new JoinRecorder(
                            socket,
                            UdpSocket.endpoint(address),
                            DriverSettings.stock(spoken, 0).with(cipher.encryption(decoding.keys(), spoken)),
                            decoding,
                            ClientLogin.player(url, UniqueId.offline(name)),
                            output,
                            style,
                            console)
                    .run(length, interrupt::isRequested);
        }
    }
}
