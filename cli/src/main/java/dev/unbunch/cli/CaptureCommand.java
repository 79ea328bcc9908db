package dev.unbunch.cli;

import static java.util.Objects.requireNonNull;

import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.UdpSocket;
import dev.unbunch.live.CaptureFile;
import dev.unbunch.live.InterfaceTap;
import dev.unbunch.live.LiveCapture;
import dev.unbunch.live.Relay;
import dev.unbunch.live.Tap;
import dev.unbunch.live.WallClock;
import dev.unbunch.schema.Schema;
import dev.unbunch.session.Decoding;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import dev.unbunch.terminal.Heap;
import dev.unbunch.terminal.Interrupt;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "capture",
        description = {
            "Capture live traffic to pcapng, on an interface or as a relay.",
            "An interface needs libpcap, and root or CAP_NET_RAW. The relay needs neither: point the clients at it."
        },
        footer = {
            "  unbunch capture -i eth0 --port 7777 -o match.pcapng",
            "  unbunch capture --listen 7778 --to 127.0.0.1:7777 -o match.pcapng --pkt-loss 5"
        })
final class CaptureCommand implements Subcommand {
    @Option(
            names = {"-i", "--interface"},
            paramLabel = "NAME",
            description = "Capture on this interface.")
    private @Nullable String device;

    @Option(names = "--list", description = "List the interfaces.")
    private boolean list;

    @Option(
            names = "--port",
            paramLabel = "PORT",
            split = ",",
            description = "With -i: only this UDP port. By default, all UDP.")
    private List<Integer> ports = new ArrayList<>();

    @Option(names = "--host", paramLabel = "HOST", description = "With -i: only traffic to or from this host.")
    private @Nullable String host;

    @Option(
            names = {"-f", "--filter"},
            paramLabel = "BPF",
            description = "With -i: a filter as for tcpdump.")
    private @Nullable String filter;

    @Option(
            names = "--listen",
            paramLabel = "PORT",
            description = "Act as a relay (a UDP proxy) for the clients that connect to this port.")
    private @Nullable Integer listen;

    @Option(names = "--to", paramLabel = "HOST:PORT", description = "The server to relay them to.")
    private @Nullable String target;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "The file to write. Without it, decoded events are printed.")
    private @Nullable Path output;

    @Option(names = "--force", description = "Replace the file, or the numbered files of an earlier run.")
    private boolean force;

    @Option(
            names = {"-c", "--count"},
            paramLabel = "N",
            description = "Stop after this many packets.")
    private long count = Long.MAX_VALUE;

    @Option(
            names = "--ring-size",
            paramLabel = "SIZE",
            description = "Rotate files: start a new one at this size, such as 500K, 100M or 1G.")
    private @Nullable String ringSize;

    @Option(
            names = "--ring-seconds",
            paramLabel = "SECONDS",
            description = "Rotate files: start a new one after this long.")
    private @Nullable Double ringSeconds;

    @Option(names = "--ring-files", paramLabel = "N", description = "Keep only the newest N files.")
    private @Nullable Integer ringFiles;

    @Mixin
    private final ListenOptions listening = new ListenOptions();

    @Mixin
    private final EmulationOptions network = new EmulationOptions();

    @Mixin
    private final ProfileOptions profile = new ProfileOptions();

    @Mixin
    private final KeyOptions keys = new KeyOptions();

    /** An open source, and the line that says it is ready. */
    private record Opened(Tap tap, String ready) {}

    @Override
    public void run(Console console) throws IOException {
        if (list) {
            InterfaceTap.list().takeLines().forEach(console::println);
            return;
        }
        require(count > 0, "--count takes a number above 0");
        require(!String.valueOf(output).equals("-"), "-o takes a file; /dev/stdout writes to a pipe");
        CaptureFile.Ring ring = ring();
        long duration = listening.duration();
        Decoding decoding = new Decoding(profile.choice(), connection -> Schema.EMPTY, keys.read())
                .withMemoryBudget(Heap.decodingBudget());
        if (output != null) {
            CaptureFile.earlierFiles(output, ring).forEach(console.readFiles()::protectFrom);
        }
        Opened source = device != null ? openInterface(device) : openRelay();
        try (Tap tap = source.tap;
                Interrupt interrupt = new Interrupt(console);
                CaptureFile file =
                        output == null ? null : new CaptureFile(output, ring, force, tap.linkType(), tap.name())) {
            LiveCapture capture = new LiveCapture(tap, file, decoding, count, console);
            console.note(source.ready);
            capture.run(WallClock.now() + duration, interrupt::isRequested);
            console.note("Captured " + capture.totals() + (file == null ? "" : ", in " + file.describe()));
        } catch (IOException e) {
            throw failed(e);
        } catch (UncheckedIOException e) {
            throw failed(requireNonNull(e.getCause()));
        }
    }

    private RuntimeException failed(IOException cause) {
        return cause instanceof FileSystemException || output == null
                ? CommandException.failure("capture", cause)
                : CommandException.failure(output + ": " + cause.getMessage() + "; the capture stopped there");
    }

    private Opened openInterface(String name) {
        require(listen == null && target == null, "give -i, or --listen with --to, but not both");
        require(!listening.binds(), "--bind goes with --listen; with -i, --host picks an address");
        require(
                network.emulation().equals(NetEmulation.NONE),
                "only a relay can emulate a network; use --listen and --to");
        List<String> parts = new ArrayList<>();
        if (!ports.isEmpty()) {
            parts.add(ports.stream()
                    .map(port -> "udp port " + ListenOptions.checkPort(port, 1))
                    .collect(Collectors.joining(" or ")));
        } else if (filter == null) {
            parts.add("udp");
        }
        if (host != null) {
            parts.add("host " + host);
        }
        if (filter != null) {
            parts.add(filter);
        }
        String expression =
                parts.size() == 1 ? parts.get(0) : parts.stream().collect(Collectors.joining(") and (", "(", ")"));
        return new Opened(InterfaceTap.open(name, expression), "Listening on " + name + " for " + expression);
    }

    private Opened openRelay() throws IOException {
        if (listen == null || target == null) {
            throw CommandException.usage(
                    "give an interface with -i (--list shows them), or relay with --listen PORT --to HOST:PORT");
        }
        require(
                ports.isEmpty() && host == null && filter == null,
                "--port, --host and --filter go with -i; a relay captures all that it passes on");
        InetSocketAddress server = ListenOptions.server(target);
        require(
                !(server.getAddress().isLoopbackAddress() && server.getPort() == listen),
                "the relay would send to itself; listen on another port than the server's");
        NetEmulation emulation = network.emulation();
        UdpSocket socket = listening.listen(listen);
        return new Opened(
                new Relay(socket, server, emulation, network.seed()),
                "Listening on " + socket.local() + " and relaying to " + UdpSocket.endpoint(server));
    }

    private CaptureFile.Ring ring() {
        boolean rotates = ringSize != null || ringSeconds != null;
        require(!rotates || output != null, "rotating files need a name; add -o FILE");
        require(
                ringFiles == null || (rotates && ringFiles > 0),
                "--ring-files takes a number above 0, and needs --ring-size or --ring-seconds");
        return new CaptureFile.Ring(
                ringSize == null ? 0 : bytes(ringSize),
                ringSeconds == null ? 0 : ListenOptions.nanos("--ring-seconds", ringSeconds),
                ringFiles == null ? 0 : ringFiles);
    }

    /** The unit is required, since tcpdump's bare number means megabytes and dumpcap's kilobytes. */
    private static long bytes(String size) {
        Matcher parts = Pattern.compile("([1-9]\\d{0,8}) ?([KMG])B?").matcher(size.toUpperCase(Locale.ROOT));
        require(parts.matches(), "--ring-size takes a size with its unit, such as 500K, 100M or 1G");
        return Long.parseLong(parts.group(1)) * (long) Math.pow(1000, "KMG".indexOf(parts.group(2)) + 1);
    }

    private static void require(boolean holds, String message) {
        if (!holds) {
            throw CommandException.usage(message);
        }
    }
}
