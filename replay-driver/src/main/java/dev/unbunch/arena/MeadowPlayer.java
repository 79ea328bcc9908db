package dev.unbunch.arena;

import dev.unbunch.actor.Vector;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.control.UniqueId;
import dev.unbunch.driver.ClientDriver;
import dev.unbunch.driver.ClientLogin;
import dev.unbunch.driver.DriverSettings;
import dev.unbunch.driver.NetConnection;
import dev.unbunch.driver.Outlet;
import dev.unbunch.net.Endpoint;
import dev.unbunch.profile.Profile;
import dev.unbunch.value.Value;
import dev.unbunch.world.ClientActor;
import dev.unbunch.world.ClientWorld;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** A client of {@link MeadowGame}. It predicts its moves, saves them until they are answered, and replays them after a correction. */
final class MeadowPlayer implements PracticePlayer {
    /** As in the engine, a client that has saved this many moves forgets them all. */
    private static final int MAX_SAVED_MOVES = 96;

    private static final int TICKS_PER_PENDING_MOVE = 7;
    private static final int TICKS_PER_OLD_MOVE = 10;

    private final ClientWorld world;
    private final ClientDriver driver;
    private final MoveCalls calls;
    private final Route route;
    private final Deque<Move> saved = new ArrayDeque<>();
    private @Nullable ClientActor controller;
    private long pawnGuid;
    private Vector location = Vector.ZERO;
    private @Nullable Move pending;
    private float clock;
    private long ticks;

    MeadowPlayer(DriverSettings settings, Endpoint server, String name, Outlet outlet, long seed) {
        Random random = new Random(seed);
        Profile profile = settings.profile();
        route = new Route(new Random(random.nextLong()));
        calls = new MoveCalls(profile.release());
        world = new ClientWorld(MeadowClasses.of(profile.release()).catalog(profile));
        ClientLogin login = ClientLogin.player("?Name=" + name, UniqueId.offline(name));
        driver = new ClientDriver(settings, server, login, this, outlet, new Random(random.nextLong()));
    }

    @Override
    public ClientDriver driver() {
        return driver;
    }

    @Override
    public ClientWorld world() {
        return world;
    }

    @Override
    public boolean isPlaying() {
        return ticks > 0;
    }

    @Override
    public void play() {
        NetConnection connection = driver.connection();
        ClientActor pawn = world.actor(pawnGuid);
        if (connection == null || controller == null || pawn == null) {
            return;
        }
        if (ticks++ == 0) {
            location = pawn.spawnLocation();
            world.call(connection, controller, "ServerAcknowledgePossession", pawn.reference());
        }
        Move old = ticks % TICKS_PER_OLD_MOVE == 0 && saved.size() > 1 ? saved.getFirst() : null;
        Move move = predict();
        if (ticks % TICKS_PER_PENDING_MOVE == 0) {
            pending = move;
        } else {
            calls.sendMoves((rpc, arguments) -> world.call(connection, pawn, rpc, arguments), old, pending, move);
            pending = null;
        }
    }

    private Move predict() {
        float previous = clock;
        clock = (clock > Move.CLOCK_PERIOD ? clock - Move.CLOCK_PERIOD : clock) + 1f / ArenaGame.TICK_RATE;
        if (saved.size() == MAX_SAVED_MOVES) {
            saved.clear();
        }
        return perform(new Move(clock, route.steer(location), location), previous);
    }

    private Move perform(Move input, float previousTime) {
        location = input.from(location, previousTime);
        Move move = new Move(input.time(), input.acceleration(), location);
        saved.add(move);
        return move;
    }

    @Override
    public void actorBunch(NetConnection connection, Bunch bunch) {
        world.receive(connection, bunch, (actor, rpc, arguments) -> {
            MoveCalls.Answer answer = MoveCalls.answer(rpc, arguments);
            if (answer != null) {
                reconcile(answer);
            } else if (rpc.equals("ClientRestart")) {
                controller = actor;
                pawnGuid = ((Value.Reference) arguments.get(0)).guid();
            }
        });
    }

    private void reconcile(MoveCalls.Answer answer) {
        if (saved.stream().noneMatch(move -> move.time() == answer.time())) {
            return;
        }
        saved.removeIf(move -> move.since(answer.time()) <= 0);
        Vector correction = answer.correction();
        if (correction != null) {
            location = correction;
            List<Move> unanswered = List.copyOf(saved);
            saved.clear();
            float previous = answer.time();
            for (Move move : unanswered) {
                previous = perform(move, previous).time();
            }
        }
    }
}
