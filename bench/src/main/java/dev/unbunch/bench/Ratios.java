package dev.unbunch.bench;

import dev.unbunch.arena.ArenaGame;
import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.capture.CaptureReader;
import dev.unbunch.capture.Frame;
import dev.unbunch.capture.PcapWriter;
import dev.unbunch.cli.Main;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.files.ScratchFolder;
import dev.unbunch.ip.FrameDecoder;
import dev.unbunch.ip.FrameEncoder;
import dev.unbunch.ip.LinkType;
import dev.unbunch.net.Datagram;
import dev.unbunch.profile.Profile;
import dev.unbunch.terminal.Console;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the inputs, runs unbunch and each peer in turn, and prints a table of ratios. */
public final class Ratios {
    private static final int TEN_MILLION = 10_000_000;
    private static final int CROWD = 2000;
    private static final int WAVE = 500;
    private static final int WARM_ROUNDS = 20;

    /** Parses a replay that many times, and prints the seconds that each took. Node finds the package by NODE_PATH. */
    private static final String PEER_SCRIPT = """
            const parse = require('fortnite-replay-parser'), fs = require('fs');
            (async () => {
              for (let i = 0; i < process.argv[2]; i++) {
                const start = performance.now();
                await parse(fs.readFileSync(process.argv[1]), {parseLevel: 10});
                console.log((performance.now() - start) / 1000);
              }
            })();
            """;

    private final Path folder;

    private Ratios(Path folder) {
        this.folder = folder;
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        if (args.length < 1 || args.length > 3) {
            System.err.println(
                    "usage: bench/run CAPTURE [REPLAY [DENSE_CAPTURE]], where each capture holds one connection");
            System.exit(2);
        }
        try (ScratchFolder scratch = ScratchFolder.temporary()) {
            Ratios ratios = new Ratios(scratch.path());
            System.out.println(
                    "| Work | Beside | unbunch | Peer | Ratio | Target | Met |\n|---|---|---|---|---|---|---|");
            ratios.smallCapture(Path.of(args[0]));
            ratios.crowds(Path.of(args[0]), args.length > 2 ? Path.of(args[2]) : null);
            ratios.tenMillion(Path.of(args[0]));
            ratios.longerSessions();
            ratios.replay(args.length > 1 ? Path.of(args[1]) : null);
            ratios.live(Path.of(args[0]));
        }
    }

    private void smallCapture(Path small) throws IOException, InterruptedException {
        ProcessBuilder summary = Programs.unbunch("summary", small);
        ProcessBuilder query = Programs.unbunch("query", small, "-e", "SELECT count(*) FROM packets");
        // The first runs fill the launcher's cache.
        Programs.seconds(summary);
        Programs.seconds(query);
        seconds(
                "`summary`, the small capture",
                "a bare JVM",
                Target.atMost(12),
                () -> Programs.inTurn(11, summary, Programs.of(Programs.JAVA, "-version")));
        seconds(
                "`query`, the small capture",
                "its `summary`",
                Target.atMost(2.5),
                () -> Programs.inTurn(11, query, summary));
    }

    private void crowds(Path small, @Nullable Path dense) throws IOException, InterruptedException {
        Path crowd = crowd(small, CROWD, 1, "crowd.pcap");
        summaryOfCrowd("the small capture", crowd, 0.5);
        if (dense == null) {
            notRun("`summary`, a dense capture × 2,000", "none was given");
        } else {
            summaryOfCrowd("the dense capture", crowd(dense, CROWD, 1, "dense.pcap"), 1.2);
        }
        ProcessBuilder export = Programs.unbunchInHeap(512, "export", crowd, "-o", folder.resolve("tables"), "--force");
        ProcessBuilder tshark =
                Programs.of("tshark", "-r", crowd, "-Tfields", "-eframe.time_epoch", "-eip.src", "-eudp.length");
        seconds(
                "`export`, the small capture × 2,000, in 512 MiB",
                "`tshark -T fields`",
                Target.atMost(0.25),
                () -> Programs.inTurn(3, export, tshark));
    }

    private static void summaryOfCrowd(String of, Path crowd, double target) {
        seconds(
                "`summary`, " + of + " × 2,000",
                "`tcpdump -nr`",
                Target.atMost(target),
                () -> Programs.inTurn(5, Programs.unbunch("summary", crowd), Programs.of("tcpdump", "-nr", crowd)));
    }

    private void tenMillion(Path small) throws IOException, InterruptedException {
        int clients = TEN_MILLION / datagrams(small).size();
        Path waves = crowd(small, WAVE, Math.max(1, clients / WAVE), "ten-million.pcap");
        ProcessBuilder summary = Programs.unbunchInHeap(256, "summary", waves, "--threads", 2);
        seconds(
                "`summary`, 10M packets, 500 clients at a time, in 256 MiB",
                "`tcpdump --count`",
                Target.atMost(8),
                () -> Programs.inTurn(1, summary, Programs.of("tcpdump", "--count", "-r", waves)));
        seconds(
                "The same on one thread",
                "two threads",
                Target.atLeast(1.5),
                () -> Programs.inTurn(1, Programs.unbunchInHeap(256, "summary", waves, "--threads", 1), summary));
        Path atOnce = crowd(small, clients, 1, "ten-million.pcap");
        String work = "The same with all clients at once";
        try {
            System.out.printf(
                    Locale.ROOT,
                    "| %s | | %.3g s | | | finishes | yes |%n",
                    work,
                    Programs.seconds(Programs.unbunchInHeap(256, "summary", atOnce)));
        } catch (IOException e) {
            System.out.println("| " + work + " | | " + e.getMessage() + " | | | finishes | no |");
        }
        Files.delete(atOnce);
    }

    /** A real capture cannot be made longer, so these are practice matches. */
    private void longerSessions() throws IOException, InterruptedException {
        List<ProcessBuilder> summaries = new ArrayList<>();
        for (int seconds : new int[] {30, 300}) {
            Path match = folder.resolve("match.pcap");
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(match))) {
                PcapWriter writer = new PcapWriter(out, ByteOrder.LITTLE_ENDIAN, LinkType.RAW);
                FrameEncoder encoder = new FrameEncoder();
                for (Datagram datagram : new SimulatedMatch(Profile.engine("5.5"), Scenario.ARENA, NetEmulation.NONE, 1)
                        .play(1, seconds * ArenaGame.TICK_RATE)) {
                    writer.write(encoder.encode(datagram));
                }
            }
            summaries.add(Programs.unbunchInHeap(256, "summary", crowd(match, 100, 1, seconds + ".pcap")));
        }
        seconds(
                "Ten times the packets",
                "30 s of 100 players",
                Target.atMost(11),
                () -> Programs.inTurn(3, summaries.get(1), summaries.get(0)));
    }

    private void replay(@Nullable Path replay) {
        if (replay == null) {
            notRun("`summary`, a replay", "none was given");
            return;
        }
        String peer = "`fortnite-replay-parser`";
        seconds(
                "`summary`, the replay",
                peer,
                Target.atMost(1),
                () -> Programs.inTurn(
                        7, Programs.unbunch("summary", replay), Programs.of("node", "-e", PEER_SCRIPT, replay, 1)));
        seconds("The same, once warm", peer, Target.atMost(0.2), () -> {
            File times = folder.resolve("times").toFile();
            Programs.seconds(Programs.of("node", "-e", PEER_SCRIPT, replay, 2 * WARM_ROUNDS)
                    .redirectOutput(times));
            double[] own = new double[2 * WARM_ROUNDS];
            for (int i = 0; i < own.length; i++) {
                long start = System.nanoTime();
                if (Main.run(Console.silent(), "summary", replay.toString()) != 0) {
                    throw new IOException(replay + " cannot be read");
                }
                own[i] = (System.nanoTime() - start) / 1e9;
            }
            return new Measure(
                    Programs.median(Arrays.copyOfRange(own, WARM_ROUNDS, own.length)),
                    Programs.median(Files.readAllLines(times.toPath()).stream()
                            .skip(WARM_ROUNDS)
                            .mapToDouble(Double::parseDouble)
                            .toArray()));
        });
    }

    private void live(Path small) throws InterruptedException {
        try (LoopbackLoad load = new LoopbackLoad(datagrams(small))) {
            Path out = Files.createDirectory(folder.resolve("live"));
            Path file = out.resolve("live.pcapng");
            LoopbackLoad.Outcome peer = load.capturedBy(
                    Programs.of(
                            "tcpdump",
                            "-i",
                            "lo",
                            "-Z",
                            System.getProperty("user.name"),
                            "-w",
                            file,
                            "udp",
                            "port",
                            load.port()),
                    out);
            LoopbackLoad.Outcome plain =
                    load.capturedBy(Programs.unbunch("capture", "-i", "lo", "--port", load.port(), "-o", file), out);
            // A ring needs every connection's state, so it decodes as it writes.
            LoopbackLoad.Outcome decoding = load.capturedBy(
                    Programs.unbunch("capture", "-i", "lo", "--port", load.port(), "-o", file, "--ring-size", "10G"),
                    out);
            drops("`capture`, 1M packets", plain, peer);
            drops("The same, decoding live", decoding, peer);
        } catch (IOException e) {
            notRun("`capture`", e.getMessage());
        }
    }

    private static void drops(String work, LoopbackLoad.Outcome ours, LoopbackLoad.Outcome peer) {
        System.out.printf(
                Locale.ROOT,
                "| %s | `tcpdump -w` | %s | %s | | no drops | %s |%n",
                work,
                ours,
                peer,
                ours.missed() > 0 || ours.fellBehind() ? "no" : ours.isAtFullRate() ? "yes" : "at a lower rate");
    }

    private static void seconds(String work, String peer, Target target, Callable<Measure> run) {
        try {
            Measure measure = run.call();
            double ratio = measure.ours() / measure.peer();
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %s | %.3g s | %.3g s | %.2f | %s | %s |%n",
                    work,
                    peer,
                    measure.ours(),
                    measure.peer(),
                    ratio,
                    target,
                    target.isMetBy(ratio) ? "yes" : "no");
        } catch (Exception e) {
            notRun(work, String.valueOf(e.getMessage()).replaceAll("(?s)-e const.*\\);", ""));
        }
    }

    private static void notRun(String work, @Nullable String why) {
        System.out.println("| " + work + " | not run: " + why + " | | | | | |");
    }

    private Path crowd(Path capture, int clients, int waves, String name) throws IOException, InterruptedException {
        Path cli = Programs.ROOT.resolve("cli/target");
        Programs.seconds(Programs.of(
                Programs.JAVA,
                "-cp",
                cli.resolve("test-classes") + File.pathSeparator + cli.resolve("unbunch.jar"),
                "dev.unbunch.cli.Crowd",
                capture,
                clients,
                folder.resolve(name),
                waves));
        return folder.resolve(name);
    }

    private static List<Datagram> datagrams(Path capture) throws IOException {
        List<Datagram> all = new ArrayList<>();
        try (CaptureReader reader = CaptureReader.open(capture)) {
            FrameDecoder decoder = new FrameDecoder();
            for (Frame frame = reader.next(); frame != null; frame = reader.next()) {
                Stream.ofNullable(decoder.decode(frame)).map(Datagram::copy).forEach(all::add);
            }
        }
        return all;
    }
}
