package dev.unbunch.session;

import static dev.unbunch.testing.Match.DOWN;
import static dev.unbunch.testing.Match.UP;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.Spawn;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.control.MessageType;
import dev.unbunch.control.UniqueId;
import dev.unbunch.handshake.Cookie;
import dev.unbunch.handshake.HandshakeType;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.packet.PacketHeader;
import dev.unbunch.packet.PacketInfo;
import dev.unbunch.profile.Profile;
import dev.unbunch.testing.Match;
import dev.unbunch.testing.Match.Fate;
import dev.unbunch.testing.Observed;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ObserverTest {
    private static final Profile PROFILE = Profile.engine("5.5");
    private static final long SECOND = 1_000_000_000L;

    private final Match match = new Match(PROFILE).join("Tester");

    private static List<Bunch> text(Match match, String text) {
        return match.number(DOWN, List.of(Match.control(MessageType.DEBUG_TEXT, text)));
    }

    private Match say(Fate fate, String text) {
        return match.send(DOWN, fate, text(match, text));
    }

    private static List<Long> counts(Observed observed, Counter... counters) {
        return Stream.of(counters).map(observed::total).toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"4.21", "4.22", "5.5", "5.8"})
    void lostRefusedAndMissedPacketsAreKeptApart(String engine) {
        Match played = new Match(Profile.engine(engine)).join("Tester");
        for (Fate fate : List.of(
                Fate.LOST_BEFORE_TAP,
                Fate.LOST_AFTER_TAP,
                Fate.LOST_AFTER_TAP,
                Fate.MISSED_BY_TAP,
                Fate.MISSED_BY_TAP,
                Fate.MISSED_BY_TAP)) {
            played.send(DOWN, fate, List.of()).play(1);
        }
        Observed observed = Observed.of(played.datagrams);
        assertEquals(
                List.of(1L, 2L, 3L, 0L),
                counts(
                        observed,
                        Counter.LOST_PACKETS,
                        Counter.REFUSED_PACKETS,
                        Counter.MISSED_PACKETS,
                        Counter.UNEXPLAINED_PACKETS));
        assertEquals(
                2,
                observed.verdicts.stream()
                        .filter(verdict -> verdict.endsWith("refused"))
                        .count());
    }

    @Test
    void aLostBunchIsAwaited() {
        List<Bunch> lost = text(match, "first");
        match.send(DOWN, Fate.LOST_BEFORE_TAP, lost);
        say(Fate.DELIVERED, "second").send(UP).send(DOWN, Fate.DELIVERED, lost);
        Observed observed = Observed.live(match.datagrams);
        assertEquals(List.of("first", "second"), observed.debugTexts());
        assertEquals(0, observed.total(Counter.SKIPPED_BUNCHES));
    }

    @Test
    void aResendThatWasSeenTwiceIsDeliveredOnce() {
        List<Bunch> twice = text(match, "once");
        Observed observed = Observed.of(
                match.send(DOWN, Fate.LOST_AFTER_TAP, twice).play(1).send(DOWN, Fate.DELIVERED, twice).datagrams);
        assertEquals(List.of("once"), observed.debugTexts());
        assertEquals(1, observed.total(Counter.RESENT_BUNCHES));
    }

    @Test
    void anAcknowledgedHoleIsSkippedOnceItCannotComeLate() {
        say(Fate.MISSED_BY_TAP, "missed");
        say(Fate.DELIVERED, "after");
        assertEquals(List.of(), Observed.live(match.datagrams).debugTexts());
        assertEquals(List.of(), Observed.live(match.send(UP).datagrams).debugTexts());
        assertEquals(List.of("after"), Observed.live(match.play(30).datagrams).debugTexts());
    }

    @Test
    void aHoleBesideALossWaitsForTheResend() {
        match.send(DOWN, Fate.MISSED_BY_TAP, List.of());
        List<Bunch> lost = text(match, "first");
        match.send(DOWN, Fate.LOST_BEFORE_TAP, lost);
        say(Fate.DELIVERED, "second").send(UP).send(DOWN, Fate.DELIVERED, lost);
        assertEquals(List.of("first", "second"), Observed.live(match.datagrams).debugTexts());
    }

    @Test
    void withOneDirectionAHoleIsSkippedAfterABoundedWait() {
        say(Fate.MISSED_BY_TAP, "missed");
        say(Fate.DELIVERED, "after").time += 3 * SECOND;
        match.send(DOWN).datagrams.removeIf(datagram -> datagram.source().equals(Match.CLIENT));
        assertEquals(List.of("after"), Observed.live(match.datagrams).debugTexts());
    }

    @Test
    void aHoleLongerThanEitherSequenceStallsNothing() {
        int before = match.datagrams.size();
        match.play(2600).datagrams.subList(before, match.datagrams.size()).clear();
        match.play(2);
        Observed observed = Observed.live(say(Fate.DELIVERED, "after").datagrams);
        assertEquals(List.of("after"), observed.debugTexts());
        assertEquals(List.of(0L, 5200L), counts(observed, Counter.LOST_PACKETS, Counter.UNEXPLAINED_PACKETS));
    }

    @Test
    void aMissedFragmentLosesItsActorAlone() {
        List<Bunch> fragments = match.spawn(5, "YardCrate", Vector.ZERO, 9000);
        for (int i = 0; i < fragments.size(); i++) {
            match.send(DOWN, i == 2 ? Fate.MISSED_BY_TAP : Fate.DELIVERED, List.of(fragments.get(i)));
        }
        Observed observed = Observed.live(match.send(UP)
                .send(DOWN, match.update(DOWN, 5, Bunch.RELIABLE, 8))
                .play(30)
                .datagrams);
        assertEquals(
                List.of(2L, 1L, 0L),
                counts(observed, Counter.ACTOR_OPENS, Counter.UNKNOWN_ACTORS, Counter.DAMAGED_BUNCHES));
    }

    @Test
    void duplicatesAndReorderingStayVisibleAndDeliverOnce() {
        say(Fate.DELIVERED, "one");
        say(Fate.DELIVERED, "two");
        List<Datagram> datagrams = match.datagrams;
        Collections.swap(datagrams, datagrams.size() - 1, datagrams.size() - 2);
        datagrams.add(datagrams.get(datagrams.size() - 1));
        Observed observed = Observed.of(match.send(UP).datagrams);
        assertEquals(List.of("one", "two"), observed.debugTexts());
        assertEquals(
                List.of(1L, 1L, 0L, 0L),
                counts(
                        observed,
                        Counter.REORDERED_PACKETS,
                        Counter.DUPLICATE_PACKETS,
                        Counter.MISSED_PACKETS,
                        Counter.UNEXPLAINED_PACKETS));
    }

    @Test
    void aPacketThatComesAfterItsAckGetsOneVerdict() {
        match.send(DOWN).send(UP);
        Collections.swap(match.datagrams, match.datagrams.size() - 1, match.datagrams.size() - 2);
        Observed observed = Observed.of(match.datagrams);
        assertEquals(Set.copyOf(observed.verdicts).size(), observed.verdicts.size());
        assertEquals(0, observed.total(Counter.MISSED_PACKETS));
    }

    @Test
    void bothSequencesWrap() {
        Observed observed =
                Observed.of(new Match(PROFILE, 16_380, 16_383).join("Tester").play(40).datagrams);
        assertEquals(observed.total(Counter.DATA_PACKETS) - 1, observed.total(Counter.ACKNOWLEDGED_PACKETS));
        assertEquals(
                List.of(2L, 0L, 0L),
                counts(observed, Counter.ACTOR_OPENS, Counter.SKIPPED_BUNCHES, Counter.RESENT_BUNCHES));
    }

    @ParameterizedTest
    @CsvSource({"4.22,0", "4.27,0", "5.1,0", "5.5,0", "5.5,20"})
    void aRestartCarriesTheConnectionToANewAddress(String engine, int skipped) {
        Endpoint moved = Endpoint.ipv4(0xCB007105, 40_000);
        Match played = new Match(Profile.engine(engine))
                .join("Tester")
                .play(20)
                .moveTo(moved)
                .play(3);
        played.send(DOWN, Fate.DELIVERED, text(played, "still here"));
        Observed observed = Observed.of(played.datagrams.subList(skipped, played.datagrams.size()));
        assertEquals(List.of(Match.CLIENT, moved), observed.only().clientAddresses());
        assertEquals(List.of("still here"), observed.debugTexts());
        assertEquals(List.of(), observed.damage);
    }

    @Test
    void aRestartOnTheSameAddressIsTheSameConnection() {
        assertEquals(
                9,
                Observed.of(match.moveTo(Match.CLIENT).play(2).datagrams).only().total(Counter.HANDSHAKE_PACKETS));
    }

    @ParameterizedTest
    @CsvSource({"4.22,both", "5.5,both", "4.22,client", "5.5,server"})
    void aNewHandshakeOnTheSamePortsIsANewConnection(String engine, String captured) {
        Match first = new Match(Profile.engine(engine)).standard();
        Match second = new Match(first.profile, 12_000, 9000);
        second.time = first.time;
        first.datagrams.addAll(second.standard().datagrams);
        first.datagrams.removeIf(
                datagram -> captured.equals(datagram.source().equals(Match.SERVER) ? "client" : "server"));
        Observed observed = Observed.of(first.datagrams);
        assertEquals(2, observed.connections.size());
        // The payloads are random, so how much of them happens to be readable differs.
        Set<Counter> byChance =
                Set.of(Counter.EXACT_BLOCKS, Counter.STOCK_BLOCKS, Counter.READ_BITS, Counter.PROPERTY_UPDATES);
        for (Counter counter : EnumSet.complementOf(EnumSet.copyOf(byChance))) {
            assertEquals(
                    observed.connections.get(0).total(counter) == 0,
                    observed.connections.get(1).total(counter) == 0,
                    counter.key());
        }
        assertEquals(
                captured.equals("both") ? 4 : 2, observed.connections.get(1).total(Counter.HANDSHAKE_PACKETS));
    }

    @ParameterizedTest
    @CsvSource({"4.22,5.5", "5.5,5.1", "5.5,4.27"})
    void theNextConnectionOnTheSamePortsMaySpeakAnotherVersion(String before, String after) {
        Match first = new Match(Profile.engine(before)).join("Tester");
        Match second = new Match(Profile.engine(after), 12_000, 9000);
        second.time = first.time;
        first.datagrams.addAll(second.standard().datagrams);
        Observed observed = Observed.of(first.datagrams);
        assertEquals(
                List.of(first.profile, second.profile),
                observed.connections.stream().map(Connection::profile).toList());
        assertEquals(List.of(), observed.damage);
    }

    @Test
    void aNewHelloIsANewConnectionEvenWithoutItsHandshake() {
        Match second = new Match(PROFILE, 12_000, 9000);
        second.time = match.time;
        match.datagrams.addAll(second.login("Second").datagrams);
        assertEquals(
                List.of("Tester", "Second"),
                Observed.of(match.datagrams).connections.stream()
                        .map(connection -> connection.login().player())
                        .toList());
    }

    @Test
    void oneWildAckLosesNoPacket() {
        Datagram last = match.send(UP).datagrams.remove(match.datagrams.size() - 1);
        Packet.Data data = (Packet.Data) PacketCodec.read(last, UP, PROFILE);
        PacketHeader wild = new PacketHeader(
                data.header().sequence(),
                data.header().ack() + 64,
                data.header().history(),
                PacketInfo.NONE);
        match.tap(UP, PacketCodec.write(new Packet.Data(data.prefix(), wild, List.of(), List.of()), UP, PROFILE));
        assertEquals(
                List.of(0L, 0L),
                counts(Observed.of(match.play(3).datagrams), Counter.LOST_PACKETS, Counter.REFUSED_PACKETS));
    }

    @Test
    void strayHandshakePacketsBelongToTheirConnection() {
        match.greet(HandshakeType.INITIAL, false, Cookie.ZERO)
                .greet(HandshakeType.ACK, false, match.cookie)
                .play(2)
                .send(UP, Match.close(0, CloseReason.DESTROYED));
        assertEquals(6, Observed.of(match.datagrams).only().total(Counter.HANDSHAKE_PACKETS));
    }

    @Test
    void joinsThatFailInTheHandshakeAreConnectionsToo() {
        Match failing = new Match(PROFILE)
                .greet(HandshakeType.INITIAL, false, Cookie.ZERO)
                .greet(HandshakeType.INITIAL, false, Cookie.ZERO);
        assertEquals("unanswered", Observed.of(failing.datagrams).only().login().outcome());
        assertEquals(
                "wrong version",
                Observed.of(failing.greet(HandshakeType.VERSION_UPGRADE, false, Cookie.ZERO).datagrams)
                        .only()
                        .login()
                        .outcome());
    }

    @Test
    void beaconsAreRecognised() {
        Match beacon = new Match(PROFILE)
                .handshake()
                .hello()
                .send(DOWN, Match.control(MessageType.BEACON_WELCOME))
                .send(UP, Match.control(MessageType.BEACON_JOIN, "Lobby", UniqueId.EMPTY));
        Login login = Observed.of(beacon.datagrams).only().login();
        assertEquals(List.of("beacon", "Lobby"), List.of(login.outcome(), login.beaconType()));
    }

    @Test
    void voiceAndIrisAreCounted() {
        match.send(
                UP,
                Bunch.of(1, ChannelType.VOICE, Bunch.OPEN | Bunch.RELIABLE, match.noise(200)),
                Bunch.of(1, ChannelType.VOICE, 0, match.noise(200)));
        match.send(DOWN, Bunch.of(2, ChannelType.DATA_STREAM, Bunch.OPEN | Bunch.RELIABLE, Bits.EMPTY));
        Observed observed = Observed.of(match.datagrams);
        assertEquals(
                List.of(2L, 1L, 2L),
                counts(observed, Counter.VOICE_BUNCHES, Counter.IRIS_BUNCHES, Counter.ACTOR_OPENS));
        assertTrue(observed.only().login().usesIris());
    }

    @Test
    void aDestructionNoticeIsAnActorThatOpensAndCloses() {
        Bits notice = new ActorBunch(List.of(), Spawn.existing(88), Bits.EMPTY, List.of()).toBits(DOWN, PROFILE);
        match.send(
                DOWN,
                Bunch.of(9, ChannelType.ACTOR, Bunch.OPEN | Bunch.RELIABLE, notice)
                        .closing(CloseReason.DESTROYED));
        Actor actor = Observed.of(match.datagrams).actors.get(2);
        assertEquals(List.of(Spawn.existing(88), CloseReason.DESTROYED), List.of(actor.spawn(), actor.closeReason()));
    }

    @Test
    void anIdleConnectionEndsButOneWildTimeDoesNotEndIt() {
        match.time += 9000 * SECOND;
        match.send(UP).time -= 9000 * SECOND;
        assertEquals(0, Observed.live(match.play(3).datagrams).ended);
        match.time += 400 * SECOND;
        match.client = Match.CLIENT.withPort(53);
        assertEquals(1, Observed.live(match.send(UP).send(UP).datagrams).ended);
    }

    @Test
    void damageNeverStopsTheDecoder() {
        Random random = new Random(11);
        List<Datagram> healthy = new Match(PROFILE).standard().datagrams;
        long damaged = 0;
        for (int round = 0; round < 300; round++) {
            List<Datagram> datagrams = new ArrayList<>(healthy);
            int victim = random.nextInt(datagrams.size());
            Datagram original = datagrams.get(victim);
            byte[] bytes = Arrays.copyOf(
                    original.payload().toBytes(),
                    round % 4 == 0 ? 1 + random.nextInt(original.size()) : original.size());
            bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(8));
            datagrams.set(
                    victim,
                    new Datagram(
                            original.number(),
                            original.time(),
                            original.source(),
                            original.destination(),
                            Bits.of(bytes)));
            Observed observed = Observed.of(datagrams);
            assertTrue(observed.total(Counter.DECODED_PACKETS) >= healthy.size() - 5, "round " + round);
            damaged += observed.total(Counter.DAMAGED_PACKETS);
        }
        assertTrue(damaged > 50);
    }
}
