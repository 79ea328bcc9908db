package dev.unbunch.driver;

import static dev.unbunch.driver.VirtualNetwork.SERVER;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.control.ControlMessage;
import dev.unbunch.control.LoginUrl;
import dev.unbunch.control.MessageType;
import dev.unbunch.control.UniqueId;
import dev.unbunch.handshake.Cookie;
import dev.unbunch.handshake.Handshake;
import dev.unbunch.handshake.HandshakeType;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.packet.PacketSequence;
import dev.unbunch.packet.Prefix;
import dev.unbunch.profile.Profile;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.SessionListener;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class NetDriverTest {
    private static final NetEmulation HOSTILE = new NetEmulation(20, 15, 30, 30, true);

    /** Keeps the DebugText that one end receives. As a game, it refuses the name Banned. */
    private static final class Inbox implements GameMode {
        final List<String> texts = new ArrayList<>();
        NetConnection joined;
        String closeReason;

        @Override
        public String map() {
            return "/Game/Maps/Test";
        }

        @Override
        public String classPath() {
            return "/Script/Test.Mode";
        }

        @Override
        public String preLogin(LoginUrl url) {
            return "Banned".equals(url.option("Name")) ? "You are banned" : null;
        }

        @Override
        public void join(NetConnection connection, LoginUrl url) {
            joined = connection;
        }

        @Override
        public long beacon(NetConnection connection, String type) {
            return type.equals("Lobby") ? 8 : 0;
        }

        @Override
        public void message(NetConnection connection, ControlMessage message) {
            texts.add(message.text("text"));
        }

        @Override
        public void closed(NetConnection connection) {
            closeReason = connection.closeReason();
        }
    }

    private final Inbox atServer = new Inbox();
    private final Inbox atClient = new Inbox();
    private VirtualNetwork network = new VirtualNetwork(NetEmulation.NONE, 0);
    private DriverSettings settings = DriverSettings.stock(Profile.engine("5.5"), 42);
    private ClientLogin login = ClientLogin.player("?Name=Tester", UniqueId.EMPTY);
    private Endpoint address = VirtualNetwork.client(1);
    private ServerDriver server;
    private ClientDriver client;

    private void start(DriverSettings clientSettings, ServerDriver.Purpose purpose) {
        server =
                new ServerDriver(settings, purpose, atServer, network.outlet(() -> SERVER), new Random(1), network.now);
        client =
                new ClientDriver(clientSettings, SERVER, login, atClient, network.outlet(() -> address), new Random(2));
        network.attach(SERVER, server, () -> {});
        network.attach(address, client, () -> {});
    }

    private void join() {
        start(settings, ServerDriver.Purpose.GAME);
        network.runUntil(() -> atServer.joined != null);
    }

    private static ControlMessage text(String text) {
        return ControlMessage.of(MessageType.DEBUG_TEXT, text);
    }

    private Packet read(Datagram datagram) {
        return PacketCodec.read(
                datagram,
                datagram.source().equals(SERVER) ? Direction.SERVER_TO_CLIENT : Direction.CLIENT_TO_SERVER,
                settings.profile());
    }

    private boolean is(Datagram datagram, HandshakeType type) {
        return read(datagram) instanceof Packet.Greeting greeting
                && greeting.handshake().type() == type;
    }

    @ParameterizedTest
    @CsvSource({"4.22,1", "4.27,2", "5.1,3", "5.5,4", "5.8,5"})
    void everyReliableBunchArrivesOnceAndInOrderAcrossBothWraps(String engine, long seed) {
        network = new VirtualNetwork(HOSTILE, seed);
        settings = DriverSettings.stock(Profile.engine(engine), 42);
        join();
        List<String> sent = new ArrayList<>();
        for (int i = 0; i < PacketSequence.LIMIT + 500; i++) {
            sent.add(i + "x".repeat(i % 500 == 0 ? 3000 : 0));
            atServer.joined.send(text(sent.get(i)));
            client.connection().send(text(sent.get(i)));
            network.run(1);
        }
        network.run(150);
        assertEquals(sent, atClient.texts);
        assertEquals(sent, atServer.texts);

        Connection observed = network.observe(new SessionListener() {}).get(0);
        assertEquals(observed.total(Counter.DATA_PACKETS), observed.total(Counter.DECODED_PACKETS));
        assertEquals(
                List.of(0L, 0L, 0L),
                Stream.of(Counter.SKIPPED_BUNCHES, Counter.MISSED_PACKETS, Counter.DAMAGED_BUNCHES)
                        .map(observed::total)
                        .toList());
        assertTrue(observed.total(Counter.RESENT_BUNCHES) > 0
                && observed.total(Counter.DUPLICATE_PACKETS) > 0
                && observed.total(Counter.REORDERED_PACKETS) > 0);
    }

    @Test
    void packetsSwappedWithinATickAreNotLost() {
        join();
        network.blocked = datagram -> datagram.source().equals(SERVER);
        atServer.joined.send(text("y".repeat(2500)));
        network.run(1);
        List<Datagram> held = new ArrayList<>(network.dropped);
        Collections.reverse(held);
        held.forEach(datagram -> client.receive(SERVER, datagram.payload()));
        network.run(1);
        assertEquals(List.of(3, 1), List.of(held.size(), atClient.texts.size()));
    }

    @Test
    void nothingIsKeptForAnAddressUntilItsOwnFreshCookieReturns() {
        network.blocked = datagram -> is(datagram, HandshakeType.RESPONSE);
        start(settings, ServerDriver.Purpose.GAME);
        network.run(5);
        Bits response = network.dropped.get(0).payload();
        server.receive(VirtualNetwork.client(9), response);
        network.run(41 * 30);
        server.receive(address, response);
        network.run(1);
        assertEquals(List.of(), server.connections());

        // By now the client has gone back to Initial and holds a newer challenge.
        network.blocked = datagram -> false;
        network.runUntil(() -> atServer.joined != null);
    }

    @Test
    void aLostAckIsRepeated() {
        network.blocked = datagram -> datagram.source().equals(SERVER)
                && client.connection() == null
                && (!read(datagram).isHandshake() || (is(datagram, HandshakeType.ACK) && network.dropped.isEmpty()));
        join();
        assertEquals(
                1,
                network.tapped.stream()
                        .filter(datagram -> is(datagram, HandshakeType.ACK))
                        .count());
    }

    @Test
    void dataStandsInForAnAckThatNeverComes() {
        network.blocked = datagram -> is(datagram, HandshakeType.ACK);
        join();
        assertTrue(login.isLoggedIn());
    }

    @Test
    void aClientWithALowerMinimumVersionIsChallenged() {
        start(settings, ServerDriver.Purpose.GAME);
        Handshake initial = new Handshake(
                HandshakeType.INITIAL,
                false,
                new Handshake.Terms(1, 4, 42, 0),
                0,
                false,
                0,
                Cookie.ZERO,
                Cookie.ZERO,
                Bits.of(new byte[8]));
        server.receive(
                VirtualNetwork.client(9),
                PacketCodec.write(new Packet.Greeting(Prefix.ZERO, initial), settings.profile()));
        network.run(1);
        assertTrue(is(network.tapped.get(0), HandshakeType.CHALLENGE));
    }

    @Test
    void unfinishedBunchesOnManyChannelsCloseTheClient() {
        join();
        for (int channel = 3; channel < 1500; channel++) {
            client.connection()
                    .send(Bunch.of(
                            channel,
                            ChannelType.VOICE,
                            Bunch.RELIABLE | Bunch.PARTIAL | Bunch.PARTIAL_INITIAL,
                            Bits.of(new byte[900])));
        }
        network.runUntil(client::isFinished);
        assertEquals("MaxReliableExceeded", atServer.closeReason);
    }

    @ParameterizedTest
    @ValueSource(strings = {"4.22", "5.1", "5.5"})
    void aClientThatChangesAddressRestartsAndLosesNothing(String engine) {
        settings = DriverSettings.stock(Profile.engine(engine), 42);
        join();
        network.run(11 * 30);
        address = VirtualNetwork.client(2);
        network.attach(address, client, () -> {});
        atServer.joined.send(text("down"));
        client.connection().send(text("up"));
        network.run(60);
        assertEquals(
                List.of(address, List.of("down"), List.of("up")),
                List.of(atServer.joined.peer(), atClient.texts, atServer.texts));
        assertEquals(
                List.of(2),
                network.observe(new SessionListener() {}).stream()
                        .map(connection -> connection.clientAddresses().size())
                        .toList());
    }

    @Test
    void anotherChecksumGetsUpgrade() {
        start(DriverSettings.stock(settings.profile(), 7), ServerDriver.Purpose.GAME);
        network.runUntil(client::isFinished);
        assertEquals("Upgrade: the server's network checksum is 42", client.closeReason());
    }

    @Test
    void otherFeaturesGetVersionUpgrade() {
        start(settings, ServerDriver.Purpose.GAME);
        Handshake iris = new Handshake(
                HandshakeType.INITIAL,
                false,
                new Handshake.Terms(3, 4, 42, 1),
                0,
                false,
                0,
                Cookie.ZERO,
                Cookie.ZERO,
                Bits.of(new byte[8]));
        server.receive(
                VirtualNetwork.client(9),
                PacketCodec.write(new Packet.Greeting(Prefix.ZERO, iris), settings.profile()));
        network.run(1);
        assertTrue(is(network.tapped.get(0), HandshakeType.VERSION_UPGRADE));
    }

    @Test
    void aRefusedLoginGetsTheServersText() {
        login = ClientLogin.player("?Name=Banned", UniqueId.EMPTY);
        start(settings, ServerDriver.Purpose.GAME);
        network.runUntil(client::isFinished);
        assertEquals(List.of("You are banned", "PreLoginFailure"), List.of(client.closeReason(), atServer.closeReason));
    }

    @Test
    void aBeaconLogsIn() {
        login = ClientLogin.beacon("Lobby", UniqueId.EMPTY);
        start(settings, ServerDriver.Purpose.BEACON);
        network.runUntil(login::isLoggedIn);
        network.run(5);
        assertEquals(
                "beacon",
                network.observe(new SessionListener() {}).get(0).login().outcome());
    }

    @Test
    void anIdleConnectionIsKeptAliveAndASilentOneTimesOut() {
        join();
        network.run(70 * 30);
        assertNull(client.closeReason());
        network.blocked = datagram -> true;
        network.run(59 * 30);
        // Each end sends once 0.2 s have passed, which is on every seventh tick.
        assertEquals(59 * 30 * 2 / 7.0, network.dropped.size(), 4);
        network.run(2 * 30);
        assertEquals(
                List.of("ConnectionTimeout", "ConnectionTimeout", List.of()),
                List.of(client.closeReason(), atServer.closeReason, server.connections()));
    }

    @Test
    void anUnansweredHandshakeTimesOut() {
        network.blocked = datagram -> true;
        start(settings, ServerDriver.Purpose.GAME);
        network.runUntil(client::isFinished);
        assertEquals("ConnectionTimeout", client.closeReason());
    }

    @Test
    void aCloseCarriesItsReasonAndTheAddressIsThenIgnored() {
        join();
        client.close("Disconnect");
        network.run(5);
        assertEquals(
                List.of("Disconnect", true, List.of()),
                List.of(atServer.closeReason, client.isFinished(), server.connections()));

        Bits late = network.tapped.stream()
                .filter(datagram -> datagram.source().equals(address))
                .reduce((a, b) -> b)
                .orElseThrow()
                .payload();
        network.tapped.clear();
        server.receive(address, late);
        server.receive(VirtualNetwork.client(9), late);
        network.run(1);
        assertEquals(
                List.of(VirtualNetwork.client(9)),
                network.tapped.stream().map(Datagram::destination).toList());
    }

    @Test
    void theReliableBufferHasALimit() {
        join();
        IntStream.range(0, 600).forEach(i -> atServer.joined.send(text("burst")));
        network.runUntil(client::isFinished);
        assertEquals("ReliableBufferOverflow", client.closeReason());
    }

    @Test
    void aSenderThatHeedsSaturationKeepsToTheClientsRate() {
        start(settings.withMaxRate(10_000), ServerDriver.Purpose.GAME);
        network.runUntil(() -> atServer.joined != null);
        network.tapped.clear();
        network.attach(SERVER, server, () -> {
            while (!atServer.joined.isSaturated()) {
                atServer.joined.send(text("z".repeat(100)));
            }
        });
        network.run(300);
        assertEquals(
                100_000,
                network.tapped.stream()
                        .filter(datagram -> datagram.source().equals(SERVER))
                        .mapToInt(datagram -> datagram.size() + 28)
                        .sum(),
                8000);
    }

    static Stream<Arguments> violations() {
        BiFunction<Integer, String, Bunch> control =
                (flags, hex) -> Bunch.of(0, ChannelType.CONTROL, Bunch.RELIABLE | flags, Bits.ofHex(hex));
        return Stream.of(
                Arguments.of("ControlChannelMessageUnknown", control.apply(0, "07")),
                Arguments.of("ControlChannelMessagePayloadFail", control.apply(0, "11ff")),
                Arguments.of("ControlChannelMessageFail", control.apply(0, "00012a000000000000000000")),
                Arguments.of("ClientSentDestructionInfo", control.apply(0, "160004")),
                Arguments.of("BunchServerPackageMapExports", control.apply(Bunch.HAS_EXPORTS, "00")),
                Arguments.of("ClientHasMustBeMappedGUIDs", control.apply(Bunch.MUST_BE_MAPPED, "00")),
                Arguments.of(
                        "BunchWrongChannelType",
                        Bunch.of(7, ChannelType.ACTOR, Bunch.RELIABLE | Bunch.OPEN, Bits.EMPTY)),
                Arguments.of(
                        "UnknownChannelType", Bunch.of(7, ChannelType.OTHER, Bunch.RELIABLE | Bunch.OPEN, Bits.EMPTY)),
                Arguments.of("BunchBadChannelIndex", Bunch.of(40_000, ChannelType.ACTOR, 0, Bits.EMPTY)),
                Arguments.of(
                        "PartialInitialNonByteAligned",
                        control.apply(Bunch.PARTIAL | Bunch.PARTIAL_INITIAL, "").withPayload(Bits.ofBinary("1"))));
    }

    @ParameterizedTest
    @MethodSource("violations")
    void aClientThatBreaksARuleIsToldWhich(String reason, Bunch bunch) {
        join();
        client.connection().send(bunch);
        network.runUntil(client::isFinished);
        assertEquals(reason, client.closeReason());
    }

    @Test
    void anotherChannelBeforeJoinIsPremature() {
        start(settings, ServerDriver.Purpose.GAME);
        network.runUntil(() -> client.connection() != null);
        client.connection().send(Bunch.of(1, ChannelType.VOICE, Bunch.OPEN | Bunch.RELIABLE, Bits.EMPTY));
        network.runUntil(client::isFinished);
        assertEquals("BunchPrematureChannel", client.closeReason());
    }
}
