package dev.unbunch.cli;

import dev.unbunch.driver.NetConnection;
import dev.unbunch.files.OutputFile;
import dev.unbunch.files.Replacement;
import dev.unbunch.ip.LinkType;
import dev.unbunch.live.CaptureFile;
import dev.unbunch.live.WallClock;
import dev.unbunch.loadtest.Logins;
import dev.unbunch.loadtest.Rerun;
import dev.unbunch.loadtest.RerunReport;
import dev.unbunch.loadtest.Scripts;
import dev.unbunch.record.JoinRecorder;
import dev.unbunch.rerun.ClientScript;
import dev.unbunch.rerun.Pace;
import dev.unbunch.session.Decoding;
import dev.unbunch.source.Inputs;
import dev.unbunch.summary.SummaryJson;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.Interrupt;
import dev.unbunch.terminal.Times;
import dev.unbunch.text.Units;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "rerun",
        description = {
            "Send what a capture's clients sent, again, to a live server.",
            "Each client logs in afresh and sends what the recorded one sent, on the recorded clock. With --clients it is a load test."
        },
        footer = {
            "  unbunch rerun match.pcap --to 127.0.0.1:7777 -o again.pcapng",
            "  unbunch rerun match.pcap --to 127.0.0.1:7777 --clients 500 --ramp 10 --loop --duration 60"
        })
final class RerunCommand implements Subcommand {
    private static final int MAX_CLIENTS = 50_000;

    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "Captures, which are merged by time, or a recording that has the client's side.")
    private List<Path> paths = List.of();

    @Option(
            names = "--to",
            paramLabel = "HOST:PORT",
            required = true,
            description = "The server. The recorded address is never used.")
    private String target = "";

    @Option(
            names = "--connection",
            paramLabel = "N",
            description = "Only this recorded connection, as summary numbers them.")
    private @Nullable Integer connection;

    @Option(
            names = "--clients",
            paramLabel = "N",
            description = "This many clients in all, cycling through the recorded ones.")
    private @Nullable Integer clients;

    @Option(
            names = "--ramp",
            paramLabel = "SECONDS",
            description = "Spread the clients' starts over this long. By default they keep their recorded offsets.")
    private @Nullable String ramp;

    @Option(
            names = "--speed",
            paramLabel = "X|max",
            description = "A multiple of the recorded clock. The default is 1.")
    private String speed = "1";

    @Option(
            names = "--loop",
            paramLabel = "N",
            arity = "0..1",
            parameterConsumer = OptionalCount.class,
            description = "Play N times on the same connection; without N, until stopped.")
    private long rounds = 1;

    @Option(names = "--duration", paramLabel = "SECONDS", description = "Stop after this long.")
    private @Nullable Double duration;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "How long the server may be silent. The default is 10.")
    private double timeout = 10;

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "The player's name. Further clients get -2, -3 and so on.")
    private @Nullable String name;

    @Option(
            names = "--id",
            paramLabel = "ID",
            description = "The player's id, such as STEAM:76561198000000001. Further clients count on from it.")
    private @Nullable String id;

    @Option(names = "--url-option", paramLabel = "KEY=VALUE", description = "Set an option of the login URL.")
    private Map<String, String> urlOptions = new LinkedHashMap<>();

    @Option(
            names = "--credentials",
            paramLabel = "FILE",
            description = "CSV with a row for each client, under a heading of name, id and URL options.")
    private @Nullable Path credentials;

    @Option(names = "--adopt-checksum", description = "Offer the server's own network checksum, to try another build.")
    private boolean adoptChecksum;

    @Option(names = "--i-own-this-server", description = "Needed to send more than one client to another machine.")
    private boolean owner;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Save the new session as pcapng.")
    private @Nullable Path output;

    @Option(names = "--force", description = "Replace that file.")
    private boolean force;

    @Option(names = "--strict", description = "Exit with 1 if a client is refused, or drops after it has joined.")
    private boolean strict;

    @Option(names = "--json", description = "Print the report as one JSON document.")
    private boolean json;

    @Mixin
    private final EmulationOptions network = new EmulationOptions();

    @Mixin
    private final DecodingOptions reading = new DecodingOptions();

    @Mixin
    private final CipherOptions cipher = new CipherOptions();

    private boolean failed;

    /** Takes the next word only if it is a number, so that a file may follow the flag. */
    static final class OptionalCount implements CommandLine.IParameterConsumer {
        @Override
        public void consumeParameters(
                @SuppressWarnings("JdkObsolete") Stack<String> words,
                CommandLine.Model.ArgSpec flag,
                CommandLine.Model.CommandSpec command) {
            flag.setValue(
                    !words.isEmpty() && words.peek().matches("[1-9]\\d{0,8}")
                            ? Long.parseLong(words.pop())
                            : Long.MAX_VALUE);
        }
    }

    @Override
    public void run(Console console) throws IOException {
        InetSocketAddress server = ListenOptions.server(target);
        Pace pace = new Pace(Times.speed(speed), rounds, ListenOptions.nanos("--timeout", timeout));
        long length = ListenOptions.duration(duration);
        if (clients != null) {
            checkClients(clients, server);
        }
        if (output != null) {
            OutputFile.check(output, force);
        }
        List<Map<String, String>> rows = credentials == null ? List.of() : Logins.readCredentials(credentials);
        Decoding decoding = reading.decoding(console);
        List<ClientScript> scripts = Scripts.read(
                Inputs.of(paths, false, console).packets(),
                decoding,
                cipher.framing(decoding.keys()),
                connection,
                console);
        int count = clients != null ? clients : scripts.size();
        checkClients(count, server);
        if (credentials != null && rows.size() < count) {
            throw CommandException.failure(credentials + ": it has " + Units.count(rows.size(), "row") + " for "
                    + Units.count(count, "client") + "; add rows, or lower --clients");
        }
        Map<String, String> options = new LinkedHashMap<>(urlOptions);
        if (name != null) {
            options.put("Name", name);
        }
        Rerun rerun = new Rerun(
                scripts,
                server,
                count,
                ramp == null ? null : (long) (Times.seconds("--ramp", ramp) * 1e9),
                new Logins(options, id, rows),
                pace,
                adoptChecksum,
                network.emulation(),
                network.seed());
        RerunReport report;
        try (Interrupt interrupt = new Interrupt(console);
                Replacement saved = output == null ? null : new Replacement(output);
                CaptureFile file = saved == null
                        ? null
                        : new CaptureFile(saved.path(), CaptureFile.Ring.NONE, true, LinkType.RAW, "rerun")) {
            long deadline = WallClock.now() + length;
            report = rerun.run(file, () -> interrupt.isRequested() || WallClock.now() > deadline, console);
            if (saved != null && report.joined() > 0) {
                saved.commit();
            } else if (saved != null && saved.keepsOld()) {
                console.warn(output + " is left as it was, since no client joined");
            }
            if (json) {
                SummaryJson.write(report, console.out());
            } else {
                report.print(console);
            }
            console.flush();
        }
        conclude(report, scripts.get(0), console);
        if (Double.isInfinite(pace.speed()) && report.calls().movesRewritten() > 0) {
            console.warn(
                    "with no clock, the moves' times run ahead of the server's, which may refuse them; give --speed a number");
        }
        failed = strict && report.dropped() + report.refused() > 0;
    }

    @Override
    public int status() {
        return failed ? FOUND : 0;
    }

    private void checkClients(int count, InetSocketAddress server) {
        if (count < 1 || count > MAX_CLIENTS) {
            throw CommandException.usage("--clients takes a number from 1 to " + MAX_CLIENTS);
        } else if (count > 1 && !server.getAddress().isLoopbackAddress() && !owner) {
            throw CommandException.usage(count + " clients toward " + target
                    + " is a load test; add --i-own-this-server if it is yours, or send one with --clients 1");
        }
    }

    private void conclude(RerunReport report, ClientScript script, Console console) {
        String reason = report.refusedReasons().keySet().stream().findFirst().orElse("the rerun was stopped first");
        if (report.joined() == 0) {
            String advice = reason.startsWith("Upgrade")
                    ? ", and the recorded one is " + Integer.toUnsignedString(script.checksum())
                            + ", so it is another build; --adopt-checksum joins it anyway"
                    : reason.equals(NetConnection.WRONG_KEY)
                            ? "; the key is wrong, or the server has another --cipher"
                            : reason.contains("handshake")
                                    ? "; check that the server runs there, and is of the recorded engine version"
                                    : reason.contains("ConnectionTimeout") ? "; " + JoinRecorder.SILENT_SERVER : "";
            throw CommandException.failure("no client could join " + target + ": " + reason + advice);
        } else if (report.latenessMs() != null && report.latenessMs().p99() > 50) {
            console.warn(
                    "the generator itself ran late, so the load was lower than recorded; use fewer clients for each machine");
        }
    }
}
