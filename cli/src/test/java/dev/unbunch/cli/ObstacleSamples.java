package dev.unbunch.cli;

import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.capture.Frame;
import dev.unbunch.capture.PcapWriter;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.ip.LinkType;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
import dev.unbunch.packet.PacketCodec;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Traffic behind each obstacle, and traffic that only resembles one. It is made from the formats' descriptions. */
public final class ObstacleSamples {
    static final Endpoint CLIENT = Endpoint.ipv4(0xC0000201, 50000);
    static final Endpoint SERVER = Endpoint.ipv4(0xC6336401, 27015);

    private static final int LEAD = PacketCodec.leadBits(Captures.PROFILE);
    private static final List<Datagram> MATCH =
            new SimulatedMatch(Captures.PROFILE, Scenario.ARENA, NetEmulation.NONE, 1).play(1, 60);

    /** Writes a packet's layers, from the first flag on. {@code plain} is the connection's packet with its terminator. */
    interface Layers {
        void write(BitWriter out, Bits plain);
    }

    private final Random random = new Random(1);

    /** One flow of each kind, for the fuzzer. */
    public static List<List<Datagram>> all() {
        ObstacleSamples samples = new ObstacleSamples();
        return List.of(
                samples.match(6, "0", samples.dtls()),
                samples.match(6, "00", samples.oodle("0")),
                samples.match(6, "0", samples.noise("1", size -> size + 28)),
                samples.steamSockets(),
                samples.steamRelay(),
                samples.dataChannel(true, false),
                samples.webSocket(true, true));
    }

    Bits bytes(int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return Bits.of(bytes);
    }

    static List<Datagram> match() {
        return MATCH;
    }

    /** A match whose first {@code clear} data packets have the {@code idle} flags, and the rest those layers. */
    List<Datagram> match(int clear, String idle, Layers layers) {
        List<Datagram> datagrams = new ArrayList<>();
        int data = 0;
        for (Datagram datagram : MATCH) {
            Bits payload = datagram.payload();
            if (!payload.get(LEAD - 1)) {
                BitWriter out = new BitWriter().bits(payload.slice(0, LEAD));
                Bits plain = payload.slice(LEAD, payload.terminator(0) - LEAD);
                if (data++ < clear) {
                    out.bits(Bits.ofBinary(idle)).bits(plain);
                } else {
                    layers.write(out, plain);
                }
                payload = out.bit(true).alignToByte().toBits();
            }
            datagrams.add(new Datagram(
                    datagram.number(), datagram.time(), datagram.source(), datagram.destination(), payload));
        }
        return datagrams;
    }

    /** Those flags, and random bytes whose count follows from the packet's. */
    Layers noise(String flags, IntUnaryOperator size) {
        return (out, plain) -> out.bits(Bits.ofBinary(flags)).bits(bytes(size.applyAsInt(plain.byteLength())));
    }

    Layers dtls() {
        return (out, plain) -> out.bit(true).bit(false).bits(record(23, plain.byteLength() + 24));
    }

    /** It halves each packet, but leaves one in five as it is. */
    Layers oodle(String idle) {
        return (out, plain) -> {
            out.bits(Bits.ofBinary(idle));
            if (random.nextInt(5) == 0) {
                out.bit(false).bits(plain);
            } else {
                int half = plain.byteLength() / 2;
                out.bit(true).uint(2 * half - 1, 10).bits(bytes(half));
            }
        };
    }

    private Bits record(int type, int length) {
        return join(hex("%02xfefd0001%012x%04x", type, random.nextInt(1000), length), bytes(length));
    }

    List<Datagram> steamSockets() {
        return flow(
                40,
                i -> i == 0
                        ? join(hex("20"), bytes(20), Bits.of(new byte[491]))
                        : i < 4
                                ? join(hex("%02x", 32 + i), bytes(60))
                                : join(hex("80%08x%02x00", 0x1234567 + i % 2, i / 2), bytes(20 + random.nextInt(80))));
    }

    List<Datagram> steamRelay() {
        return flow(1, i -> join(hex("0181"), text("sdping"), bytes(20), Bits.of(new byte[72])));
    }

    /** STUN, then DTLS. A call has RTP besides. */
    List<Datagram> dataChannel(boolean relayed, boolean call) {
        return flow(40, i -> {
            Bits payload = i < 2
                    ? join(hex("%02x0100002112a442", i), bytes(12))
                    : call && i > 20 ? rtp(i) : record(i < 6 ? 22 : 23, 30 + random.nextInt(80));
            return relayed && i >= 2 ? join(hex("4000%04x", payload.byteLength()), payload) : payload;
        });
    }

    Bits rtp(int i) {
        return join(hex("8060%04x%08xcafe000%d", i / 2, 3000 * (i / 2), i % 2), bytes(160));
    }

    Bits quic(int i) {
        return join(
                i < 4 ? hex("c30000000108aabbccddeeff0011") : hex("%02xaabbccddeeff0011", 0x40 + i % 32), bytes(600));
    }

    Bits dns(int i) {
        return hex("%04x01000001000000000000076578616d706c6503636f6d0000010001", 0x8000 + i / 2);
    }

    /** The payloads of TCP segments. Without {@code lengths} it is another program that asks for the same subprotocol. */
    List<Datagram> webSocket(boolean upgrade, boolean lengths) {
        return flow(20, i -> {
            if (upgrade && i < 2) {
                return text((i == 0 ? "GET / HTTP/1.1" : "HTTP/1.1 101 Switching Protocols")
                        + "\r\nUpgrade: websocket\r\nSec-WebSocket-Protocol: binary\r\n\r\n");
            }
            Bits datagram = MATCH.get(i).payload();
            byte[] content = join(
                            lengths ? hex("%08x", Integer.reverseBytes(datagram.byteLength())) : bytes(4), datagram)
                    .toBytes();
            Bits mask = bytes(i % 2 == 0 ? 4 : 0);
            for (int at = 0; at < content.length && !mask.isEmpty(); at++) {
                content[at] ^= (byte) mask.peek(8 * (at % 4), 8);
            }
            int masked = mask.isEmpty() ? 0 : 0x80;
            return join(
                    content.length < 126
                            ? hex("82%02x", masked | content.length)
                            : hex("82%02x%04x", masked | 126, content.length),
                    mask,
                    Bits.of(content));
        });
    }

    /** The two ends send in turn, the client first. */
    static List<Datagram> flow(int count, IntFunction<Bits> payload) {
        return IntStream.range(0, count)
                .mapToObj(i -> new Datagram(
                        i + 1,
                        MATCH.get(0).time() + i * 10_000_000L,
                        i % 2 == 0 ? CLIENT : SERVER,
                        i % 2 == 0 ? SERVER : CLIENT,
                        payload.apply(i)))
                .toList();
    }

    /** Writes each payload as a TCP segment. */
    static Path writeTcp(Path file, List<Datagram> segments) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            PcapWriter writer = new PcapWriter(out, ByteOrder.LITTLE_ENDIAN, LinkType.RAW);
            for (Datagram segment : segments) {
                byte[] packet = join(
                                hex("4500%04x0000000040060000", 40 + segment.size()),
                                Bits.of(segment.source().address()),
                                Bits.of(segment.destination().address()),
                                hex(
                                        "%04x%04x00000000000000005018ffff00000000",
                                        segment.source().port(),
                                        segment.destination().port()),
                                segment.payload())
                        .toBytes();
                writer.write(new Frame(segment.time(), LinkType.RAW, 0, packet, 0, packet.length, packet.length));
            }
        }
        return file;
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    private static Bits hex(String format, Object... values) {
        return Bits.ofHex(format.formatted(values));
    }

    private static Bits text(String text) {
        return Bits.of(text.getBytes(StandardCharsets.US_ASCII));
    }

    private static Bits join(Bits... parts) {
        BitWriter out = new BitWriter();
        Stream.of(parts).forEach(out::bits);
        return out.toBits();
    }
}
