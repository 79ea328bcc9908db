package dev.unbunch.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.Name;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.control.MessageType;
import dev.unbunch.control.UniqueId;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.VirtualNetwork;
import dev.unbunch.handshake.Handshake;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.packet.PacketHeader;
import dev.unbunch.packet.PacketSequence;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Wrapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A random secret stands in each place that a client can write before Join, and no piece of one is in the copy. */
class PlantedSecretTest {
    private static final int PIECE = 7;
    private static final Direction UP = Direction.CLIENT_TO_SERVER;
    private static final List<Datagram> MATCH =
            new SimulatedMatch(Captures.PROFILE, Scenario.ARENA, NetEmulation.NONE, 1).play(1, 10);

    @TempDir
    Path folder;

    /** The client's side of one login, written bunch by bunch. */
    private static final class Client {
        final Random random;
        final Profile profile;
        final Map<String, String> secrets = new LinkedHashMap<>();

        final List<Bits> packets = new ArrayList<>();
        final Map<Integer, Integer> channelSequences = new HashMap<>();
        final Packet.Data hello;

        Client(long seed) {
            random = new Random(seed);
            profile = seed % 3 == 0
                    ? Captures.PROFILE.toBuilder()
                            .wrapper(UP, new Wrapper(12, 0))
                            .build()
                    : Captures.PROFILE;
            hello = MATCH.stream()
                    .filter(one -> one.direction(VirtualNetwork.SERVER) == UP)
                    .map(one -> PacketCodec.read(one, UP, Captures.PROFILE))
                    .filter(Packet.Data.class::isInstance)
                    .map(Packet.Data.class::cast)
                    .findFirst()
                    .orElseThrow();
        }

        String secret(String place) {
            return secret(place, 12 + random.nextInt(random.nextInt(4) == 0 ? 300 : 20));
        }

        String secret(String place, int length) {
            String alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+/!$";
            return secrets.computeIfAbsent(
                    place,
                    unused -> random.ints(length, 0, alphabet.length())
                            .mapToObj(i -> alphabet.substring(i, i + 1))
                            .collect(Collectors.joining()));
        }

        Bits bytes(String place) {
            return Bits.of(secret(place, 24).getBytes(StandardCharsets.US_ASCII));
        }

        Bits wrapped(Bits packet) {
            int head = profile.wrapper(UP).headBytes();
            return head == 0
                    ? packet
                    : new BitWriter()
                            .bits(Bits.of(secret("wrapper", head).getBytes(StandardCharsets.US_ASCII)))
                            .bits(packet.slice(8 * head, packet.length() - 8 * head))
                            .toBits();
        }

        Bits greeting(Packet.Greeting sent) {
            Handshake one = sent.handshake();
            return wrapped(PacketCodec.write(
                    new Packet.Greeting(
                            sent.prefix(),
                            new Handshake(
                                    one.type(),
                                    false,
                                    one.terms(),
                                    one.counter(),
                                    one.secretId(),
                                    one.timestamp(),
                                    one.cookie(),
                                    one.originalCookie(),
                                    bytes("padding"))),
                    profile));
        }

        void control(ControlMessage message, Bits added) {
            send(
                    ChannelType.CONTROL_INDEX,
                    ChannelType.CONTROL.wireName(),
                    new BitWriter().bits(message.toBits()).bits(added).toBits());
        }

        /** Splits a bunch into fragments of a random size, one in each packet. */
        void send(int channel, Name type, Bits payload) {
            int step = 8 * (random.nextBoolean() ? 900 : 5 + random.nextInt(60));
            for (int at = 0; at < payload.length(); at += step) {
                boolean last = at + step >= payload.length();
                int count = channelSequences.merge(channel, 1, Integer::sum);
                int flags = Bunch.RELIABLE
                        | (count == 1 ? Bunch.OPEN : 0)
                        | (at == 0 && last
                                ? 0
                                : Bunch.PARTIAL
                                        | (at == 0 ? Bunch.PARTIAL_INITIAL : 0)
                                        | (last ? Bunch.PARTIAL_FINAL : 0));
                Bunch bunch = new Bunch(
                                channel, flags, null, 0, type, payload.slice(at, Math.min(step, payload.length() - at)))
                        .withSequence(hello.header().sequence() + count);
                PacketHeader first = hello.header();
                PacketHeader header = new PacketHeader(
                        PacketSequence.wrap((long) first.sequence() + packets.size()),
                        first.ack(),
                        first.history(),
                        first.info());
                packets.add(wrapped(PacketCodec.write(
                        new Packet.Data(hello.prefix(), header, List.of(), List.of(bunch)), UP, profile)));
            }
        }

        void logIn() {
            control(ControlMessage.of(MessageType.HELLO, 1, 7, secret("token"), 0), Bits.EMPTY);
            String url = secret("host") + "?Name=" + secret("name") + "?" + secret("bare") + "?" + secret("key")
                    + "=1?Ticket=" + secret("value") + "#" + secret("portal");
            control(
                    ControlMessage.of(
                            MessageType.LOGIN,
                            secret("response"),
                            url,
                            new UniqueId(UniqueId.NAMED_SUBSYSTEM, secret("subsystem"), secret("id"), false),
                            secret("platform")),
                    new BitWriter().uint(0, 8).bits(bytes("behind Login")).toBits());
            control(ControlMessage.of(MessageType.DEBUG_TEXT, secret("debug text") + "\n"), Bits.EMPTY);
            control(ControlMessage.of(MessageType.GAME_SPECIFIC, 1, secret("game's text") + "☃"), Bits.EMPTY);
            control(ControlMessage.of(MessageType.NET_PING, 0, secret("ping")), Bits.EMPTY);
            control(
                    ControlMessage.of(MessageType.SKIP, bytes("package").slice(0, 128)),
                    bytes("package").slice(128, 64));
            control(new ControlMessage(200, Map.of(), bytes("unknown message")), Bits.EMPTY);
            control(ControlMessage.of(MessageType.BEACON_NET_GUID_ACK, secret("beacon")), Bits.EMPTY);
            send(5, new Name.Spelled(secret("channel's name", 16), 0), bytes("own channel"));
            send(1, ChannelType.VOICE.wireName(), bytes("voice"));
            send(6, ChannelType.ACTOR.wireName(), bytes("actor channel"));
            packets.add(wrapped(new BitWriter()
                    .bits(Bits.of(new byte[profile.wrapper(UP).headBytes()]))
                    .bits(bytes("stray datagram"))
                    .toBits()));
            control(ControlMessage.of(MessageType.FAILURE, secret("failure")), Bits.EMPTY);
            control(ControlMessage.of(MessageType.CLOSE_REASON, "BunchX" + secret("close reason")), Bits.EMPTY);
            control(ControlMessage.of(MessageType.JOIN), Bits.EMPTY);
        }

        /** Loses, repeats and reorders that percentage of the data packets. */
        List<Datagram> capture(int percent) {
            List<Datagram> all = new ArrayList<>();
            for (Datagram one : MATCH) {
                Direction direction = one.direction(VirtualNetwork.SERVER);
                if (PacketCodec.read(one, direction, Captures.PROFILE) instanceof Packet.Greeting greeting) {
                    all.add(new Datagram(
                            0,
                            one.time(),
                            one.source(),
                            one.destination(),
                            direction == UP ? greeting(greeting) : one.payload()));
                }
            }
            List<Bits> seen = new ArrayList<>();
            for (Bits packet : packets) {
                int copies = random.nextInt(100) < percent ? 0 : random.nextInt(100) < percent ? 2 : 1;
                for (int i = 0; i < copies; i++) {
                    seen.add(
                            Math.max(0, seen.size() - (random.nextInt(100) < percent ? random.nextInt(40) : 0)),
                            packet);
                }
            }
            Datagram first = all.get(0);
            seen.forEach(packet -> all.add(new Datagram(
                    0, all.get(all.size() - 1).time() + 20_000_000, first.source(), first.destination(), packet)));
            return all;
        }
    }

    @ParameterizedTest
    @CsvSource({"1,0", "2,0", "3,0", "4,5", "5,10", "6,10", "7,20", "8,20", "9,30", "10,30", "11,15", "12,5"})
    void noPieceOfAnySecretIsInTheCopy(long seed, int percent) throws IOException {
        Client client = new Client(seed);
        client.logIn();
        Path capture = Captures.write(folder.resolve("login.pcap"), client.capture(percent));
        Path copy = folder.resolve("copy.pcapng");
        Run.of("redact", capture, "-o", copy).succeeded();

        ShiftedFile before = new ShiftedFile(capture);
        ShiftedFile after = new ShiftedFile(copy);
        List<String> planted = new ArrayList<>();
        client.secrets.forEach((place, secret) -> {
            for (int at = 0; at + PIECE <= secret.length(); at++) {
                String piece = secret.substring(at, at + PIECE);
                assertFalse(after.holds(piece), place + " at " + at);
                if (before.holds(piece)) {
                    planted.add(place);
                }
            }
        });
        assertTrue(planted.stream().distinct().count() > client.secrets.size() / 2, planted.toString());
        assertTrue(Run.summary(copy).at("/totals/bunches").asInt() > 0);
        for (String key : List.of("/totals/bunches", "/connections/0/login")) {
            assertEquals(Run.summary(capture).at(key), Run.summary(copy).at(key), key);
        }
    }
}
