package dev.unbunch.rerun;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.arena.ArenaGame;
import dev.unbunch.arena.MeadowGame;
import dev.unbunch.arena.MoveChecks;
import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.driver.DriverSettings;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.VirtualNetwork;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
import dev.unbunch.profile.Profile;
import dev.unbunch.schema.Schema;
import dev.unbunch.session.PerConnection;
import dev.unbunch.session.SessionDecoder;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import dev.unbunch.world.StockGame;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reruns of games that descend from the engine's classes, with no schema. */
class StockRerunTest {
    private static final long PATIENCE = 10 * DriverSettings.SECOND;
    private static final int MOVES = 30;

    private final RerunTally tally = new RerunTally();

    private RerunClient start(List<Datagram> recorded, VirtualNetwork network, double speed, int rounds)
            throws Exception {
        List<ScriptReader> readers = new ArrayList<>();
        SessionDecoder decoder = new SessionDecoder(new ProfileChoice.Infer(), new PerConnection(connection -> {
            readers.add(new ScriptReader(connection, unused -> Schema.EMPTY));
            return readers.get(0);
        }));
        decoder.allowBatches();
        recorded.forEach(decoder::accept);
        decoder.finish();
        ClientScript script = readers.get(0).script();
        Endpoint address = VirtualNetwork.client(1);
        RerunClient client = new RerunClient(
                script,
                script.login(),
                false,
                new Pace(speed, rounds, PATIENCE),
                VirtualNetwork.SERVER,
                network.outlet(() -> address),
                new Random(1),
                tally);
        network.attach(
                address,
                client,
                (from, payload) -> client.receive(from, payload, network.now),
                () -> client.tick(network.now));
        return client;
    }

    private static SimulatedMatch meadow(String engine, long seed) {
        return new SimulatedMatch(Profile.engine(engine), Scenario.STOCK_MOVEMENT, NetEmulation.NONE, seed);
    }

    private MoveChecks rerunOnMeadow(String engine, int ticks, double speed, int rounds) throws Exception {
        SimulatedMatch live = meadow(engine, 8);
        RerunClient client = start(meadow(engine, 1).play(1, ticks), live.network, speed, rounds);
        live.network.runUntil(live.game::hasPlayers);
        MoveChecks checks = ((MeadowGame) live.game).checks().get(0);
        live.network.runUntil(client::isFinished);
        return checks;
    }

    @ParameterizedTest
    @CsvSource({"5.5,3", "5.5,0.5", "5.1,2", "4.27,2", "4.25,3"})
    void theServerRunsEveryMoveOfALoopedRerun(String engine, double speed) throws Exception {
        MoveChecks checks = rerunOnMeadow(engine, 59, speed, 3);
        assertEquals(
                List.of(3 * 60L, 0L, 0L, 0L),
                List.of(checks.accepted(), checks.stale(), checks.early(), checks.unpossessed()));
        assertEquals(List.of(Map.of(), Map.of()), List.of(tally.skipped, tally.asRecorded));
    }

    @Test
    void aRecordingMayOutlastTheMovementClock() throws Exception {
        int moves = 243 * ArenaGame.TICK_RATE;
        MoveChecks checks = rerunOnMeadow("5.5", moves - 1, 20, 2);
        assertEquals(List.of(2L * moves, 0L, 0L), List.of(checks.accepted(), checks.stale(), checks.early()));
    }

    @Test
    void theServerNoticesMovesSentWithNoClock() throws Exception {
        assertTrue(rerunOnMeadow("5.5", 59, Double.POSITIVE_INFINITY, 1).early() > 0);
    }

    private static StockGame game(String engine, int guidOffset) {
        return new StockGame(engine, UnaryOperator.identity(), guidOffset, 0);
    }

    /** Plays a game, and reruns it twice over on a server whose NetGUIDs are higher by 1000. Returns that server. */
    private StockGame rerun(StockGame first, String engine) throws Exception {
        StockGame second = game(engine, 500);
        second.network.runUntil(start(first.play(MOVES), second.network, 1, 2)::isFinished);
        return second;
    }

    private static List<Struct> calls(StockGame game, String rpc) {
        return game.executed.stream()
                .filter(call -> call.name().equals(rpc))
                .map(call -> (Struct) call.value())
                .toList();
    }

    private static List<Long> guids(StockGame game, String rpc) {
        List<Long> guids = new ArrayList<>();
        Arguments noting = new Arguments(
                guid -> {
                    guids.add(guid);
                    return guid;
                },
                time -> time);
        calls(game, rpc).forEach(call -> noting.rewrite(rpc, call));
        return guids.stream().distinct().toList();
    }

    private static void assertTimesRise(StockGame game, String rpc) {
        List<Double> times = calls(game, rpc).stream()
                .flatMap(call -> StockMoves.times(rpc, call).stream())
                .toList();
        assertEquals(2 * MOVES, times.size());
        assertEquals(times.stream().sorted().distinct().toList(), times);
    }

    @ParameterizedTest
    @CsvSource({"5.5,ServerMovePacked", "4.25,ServerMove"})
    void thePawnAndTheBaseAreThoseOfTheNewSession(String engine, String move) throws Exception {
        StockGame first = game(engine, 0);
        first.standsOnBot = true;
        StockGame second = rerun(first, engine);
        for (String rpc : List.of("ServerAcknowledgePossession", move)) {
            assertEquals(List.of(guids(first, rpc).get(0) + 1000), guids(second, rpc));
        }
        assertTimesRise(second, move);
    }

    private static Struct.Part rest(BitWriter bits) {
        return new Struct.Part(2, "rest", new Value.Raw(bits.toBits()));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void fieldsBehindTheStockOnesAreKept(boolean holdATime) throws Exception {
        Struct.Part own = rest(new BitWriter()
                .uint(0, 3)
                .uint(holdATime ? Float.floatToIntBits(0.01f) : 0, 32)
                .uint(1, 9));
        StockGame first = game("5.5", 0);
        first.editMove = stock -> new Struct(List.of(stock.parts().get(0), own));
        StockGame second = rerun(first, "5.5");
        assertTimesRise(second, "ServerMovePacked");
        calls(second, "ServerMovePacked")
                .forEach(call -> assertEquals(own.value(), ((Struct) call.get(0)).find("rest")));
        assertEquals(holdATime ? 2 * MOVES : 0, tally.asRecorded.getOrDefault(AsRecorded.EARLIER_MOVES.reason, 0L));
    }

    private static Struct prefixed() {
        return new Struct(List.of(rest(new BitWriter().uint(-1, 32).uint(5, 20))));
    }

    @Test
    void aMoveThatCannotBeReadIsSentAsItWasAndCounted() throws Exception {
        StockGame first = game("5.5", 0);
        AtomicInteger sent = new AtomicInteger();
        first.editMove = stock -> sent.incrementAndGet() == MOVES ? prefixed() : stock;
        List<Struct> rerun = calls(rerun(first, "5.5"), "ServerMovePacked");
        assertEquals(calls(first, "ServerMovePacked").get(MOVES - 1), rerun.get(2 * MOVES - 1));
        assertEquals(2 * (MOVES - 1), tally.movesRewritten);
        assertEquals(2, tally.asRecorded.get(AsRecorded.UNREADABLE_MOVE.reason));
    }

    @Test
    void movesThatAreNeverRecognisedAreCountedWithTheGamesOwnCalls() throws Exception {
        StockGame first = game("5.5", 0);
        first.editMove = stock -> prefixed();
        rerun(first, "5.5");
        assertEquals(0, tally.movesRewritten);
        assertEquals(Map.of(AsRecorded.UNKNOWN_CALL.reason, 2L * (MOVES + 1)), tally.asRecorded);
    }
}
