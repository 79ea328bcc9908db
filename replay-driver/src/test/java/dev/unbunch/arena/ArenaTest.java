package dev.unbunch.arena;

import static dev.unbunch.driver.VirtualNetwork.SERVER;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.ContentBlock;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.codec.Slot;
import dev.unbunch.driver.NetConnection;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.ServerDriver;
import dev.unbunch.driver.VirtualNetwork;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.packet.PacketHeader;
import dev.unbunch.packet.PacketSequence;
import dev.unbunch.profile.Limits;
import dev.unbunch.profile.Profile;
import dev.unbunch.schema.ClassSchema;
import dev.unbunch.schema.Member;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.SessionListener;
import dev.unbunch.value.Value;
import dev.unbunch.world.ClientActor;
import dev.unbunch.world.ClientWorld;
import dev.unbunch.world.ObjectState;
import dev.unbunch.world.ServerActor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArenaTest {
    private final List<ArenaPlayer> players = new ArrayList<>();
    private VirtualNetwork network;
    private ArenaGame game;
    private ServerDriver server;
    private boolean frozen;

    private void start(Profile profile, Scenario scenario, NetEmulation emulation, long seed, int rate) {
        network = new VirtualNetwork(emulation, seed);
        game = new ArenaGame(profile, scenario, 6, seed, line -> {});

        server = new ServerDriver(
                ArenaClasses.settings(profile).withMaxRate(rate),
                ServerDriver.Purpose.GAME,
                game,
                network.outlet(() -> SERVER),
                new Random(seed),
                network.now);
        network.attach(SERVER, server, () -> {
            if (frozen) {
                game.world().replicate(network.now);
            } else {
                game.tick(network.now, -1);
            }
        });
        for (int i = 0; i < 3; i++) {
            Endpoint address = VirtualNetwork.client(i);
            ArenaPlayer player = new ArenaPlayer(
                    ArenaClasses.settings(profile),
                    SERVER,
                    "Player" + i,
                    i > 0,
                    network.outlet(() -> address),
                    seed + i);
            players.add(player);
            network.attach(address, player.driver(), () -> {
                if (!frozen) {
                    player.play();
                }
            });
        }
        network.runUntil(() -> players.stream().allMatch(ArenaPlayer::isPlaying));
    }

    private void start(Scenario scenario, NetEmulation emulation, long seed) {
        start(Profile.engine("5.5"), scenario, emulation, seed, 100_000);
    }

    @ParameterizedTest
    @CsvSource({
        "5.5,ARENA,1,100000",
        "5.5,ARENA,2,100000",
        "5.5,REGRESSED,3,3000",
        "4.22,ARENA,4,100000",
        "4.27,REGRESSED,5,100000",
        "5.1,ARENA,6,100000",
        "5.8,ARENA,7,100000"
    })
    void clientsConvergeThroughLossDuplicationAndReordering(String engine, Scenario scenario, long seed, int rate) {
        start(Profile.engine(engine), scenario, new NetEmulation(20, 15, 30, 30, true), seed, rate);
        network.run(1200);
        frozen = true;
        network.run(600);
        for (int i = 0; i < players.size(); i++) {
            Endpoint address = VirtualNetwork.client(i);
            NetConnection connection = server.connections().stream()
                    .filter(known -> known.peer().equals(address))
                    .findAny()
                    .orElseThrow();
            assertNull(connection.closeReason());
            assertConverged(connection, players.get(i).world());
            assertEquals(i > 0 ? game.stash().items() : Map.of(), players.get(i).stash());
        }
    }

    private void assertConverged(NetConnection connection, ClientWorld client) {
        Vector eye = game.world().actors().stream()
                .filter(actor ->
                        actor.owner() == connection && actor.layout().name().equals("ArenaCharacter"))
                .findAny()
                .orElseThrow()
                .location();
        Set<Long> expected = new HashSet<>();
        for (ServerActor actor : game.world().actors()) {
            boolean owned = actor.owner() == connection;
            String name = actor.layout().name();
            if (owned
                    || name.endsWith("State")
                    || (!name.endsWith("Controller") && actor.location().distanceTo(eye) < 15_000)) {
                expected.add(actor.guid());
                ClientActor copy = client.actor(actor.guid());
                assertNotNull(copy, name);
                assertSameState(actor, copy, owned);
                assertEquals(actor.subobjects().size(), copy.subobjects().size());
                IntStream.range(0, actor.subobjects().size())
                        .forEach(i -> assertSameState(
                                actor.subobjects().get(i), copy.subobjects().get(i), owned));
            }
        }
        // A dormant actor stays with a client that has walked away from it. Nothing else may.
        client.actors()
                .forEach(copy -> assertTrue(
                        copy.isDormant() || expected.contains(copy.guid()),
                        copy.layout().name()));
    }

    private static void assertSameState(ObjectState original, ObjectState copy, boolean owned) {
        for (Slot slot : original.layout().handles()) {
            Member member = slot.member();
            boolean withheld =
                    member.condition() == (owned ? Member.Condition.SKIP_OWNER : Member.Condition.OWNER_ONLY);
            Value expected = withheld
                    ? slot.zero()
                    : owned && member.name().equals("RemoteRole")
                            ? new Value.Enumerated(ClassSchema.AUTONOMOUS_PROXY, "AutonomousProxy")
                            : original.get(member.name());
            assertEquals(expected, copy.get(member.name()), original.layout().name() + "." + member.name());
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void theAnalyzerCallsLostExactlyTheDroppedPacketsThatGotAVerdict(long seed) {
        start(Scenario.ARENA, new NetEmulation(40, 0, 20, 0, false), seed);
        network.run(400);
        Profile profile = Profile.engine("5.5");
        List<Connection> connections = network.observe(new SessionListener() {});
        assertEquals(3, connections.size());
        for (Connection connection : connections) {
            assertEquals(profile, connection.profile());
            assertEquals(connection.total(Counter.DATA_PACKETS), connection.total(Counter.DECODED_PACKETS));
            assertEquals(
                    List.of(0L, 0L, 0L),
                    Stream.of(Counter.MISSED_PACKETS, Counter.DAMAGED_BUNCHES, Counter.UNKNOWN_ACTORS)
                            .map(connection::total)
                            .toList());
            for (Direction direction : Direction.values()) {
                int lastAck = headers(network.tapped, connection, direction.reverse())
                        .reduce((a, b) -> b)
                        .orElseThrow()
                        .ack();
                long judged = headers(network.dropped, connection, direction)
                        .filter(header -> PacketSequence.difference(header.sequence(), lastAck) <= 0)
                        .count();
                assertTrue(judged > 20);
                assertEquals(judged, connection.counts(direction).get(Counter.LOST_PACKETS));
            }
        }
    }

    private static Stream<PacketHeader> headers(List<Datagram> datagrams, Connection connection, Direction direction) {
        return datagrams.stream()
                .filter(datagram -> (direction.fromServer() ? datagram.destination() : datagram.source())
                        .equals(connection.client()))
                .map(datagram -> PacketCodec.read(datagram, direction, connection.profile())
                        .header())
                .filter(Objects::nonNull);
    }

    /** Plays a match, and returns the actors that the analyzer saw. */
    private List<Actor> observedActors(Scenario scenario, int ticks) {
        players.clear();
        start(scenario, NetEmulation.NONE, 1);
        network.run(ticks);
        List<Actor> actors = new ArrayList<>();
        network.observe(new SessionListener() {
            @Override
            public void actorOpened(Connection connection, Actor actor) {
                actors.add(actor);
            }
        });
        return actors;
    }

    @Test
    void channelsCloseForEachReasonAndTheControllerComesFirst() {
        List<Actor> actors = observedActors(Scenario.ARENA, 1500);
        assertEquals(
                Set.of("Destroyed", "Dormancy", "Relevancy"),
                actors.stream()
                        .map(Actor::closeReason)
                        .filter(Objects::nonNull)
                        .map(String::valueOf)
                        .collect(Collectors.toSet()));
        assertEquals(
                Set.of("ArenaPlayerController"),
                actors.stream()
                        .filter(actor -> actor.id() == 1)
                        .map(Actor::className)
                        .collect(Collectors.toSet()));
    }

    @Test
    void theRegressedBuildSendsItsPickupsFarTooOften() {
        ToLongFunction<Scenario> pickupBunches = scenario -> observedActors(scenario, 150).stream()
                .filter(actor -> "ArenaPickup".equals(actor.className()))
                .mapToLong(Actor::bunches)
                .sum();
        assertTrue(pickupBunches.applyAsLong(Scenario.REGRESSED) > 20 * pickupBunches.applyAsLong(Scenario.ARENA));
    }

    @Test
    void theSameSeedPlaysTheSameBytes() {
        observedActors(Scenario.ARENA, 100);
        List<Datagram> first = network.tapped;
        observedActors(Scenario.ARENA, 100);
        assertEquals(first, network.tapped);
    }

    @Test
    void noChannelIsOpenedBeyondTheProfilesLimit() {
        start(
                Profile.engine("5.5").toBuilder()
                        .limits(new Limits(512, 65_536, 24))
                        .build(),
                Scenario.REGRESSED,
                NetEmulation.NONE,
                1,
                100_000);
        network.run(200);
        players.forEach(player -> assertEquals(21, player.world().actors().size(), 3));
    }

    @Test
    void aFloodOfMulticastsStarvesNoProperty() {
        start(Scenario.ARENA, NetEmulation.NONE, 1);
        for (int tick = 0; tick < 100; tick++) {
            for (ServerActor actor : game.world().actors()) {
                for (int i = 0; i < 200 && actor.layout().name().equals("ArenaCharacter"); i++) {
                    game.world().call(actor, "MulticastFired", new Value.Point(actor.location()));
                }
            }
            network.run(1);
        }
        assertTrue(players.get(0).world().actors().stream()
                .anyMatch(actor ->
                        actor.layout().name().equals("ArenaGameState") && actor.number("ElapsedSeconds") >= 3));
    }

    @Test
    void aDestroyedDormantActorIsAnnounced() {
        start(Scenario.ARENA, NetEmulation.NONE, 1);
        network.run(10);
        frozen = true;
        ClientWorld client = players.get(0).world();
        long guid = client.actors().stream()
                .filter(ClientActor::isDormant)
                .findAny()
                .orElseThrow()
                .guid();
        game.world()
                .destroy(game.world().actors().stream()
                        .filter(actor -> actor.guid() == guid)
                        .findAny()
                        .orElseThrow());
        network.run(3);
        assertNull(client.actor(guid));
    }

    @Test
    void garbageOnAnActorChannelClosesItsSenderAlone() {
        Random random = new Random(9);
        Set<String> reasons = new TreeSet<>();
        for (int round = 0; round < 60; round++) {
            players.clear();
            start(Scenario.ARENA, NetEmulation.NONE, 1);
            byte[] bytes = new byte[8];
            random.nextBytes(bytes);
            Bits noise = Bits.of(bytes).slice(0, 1 + random.nextInt(64));
            ContentBlock block =
                    round % 3 == 0 ? ContentBlock.ofNamed(9998, false, noise) : ContentBlock.ofActor(false, noise);
            Bits payload = round % 3 == 1
                    ? noise
                    : new ActorBunch(List.of(), null, Bits.EMPTY, List.of(block))
                            .toBits(Direction.CLIENT_TO_SERVER, Profile.engine("5.5"));
            players.get(0).driver().connection().send(Bunch.of(3, ChannelType.ACTOR, Bunch.RELIABLE, payload));
            network.run(6);
            reasons.add(String.valueOf(players.get(0).driver().closeReason()));
            assertNull(players.get(1).driver().closeReason());
        }
        assertEquals(
                Set.of("ContentBlockFail", "ContentBlockHeaderObjFail", "ObjectReplicatorReceivedBunchFail"), reasons);
    }
}
