package dev.unbunch.route;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
import dev.unbunch.profile.Layer;
import dev.unbunch.profile.Profile;
import dev.unbunch.session.Connection;
import dev.unbunch.session.DecodedBlock;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.PacketEvent;
import dev.unbunch.session.PerConnection;
import dev.unbunch.session.SessionDecoder;
import dev.unbunch.session.SessionListener;
import dev.unbunch.testing.Match;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RouterTest {
    private static final Profile PROFILE = Profile.engine("5.5");

    /** Its handshake does not show the layer, so only data packets can. */
    private static final Profile LAYERED =
            PROFILE.toBuilder().layers(List.of(Layer.FLAG_BIT)).build();

    private static final Decoding INFER = Decoding.of(new ProfileChoice.Infer());

    /** Writes down what one shard is told. */
    private static final class Log implements SessionListener {
        final List<String> lines = new ArrayList<>();

        @Override
        public void connectionStarted(Connection connection) {
            lines.add("start " + connection.id() + " " + connection.client());
        }

        @Override
        public void packet(Connection connection, PacketEvent event) {
            lines.add(connection.id() + " " + event.datagram().time());
        }

        @Override
        public void connectionEnded(Connection connection) {
            lines.add("end " + connection.id() + " " + connection.login().player());
        }
    }

    /** Runs the shards as late as it may, and in any order, as threads could. */
    private static final class Shuffling implements Workers {
        private final Random random = new Random(1);
        private final List<Runnable> waiting = new ArrayList<>();

        @Override
        public void start(List<Runnable> shards) {
            assertTrue(waiting.isEmpty(), "a round began before the last was awaited");
            waiting.addAll(shards);
        }

        @Override
        public void await() {
            Collections.shuffle(waiting, random);
            waiting.forEach(Runnable::run);
            waiting.clear();
        }
    }

    /** Players who overlap in time. Every third one leaves, and another then joins from the same port. */
    private static List<Datagram> crowd() {
        List<Datagram> all = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            Match match = new Match(PROFILE, 100 + i, 7000 + i);
            match.client = Match.CLIENT.withPort(40_000 + i);
            match.time += i * 300_000_001L;
            all.addAll(
                    match.join("First" + i).play(100).send(Match.UP, Match.close(0, CloseReason.DESTROYED)).datagrams);
            if (i % 3 == 0) {
                Match next = new Match(PROFILE, 9000 + i, 3000 + i);
                next.client = match.client;
                next.time = match.time;
                all.addAll(next.join("Second" + i).play(40).datagrams);
            }
        }
        all.sort(Comparator.comparingLong(Datagram::time));
        return all;
    }

    private static List<List<String>> decode(Decoding decoding, Workers workers, boolean inRounds) {
        List<Log> logs = Stream.generate(Log::new).limit(Router.SHARDS).toList();
        Router router = new Router(decoding, logs::get, workers);
        if (inRounds) {
            router.decodeInRounds();
        }
        crowd().forEach(router::accept);
        router.finish();
        return logs.stream().map(log -> log.lines).toList();
    }

    private static List<String> sorted(List<List<String>> shards) {
        return shards.stream().flatMap(List::stream).sorted().toList();
    }

    @Test
    void eachShardIsToldTheSameInWhateverOrderTheShardsRun() {
        assertEquals(decode(INFER, Workers.NONE, true), decode(INFER, new Shuffling(), true));
    }

    @Test
    void roundsChangeNeitherTheConnectionsNorTheirNumbers() {
        List<String> inRounds = sorted(decode(INFER, new Shuffling(), true));
        assertEquals(
                80, inRounds.stream().filter(line -> line.startsWith("end ")).count());
        assertEquals(sorted(decode(INFER, Workers.NONE, false)), inRounds);
    }

    @Test
    void aSmallBudgetEndsTheSameConnectionsEarlyOnAnyWorkers() {
        Decoding tight = INFER.withMemoryBudget(20_000);
        List<List<String>> serial = decode(tight, Workers.NONE, true);
        assertTrue(
                sorted(serial).stream().filter(line -> line.startsWith("end ")).count() > 80);
        assertEquals(serial, decode(tight, new Shuffling(), true));
    }

    @Test
    void aListenerOfOneConnectionGetsTheBlocksThatItWants() {
        List<DecodedBlock> blocks = new ArrayList<>();
        SessionDecoder decoder = new SessionDecoder(INFER, new PerConnection(connection -> new SessionListener() {
            @Override
            public boolean wantsBlocks() {
                return true;
            }

            @Override
            public void block(Connection from, Arrival arrival, DecodedBlock block) {
                blocks.add(block);
            }
        }));
        new Match(PROFILE).join("Tester").datagrams.forEach(decoder::accept);
        decoder.finish();
        assertEquals(4, blocks.size());
    }

    @Test
    void aClientThatEndsALongPauseIsNotJudgedByItsFirstPacket() {

        List<Datagram> all = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            Match match = new Match(LAYERED, 100 + i, 7000 + i);
            match.client = Match.CLIENT.withPort(40_000 + i);
            // The last two join at the same moment, ten minutes after the first.
            match.time += i + (i == 0 ? 0 : 600_000_000_000L);
            all.addAll(match.join("Player" + i).play(20).datagrams);
        }
        assertEquals(List.of("end 1 Player0", "end 2 Player1", "end 3 Player2"), ends(all));
    }

    @Test
    void aClientThatStallsAfterItsHandshakeIsStillRead() {
        List<Datagram> all = new ArrayList<>();
        List<Datagram> stalling = new Match(LAYERED, 100, 7000).join("Slow").play(20).datagrams;
        for (int i = 0; i < stalling.size(); i++) {
            all.add(RouteClock.shift(stalling.get(i), i < 4 ? 0 : 100_000_000_000L));
        }
        Endpoint resolver = Match.CLIENT.withPort(53);
        for (int second = 1; second < 100; second++) {
            all.add(new Datagram(
                    0,
                    stalling.get(0).time() + second * 1_000_000_000L,
                    Match.CLIENT.withPort(second),
                    resolver,
                    Bits.ofHex("1234")));
        }
        assertEquals(List.of("end 1 Slow"), ends(all));
    }

    private static List<String> ends(List<Datagram> datagrams) {
        Log log = new Log();
        SessionDecoder decoder = new SessionDecoder(INFER, log);
        datagrams.stream().sorted(Comparator.comparingLong(Datagram::time)).forEach(decoder::accept);
        decoder.finish();
        return log.lines.stream()
                .filter(line -> line.startsWith("end "))
                .sorted()
                .toList();
    }
}
