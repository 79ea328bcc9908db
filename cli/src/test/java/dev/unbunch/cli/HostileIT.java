package dev.unbunch.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.actor.ExportSection;
import dev.unbunch.actor.ObjectRef;
import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.capture.Frame;
import dev.unbunch.capture.PcapWriter;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.VirtualNetwork;
import dev.unbunch.ip.FrameEncoder;
import dev.unbunch.ip.LinkType;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.packet.PacketHeader;
import dev.unbunch.packet.PacketInfo;
import dev.unbunch.packet.PacketSequence;
import dev.unbunch.profile.Profile;
import dev.unbunch.replay.ReplayReader;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Input made to exhaust memory or time. Each ends under a 256 MiB heap, and says what it dropped. */
@Timeout(120)
class HostileIT {
    private static final Profile PROFILE = Captures.PROFILE;
    private static final long START = 1_750_000_000_000_000_000L;
    private static final Bits FILLING = Bits.of(new byte[900]);

    @TempDir
    Path folder;

    private final FrameEncoder encoder = new FrameEncoder();
    private OutputStream out;
    private PcapWriter capture;
    private long time = START;

    @BeforeEach
    void startCapture() throws IOException {
        out = new BufferedOutputStream(Files.newOutputStream(folder.resolve("input")), 1 << 16);
        capture = new PcapWriter(out, ByteOrder.LITTLE_ENDIAN, LinkType.RAW);
    }

    private static Endpoint client(int number) {
        return Endpoint.ipv4(0x0A000001 + number, 50_000);
    }

    private void write(Endpoint from, Endpoint to, Bits payload) throws IOException {
        time += 10_000;
        capture.write(encoder.encode(new Datagram(0, time, from, to, payload)));
    }

    /** Each client logs in properly. Then the server sends each of them these bunches, one to a packet. */
    private void converse(int clients, int packets, IntFunction<Bunch> bunches) throws IOException {
        SimulatedMatch match = new SimulatedMatch(PROFILE, Scenario.ARENA, NetEmulation.NONE, 1);
        match.network.runUntil(match.add("Amber")::isPlaying);
        Packet.Data last = null;
        for (Datagram datagram : match.network.tapped) {
            boolean down = datagram.source().equals(VirtualNetwork.SERVER);
            last = down && PacketCodec.read(datagram, Direction.SERVER_TO_CLIENT, PROFILE) instanceof Packet.Data data
                    ? data
                    : last;
            for (int i = 0; i < clients; i++) {
                write(
                        down ? VirtualNetwork.SERVER : client(i),
                        down ? client(i) : VirtualNetwork.SERVER,
                        datagram.payload());
            }
        }
        for (int number = 0; number < packets; number++) {
            PacketHeader header = new PacketHeader(
                    PacketSequence.wrap(last.header().sequence() + 1L + number),
                    last.header().ack(),
                    last.header().history(),
                    PacketInfo.NONE);
            Bits payload = PacketCodec.write(
                    new Packet.Data(last.prefix(), header, List.of(), List.of(bunches.apply(number))),
                    Direction.SERVER_TO_CLIENT,
                    PROFILE);
            for (int i = 0; i < clients; i++) {
                write(VirtualNetwork.SERVER, client(i), payload);
            }
        }
    }

    private Run run(String... command) throws IOException, InterruptedException {
        out.close();
        ProcessBuilder builder = new ProcessBuilder(
                Stream.of(Stream.of(Run.ROOT.resolve("unbunch").toString()), Stream.of(command), Stream.of("input"))
                        .flatMap(words -> words)
                        .toList());
        builder.environment().put("UNBUNCH_OPTS", "-Xmx256m");
        Process process = builder.directory(folder.toFile())
                .redirectError(folder.resolve("err").toFile())
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Run(process.waitFor(), output, Files.readString(folder.resolve("err")));
    }

    private void assertWarns(String warning) throws IOException, InterruptedException {
        String err = run("summary").succeeded().err();
        assertTrue(err.contains(warning), err);
    }

    @Test
    void aMillionFlowsOfNoise() throws Exception {
        Random random = new Random(1);
        byte[] noise = new byte[40];
        for (int i = 0; i < 1_000_000; i++) {
            random.nextBytes(noise);
            write(client(i), VirtualNetwork.SERVER, Bits.of(noise));
        }
        assertWarns("no Unreal traffic was found; the capture holds 1,000,000 other UDP datagrams");
    }

    @Test
    void aMillionInitials() throws Exception {
        Bits initial = new SimulatedMatch(PROFILE, Scenario.ARENA, NetEmulation.NONE, 1)
                .play(1, 1)
                .get(0)
                .payload();
        for (int i = 0; i < 1_000_000; i++) {
            write(client(i), VirtualNetwork.SERVER, initial);
        }
        assertWarns("of 1,000,000 connections, the first 32,768 are listed");
    }

    @Test
    void partialBunchesThatNeverEnd() throws Exception {
        converse(
                20,
                15_000,
                number -> Bunch.of(
                        100 + number / 60,
                        ChannelType.ACTOR,
                        Bunch.PARTIAL | (number % 60 == 0 ? Bunch.PARTIAL_INITIAL : 0),
                        FILLING));
        assertWarns("ended early to stay within memory");
    }

    @Test
    void reliableGapsThatNeverFill() throws Exception {
        converse(
                20,
                15_000,
                number -> Bunch.of(100 + number / 100, ChannelType.ACTOR, Bunch.RELIABLE, FILLING)
                        .withSequence(2 * (number % 100)));
        assertWarns("that the capture lacks");
    }

    @Test
    void theHighestChannelOnEveryConnection() throws Exception {
        converse(2000, 1, number -> Bunch.of(32_766, ChannelType.ACTOR, Bunch.RELIABLE, Bits.EMPTY));
        assertWarns("ended early to stay within memory");
    }

    @Test
    void pathsWithoutEnd() throws Exception {
        converse(
                1,
                300_000,
                number -> exporting(ObjectRef.named(1001 + 2L * number, ObjectRef.NULL, "x".repeat(880) + number)));
        assertWarns("ended early to stay within memory");
    }

    private static Bunch exporting(ObjectRef... exports) {
        return Bunch.of(
                3,
                ChannelType.ACTOR,
                Bunch.HAS_EXPORTS,
                ExportSection.write(List.of(exports), 7600).get(0));
    }

    @Test
    void outersInACycle() throws Exception {
        converse(
                1,
                1,
                number -> exporting(
                        ObjectRef.named(1001, ObjectRef.of(1003), "Egg"),
                        ObjectRef.named(1003, ObjectRef.of(1001), "Hen")));
        assertEquals(
                "path\n" + "Hen.Egg.".repeat(8) + "Hen\n",
                run("query", "--format", "csv", "-e", "SELECT path FROM objects WHERE guid = 1003")
                        .succeeded()
                        .out());
    }

    @Test
    void aCountOfTwoBillion() throws Exception {
        converse(
                1,
                1,
                number -> Bunch.of(
                        3,
                        ChannelType.ACTOR,
                        Bunch.HAS_EXPORTS,
                        new BitWriter().bit(false).int32(Integer.MAX_VALUE).toBits()));
        out.write(new BitWriter()
                .int32(1)
                .int32(1)
                .int32(Integer.MIN_VALUE)
                .int32(Integer.MIN_VALUE)
                .toBits()
                .toBytes());
        String err = run("summary").succeeded().err();
        assertTrue(err.contains("export count is 2147483647") && err.contains("claims 2147483648 bytes"), err);
    }

    @Test
    void ipFragmentsThatNeverEnd() throws Exception {
        for (int i = 0; i < 200_000; i++) {
            Frame frame =
                    encoder.encode(new Datagram(0, START + i, client(i), VirtualNetwork.SERVER, Bits.of(new byte[8])));
            // More fragments follow, and every other one stands near the end of 64 KiB.
            ByteBuffer.wrap(frame.data()).putShort(frame.offset() + 6, (short) (i % 2 == 0 ? 0x2000 : 0x3F00));
            capture.write(frame);
        }
        assertWarns("IP fragments are missing from 100,000 datagrams");
    }

    @Test
    void timeRunningBackwards() throws Exception {
        List<Datagram> match = new SimulatedMatch(PROFILE, Scenario.ARENA, NetEmulation.NONE, 1).play(2, 100);
        for (Datagram datagram : match) {
            time -= 3_600_000_000_000L;
            write(datagram.source(), datagram.destination(), datagram.payload());
        }
        assertEquals(
                match.size(),
                run("summary", "--json").json().at("/totals/captured_packets").asInt());
        assertTrue(run("export", "-o", "tables").succeeded().out().contains("2 connections"));
        run("report", "-o", "page.html").succeeded();
    }

    @Test
    void aDecompressionBomb() throws Exception {
        out.close();
        Path sample = Run.fixture("recording-v1.replay");
        byte[] recording = Files.readAllBytes(sample);
        int firstChunk;
        try (ReplayReader reader = new ReplayReader(Files.newInputStream(sample), "sample")) {
            firstChunk = (int) reader.next().offset();
        }
        // After the name come the live flag and the timestamp, and then the flag for compression.
        recording[new String(recording, StandardCharsets.ISO_8859_1).lastIndexOf(" \0\0\0", 600) + 16] = 1;
        BitWriter bomb = new BitWriter().bits(Bits.ofBytes(recording, 0, firstChunk));
        for (int i = 0; i < 10_000; i++) {
            bomb.int32(1)
                    .int32(16 + 12)
                    .int32(0)
                    .int32(0)
                    .int32(12)
                    .int32(0)
                    .int32(i % 2 == 0 ? Integer.MAX_VALUE : 30 << 20)
                    .int32(4)
                    .int32(0x028C);
        }
        Files.write(folder.resolve("input"), bomb.toBits().toBytes());
        assertWarns("claims to expand to 2147483647 bytes");
    }
}
