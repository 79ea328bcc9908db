package dev.unbunch.infer;

import static dev.unbunch.testing.Match.DOWN;
import static dev.unbunch.testing.Match.UP;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.actor.Vector;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.control.MessageType;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.HandshakeFormat;
import dev.unbunch.profile.Layer;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Release;
import dev.unbunch.profile.Wrapper;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.testing.Match;
import dev.unbunch.testing.Observed;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class InferenceTest {
    private static Profile.Builder modern() {
        return Profile.engine("5.5").toBuilder();
    }

    static Stream<Profile> profiles() {
        return Stream.concat(
                IntStream.of(2, 5, 6, 7, 10, 13, 17, 18, 23, 30, 34, 36, 43, 44).mapToObj(Profile::stock),
                Stream.of(
                                modern().magic(Bits.ofBinary("1110")),
                                modern().magic(Bits.ofHex("11223344")).extraHeaderBits(48),
                                modern().layers(List.of(Layer.FLAG_BIT, Layer.FLAG_BIT)),
                                modern().layers(List.of(Layer.FLAG_BYTE)),
                                modern().maxPacket(1028),
                                modern().maxPacket(512),
                                modern().maxPacket(1200),
                                modern().handshake(HandshakeFormat.NONE),
                                modern().gate(Gate.DOUBLE_SPAWN_ROTATION, true),
                                modern().wrapper(UP, new Wrapper(12, 0)).wrapper(DOWN, new Wrapper(5, 0)),
                                modern().wrapper(UP, new Wrapper(8, 4))
                                        .wrapper(DOWN, new Wrapper(6, 2))
                                        .maxPacket(1028),
                                Profile.engine("4.22").toBuilder()
                                        .layers(List.of(Layer.FLAG_BIT))
                                        .magic(Bits.ofBinary("0101")),
                                Profile.engine("4.27").toBuilder()
                                        .gate(Gate.SCALED_VECTORS, true)
                                        .gate(Gate.DOUBLE_VECTORS, true)
                                        .gate(Gate.SUBOBJECT_OUTER, true))
                        .map(Profile.Builder::build));
    }

    private static void assertWhollyDecoded(Observed observed) {
        assertEquals(Match.SERVER, observed.only().server());
        assertEquals(List.of(), observed.damage);
        assertEquals(observed.total(Counter.DATA_PACKETS), observed.total(Counter.DECODED_PACKETS));
        Actor crate = observed.actors.stream()
                .filter(actor -> "YardCrate".equals(actor.className()))
                .findAny()
                .orElseThrow();
        assertEquals(new Vector(-1250.5, 40, 88), crate.spawn().transform().location());
    }

    @ParameterizedTest
    @MethodSource("profiles")
    void fromTheHandshakeOn(Profile profile) {
        Match match = new Match(profile).standard();
        Observed observed = Observed.of(match.datagrams);
        assertWhollyDecoded(observed);
        assertEquals(
                match.datagrams.size(),
                observed.total(Counter.DATA_PACKETS) + observed.total(Counter.HANDSHAKE_PACKETS));
        assertEquals(profile.handshake() == HandshakeFormat.NONE ? 0 : 4, observed.total(Counter.HANDSHAKE_PACKETS));
        assertEquals("Tester", observed.only().login().player());
    }

    @ParameterizedTest
    @MethodSource("profiles")
    void midSession(Profile profile) {
        List<Datagram> all = new Match(profile).standard().datagrams;
        Observed observed = Observed.of(all.subList(16, all.size()));
        assertWhollyDecoded(observed);
        assertEquals(2, observed.total(Counter.UNKNOWN_ACTORS));
    }

    @Test
    void withoutItsHandshakeASessionMayBeOfAnyReleaseThatHasIds() {
        List<Datagram> all = new Match(Profile.engine("5.1")).standard().datagrams;
        Connection late = Observed.of(all.subList(16, all.size())).only();
        assertTrue(late.tracker().releases().contains(Release.named("5.1")), late.engine());
    }

    @ParameterizedTest
    @MethodSource("profiles")
    void fromTheServerAlone(Profile profile) {
        assertWhollyDecoded(Observed.of(new Match(profile)
                .standard().datagrams.stream()
                        .filter(datagram -> datagram.source().equals(Match.SERVER))
                        .toList()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"4.21", "4.22", "4.27", "5.0", "5.1", "5.4", "5.5", "5.7", "5.8"})
    void aStockEngineGetsItsOwnProfile(String engine) {
        assertEquals(
                Profile.engine(engine),
                Observed.of(new Match(Profile.engine(engine)).standard().datagrams)
                        .only()
                        .profile());
    }

    @ParameterizedTest
    @MethodSource("profiles")
    void fromWhereverTheCaptureStarts(Profile profile) {
        List<Datagram> all = new Match(profile, 16_383, 1).standard().datagrams;
        for (int start = 4; start < all.size() - 16; start += 5) {
            Observed observed = Observed.of(all.subList(start, all.size()));
            assertEquals(
                    List.of(Match.SERVER, (long) all.size() - start),
                    List.of(observed.only().server(), observed.total(Counter.DECODED_PACKETS)),
                    "from " + start);
        }
    }

    @Test
    void fiveLoginPacketsBehindAMagicAreEnough() {
        assertEquals(
                "Tester",
                Observed.of(new Match(modern().magic(Bits.ofBinary("1110")).build()).login("Tester").datagrams)
                        .only()
                        .login()
                        .player());
    }

    @Test
    void aCounterInTheWrapperIsNotTakenForTheSequence() {
        Match match = new Match(modern().wrapper(UP, new Wrapper(8, 0))
                        .wrapper(DOWN, new Wrapper(4, 0))
                        .build())
                .login("Tester")
                .play(20);
        Map<Endpoint, Integer> counters = new HashMap<>();
        match.datagrams.replaceAll(datagram -> {
            byte[] bytes = datagram.payload().toBytes();
            bytes[0] = counters.merge(datagram.source(), 1, Integer::sum).byteValue();
            return new Datagram(
                    datagram.number(), datagram.time(), datagram.source(), datagram.destination(), Bits.of(bytes));
        });
        assertEquals(match.datagrams.size(), Observed.of(match.datagrams).total(Counter.DECODED_PACKETS));
    }

    @Test
    void aDirectionThatSpeaksLateGetsItsOwnWrapper() {
        Match match = new Match(modern().wrapper(UP, new Wrapper(12, 4))
                .wrapper(DOWN, new Wrapper(5, 0))
                .build());
        for (int i = 0; i < 140; i++) {
            match.send(DOWN, match.update(DOWN, 4, 0, 20 + i));
        }
        assertEquals(144, Observed.of(match.play(2).datagrams).total(Counter.DECODED_PACKETS));
    }

    @Test
    void anEchoedHeartbeatIsNotUnreal() {
        for (String beat : List.of("01" + "00".repeat(8) + "03", "01" + "00".repeat(23) + "08")) {
            Match match = new Match(Profile.engine("5.5"));
            IntStream.range(0, 41).forEach(i -> match.tap(i % 2 == 0 ? UP : DOWN, Bits.ofHex(beat)));
            assertEquals(List.of(), Observed.of(match.datagrams).connections);
        }
    }

    @Test
    void anUndecidedActorLayoutIsThatOfTheLikeliestVersion() {
        Profile profile = Profile.engine("4.22");
        assertEquals(
                profile,
                Observed.of(new Match(profile).handshake().login("Tester").datagrams)
                        .only()
                        .profile());
    }

    @Test
    void theServerIsToldByContentAndNotByPort() {
        Match match = new Match(Profile.engine("5.5"));
        match.server = Match.SERVER.withPort(61_000);
        match.client = Match.CLIENT.withPort(7777);
        List<Datagram> all = match.join("Tester").play(20).datagrams;
        assertEquals(
                match.server, Observed.of(all.subList(20, all.size())).only().server());
    }

    @Test
    void encryptionAfterHelloLeavesTheStartReadable() {
        Match match = new Match(modern().layers(List.of(Layer.FLAG_BIT)).build())
                .handshake()
                .hello()
                .send(DOWN, Match.control(MessageType.ENCRYPTION_ACK));
        addCiphertext(match);
        Observed observed = Observed.of(match.datagrams);
        assertEquals(
                List.of(2L, 40L, 0L),
                List.of(
                        observed.total(Counter.DECODED_PACKETS),
                        observed.total(Counter.ENCRYPTED_PACKETS),
                        observed.total(Counter.DAMAGED_PACKETS)));
    }

    @Test
    void ciphertextWithNoHandshakeIsAGuess() {
        Match match = new Match(Profile.engine("5.5"));
        addCiphertext(match);
        Observed observed = Observed.of(match.datagrams);
        assertTrue(observed.only().isGuessed());
        assertEquals(40, observed.total(Counter.ENCRYPTED_PACKETS));
    }

    private static void addCiphertext(Match match) {
        for (int i = 0; i < 40; i++) {
            match.tap(
                    i % 2 == 0 ? UP : DOWN,
                    new BitWriter()
                            .uint(4, 5)
                            .bit(false)
                            .bit(true)
                            .bits(match.noise(8 * (40 + i)))
                            .bit(true)
                            .toBits());
        }
    }

    @Test
    void otherProtocolsAreNeverUnreal() {
        Match noise = new Match(Profile.engine("5.5"));
        Random random = new Random(5);
        for (int flow = 0; flow < 240; flow++) {
            noise.client = Match.CLIENT.withPort(1000 + flow);
            Bits fixed = noise.noise(8 * (flow % 23));
            for (int i = 0; i < 2 + flow % 70; i++) {
                BitWriter out = new BitWriter();
                switch (flow % 6) {
                    case 0 -> out.bits(noise.noise(8 * (1 + random.nextInt(300))));
                    case 1 ->
                        out.uint(0x6080, 16)
                                .uint(Short.reverseBytes((short) i), 16)
                                .int32(Integer.reverseBytes(i * 160))
                                .int32(flow)
                                .bits(noise.noise(1280));
                    case 2 ->
                        out.bits(fixed)
                                .int32(i / 2)
                                .bits(Bits.of(new byte[flow % 11]))
                                .uint(0xFF, 8);
                    case 3 ->
                        out.uint(0x84, 8)
                                .uint(i / 2, 24)
                                .bits(Bits.of(new byte[random.nextInt(40)]))
                                .uint(3, 8);
                    case 4 -> out.bits(Bits.of(("ping " + i + " from a plain text protocol\n").getBytes(UTF_8)));
                    default ->
                        out.uint(1, 8).bits(Bits.of(new byte[30 + flow % 60])).uint(flow, 8);
                }
                noise.tap(i % 2 == 0 || flow % 5 == 0 ? UP : DOWN, out.toBits());
            }
        }
        assertEquals(
                List.of(),
                Observed.of(noise.datagrams).connections.stream()
                        .map(Connection::client)
                        .toList());
    }

    @Test
    void aGivenEngineKeepsTheInferredLayersAndIsNotOverruled() {
        List<Datagram> datagrams = new Match(Profile.engine("4.22").toBuilder()
                        .layers(List.of(Layer.FLAG_BIT))
                        .build())
                .standard()
                .datagrams;
        for (String engine : List.of("4.23", "5.5")) {
            Observed observed = new Observed(new ProfileChoice.Engine(Release.named(engine)));
            datagrams.forEach(observed.decoder::accept);
            observed.decoder.finish();
            assertEquals(engine, observed.only().profile().release().name());
            assertEquals(engine.equals("4.23"), observed.damage.isEmpty());
        }
    }

    @Test
    void aWiderChannelSequenceIsFoundInTheMiddleOfABurstOfReliableBunches() {
        Match match = new Match(Profile.engine("5.5").toBuilder()
                        .channelSequenceBits(12)
                        .build())
                .login("Tester");
        int start = match.datagrams.size();
        for (int i = 0; i < 24; i++) {
            match.send(
                    i % 2 == 0 ? Match.DOWN : Match.UP,
                    match.update(i % 2 == 0 ? Match.DOWN : Match.UP, 4, Bunch.RELIABLE, 40 + 8 * i));
        }
        Inference found = new ProfileInference(new ProfileChoice.Infer())
                .infer(match.datagrams.subList(start, match.datagrams.size()), ProfileInference.Patience.LAST_CHANCE);
        assertEquals(12, found == null ? 0 : found.profile().channelSequenceBits());
    }
}
