package dev.unbunch.rerun;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.arena.ArenaClasses;
import dev.unbunch.arena.ArenaGame;
import dev.unbunch.arena.Scenario;
import dev.unbunch.arena.SimulatedMatch;
import dev.unbunch.control.LoginUrl;
import dev.unbunch.driver.DriverSettings;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.VirtualNetwork;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.net.Endpoint;
import dev.unbunch.profile.Profile;
import dev.unbunch.schema.Schema;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.PerConnection;
import dev.unbunch.session.SessionDecoder;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RerunTest {
    private static final Profile PROFILE = Profile.engine("5.5");
    private static final Pace ONCE = new Pace(1, 1, 10 * DriverSettings.SECOND);

    /** A call that a server executed, on whose actor, and when. */
    private record Executed(String player, String rpc, Struct arguments, long time) {
        String call() {
            return rpc + arguments;
        }
    }

    private final RerunTally tally = new RerunTally();
    private final List<Executed> recorded = new ArrayList<>();
    private final List<Executed> executed = new ArrayList<>();
    private final List<RerunClient> clients = new ArrayList<>();
    private SimulatedMatch live;

    private static SimulatedMatch match(int loss, long seed, List<Executed> calls) {
        SimulatedMatch match =
                new SimulatedMatch(PROFILE, Scenario.ARENA, new NetEmulation(0, 0, loss, 0, false), seed);
        ((ArenaGame) match.game)
                .reportCallsTo((actor, rpc, arguments) -> calls.add(new Executed(
                        actor.owner().peer() + " " + actor.layout().name(), rpc, arguments, match.network.now)));
        return match;
    }

    private void start(int recordedLoss, int loss, Pace pace, Function<Connection, Schema> schemas) throws Exception {
        List<ScriptReader> readers = new ArrayList<>();
        SessionDecoder decoder =
                new SessionDecoder(new Decoding(new ProfileChoice.Infer(), schemas), new PerConnection(connection -> {
                    readers.add(new ScriptReader(connection, schemas));
                    return readers.get(readers.size() - 1);
                }));
        match(recordedLoss, 1, recorded).play(3, 300).forEach(decoder::accept);
        decoder.finish();
        live = match(loss, 8, executed);
        for (ScriptReader reader : readers) {
            ClientScript script = reader.script();
            Endpoint address = VirtualNetwork.client(
                    1 + SimulatedMatch.NAMES.indexOf(new LoginUrl(script.login().text("url")).option("Name")));
            RerunClient client = new RerunClient(
                    script,
                    script.login(),
                    false,
                    pace,
                    VirtualNetwork.SERVER,
                    live.network.outlet(() -> address),
                    new Random(clients.size()),
                    tally);
            clients.add(client);
            live.network.attach(
                    address,
                    client,
                    (from, payload) -> client.receive(from, payload, live.network.now),
                    () -> client.tick(live.network.now));
        }
    }

    private void finish() {
        live.network.runUntil(() -> clients.stream().allMatch(RerunClient::isFinished));
    }

    private static Map<String, List<String>> byActor(List<Executed> calls, Predicate<String> rpc) {
        return calls.stream()
                .filter(call -> rpc.test(call.rpc))
                .collect(Collectors.groupingBy(
                        Executed::player, Collectors.mapping(Executed::call, Collectors.toList())));
    }

    @ParameterizedTest
    @CsvSource({"true,1", "false,1", "true,Infinity"})
    void theServerExecutesTheSameCallsOnTheMatchingActors(boolean schema, double speed) throws Exception {
        start(0, 0, new Pace(speed, 1, ONCE.patience()), schema ? ArenaClasses::schemaOf : connection -> Schema.EMPTY);
        finish();
        assertTrue(recorded.size() > 900);
        assertEquals(byActor(recorded, rpc -> true), byActor(executed, rpc -> true));
        assertEquals(
                List.of(3L, tally.bunchesSent, Map.of(), Map.of()),
                List.of(tally.joined, tally.bunchesRewritten, tally.skipped, tally.dropped));
    }

    @Test
    void throughLossEveryReliableCallComesOnceAndTheOthersInOrder() throws Exception {
        start(0, 20, ONCE, ArenaClasses::schemaOf);
        finish();
        Predicate<String> move = "ServerMove"::equals;
        assertEquals(byActor(recorded, move.negate()), byActor(executed, move.negate()));
        byActor(recorded, move).forEach((actor, sent) -> {
            List<String> got = byActor(executed, move).get(actor);
            assertEquals(sent.stream().filter(got::contains).toList(), got);
            assertEquals(0.8, (double) got.size() / sent.size(), 0.1);
        });
        assertEquals(0.2, (double) tally.packetsLost / (tally.packetsLost + tally.packetsDelivered), 0.05);
    }

    @Test
    void resendsInTheRecordingAreNotSentTwice() throws Exception {
        start(25, 0, ONCE, ArenaClasses::schemaOf);
        finish();
        assertEquals(byActor(recorded, "ServerFire"::equals), byActor(executed, "ServerFire"::equals));
    }

    @Test
    void loopsKeepToTheClockAndTheirTimestampsRunOn() throws Exception {
        start(0, 0, new Pace(2, 3, ONCE.patience()), ArenaClasses::schemaOf);
        finish();
        String player = executed.stream()
                .filter(call -> call.rpc.equals("ServerMove"))
                .findFirst()
                .orElseThrow()
                .player;
        List<Executed> moves = executed.stream()
                .filter(call -> call.rpc.equals("ServerMove") && call.player.equals(player))
                .toList();
        assertEquals(3 * byActor(recorded, "ServerMove"::equals).get(player).size(), moves.size());
        for (Executed move : moves) {
            assertEquals(
                    (move.time - moves.get(0).time) / 1e9,
                    ((Value.Float32) move.arguments.get(0)).value()
                            - ((Value.Float32) moves.get(0).arguments.get(0)).value(),
                    0.05);
        }
    }

    @Test
    void aServerThatDiesIsGivenUp() throws Exception {
        start(0, 0, new Pace(1, Long.MAX_VALUE, ONCE.patience()), ArenaClasses::schemaOf);
        live.network.run(100);
        live.network.blocked = datagram -> true;
        finish();
        assertEquals(Map.of("ConnectionTimeout", 3L), tally.dropped);
    }

    @Test
    void nothingIsSentForAnActorThatIsGone() throws Exception {
        start(0, 0, ONCE, ArenaClasses::schemaOf);
        live.network.run(60);
        List.copyOf(live.game.world().actors()).stream()
                .filter(actor -> actor.owner() != null && actor.layout().name().equals("ArenaCharacter"))
                .forEach(live.game.world()::destroy);
        live.network.run(3);
        long sent = tally.bunchesSent;
        finish();
        assertEquals(
                List.of(sent, Set.of("its actor's channel was closed")),
                List.of(tally.bunchesSent, tally.skipped.keySet()));
    }

    @Test
    void objectsInArgumentsAreReplacedAtAnyDepth() {
        assertEquals(hits(114), new Arguments(guid -> guid + 100, time -> time).rewrite("ServerHit", hits(14)));
    }

    private static Value hits(long target) {
        return Struct.of(new Value.Array(List.of(
                Struct.of(Value.Reference.to(target), new Value.Int(14)),
                Struct.of(Value.Reference.NONE, new Value.Int(1)))));
    }
}
