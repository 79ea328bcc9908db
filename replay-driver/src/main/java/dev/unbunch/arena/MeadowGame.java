package dev.unbunch.arena;

import dev.unbunch.actor.Vector;
import dev.unbunch.bits.Name;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.control.LoginUrl;
import dev.unbunch.driver.NetConnection;
import dev.unbunch.profile.Profile;
import dev.unbunch.schema.Schema;
import dev.unbunch.value.Value;
import dev.unbunch.world.ServerActor;
import dev.unbunch.world.ServerWorld;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The practice game of the movement scenarios. Its classes descend from the engine's, and its players move by the stock
 * RPCs. The server runs each move itself, and corrects a client that ended up elsewhere, so lost moves cause corrections.
 */
public final class MeadowGame implements PracticeGame {
    /** The centre of the area in which the server of {@code rubber-banding} holds players back, unknown to their clients. */
    public static final Vector BOG = new Vector(3000, -2000, 90);

    public static final double BOG_RADIUS = 800;

    /** How far back the bog puts a player each time, in cm. */
    public static final double BOG_ERROR = 100;

    private static final int CALLS_PER_ANSWER = 4;
    private static final int CALLS_PER_BOG_ERROR = 2 * CALLS_PER_ANSWER;

    /** A client this many cm from the server's result is taken to be right. */
    private static final double TOLERANCE = Math.sqrt(3);

    /** Players start this far from the bog, so that even a short match has some play before the fault. */
    private static final double START_DISTANCE = 2000;

    private static final int FIRST_PLAYER_ID = 256;

    private static final class Player {
        final ServerActor controller;
        final Walker walker;
        final MoveChecks checks = new MoveChecks();
        long calls;

        Player(ServerActor controller, Walker walker) {
            this.controller = controller;
            this.walker = walker;
        }
    }

    private final Scenario scenario;
    private final Consumer<String> log;
    private final MeadowClasses classes;
    private final MoveCalls calls;
    private final ServerWorld world;
    private final Map<Walker, Route> bots = new LinkedHashMap<>();
    private final Map<NetConnection, Player> players = new LinkedHashMap<>();
    private int nextId = FIRST_PLAYER_ID;
    private boolean answers = true;
    private long now;
    private long tick;

    /** {@code log} is told of each player who joins or leaves. */
    MeadowGame(Profile profile, Scenario scenario, int botCount, long seed, Consumer<String> log) {
        this.scenario = scenario;
        this.log = log;
        Random random = new Random(seed);
        classes = MeadowClasses.of(profile.release());
        calls = new MoveCalls(profile.release());
        world = new ServerWorld(classes.catalog(profile), random.nextInt(40), Math.floorMod(seed - 1, 37));
        ServerActor gameState = world.spawn(classes.gameState(), Vector.ZERO);
        gameState.set("GameModeClass", world.exportClass(gameState, "MeadowGameMode"));
        gameState.set("bReplicatedHasBegunPlay", true);
        gameState.set("Round", 1);
        for (int i = 1; i <= botCount; i++) {
            Walker bot = new Walker(world, classes, "Bot" + i, nextId++, Route.spot(random), 0);
            bot.state.set("bIsABot", true);
            bots.put(bot, new Route(new Random(random.nextLong())));
        }
    }

    /** How the moves of each player who is here have fared. */
    public List<MoveChecks> checks() {
        return players.values().stream().map(player -> player.checks).toList();
    }

    @Override
    public ServerWorld world() {
        return world;
    }

    @Override
    public Schema schema() {
        return classes.schema();
    }

    @Override
    public boolean hasPlayers() {
        return !players.isEmpty();
    }

    @Override
    public void spectate(NetConnection recording) {
        ServerActor controller = world.spawn(classes.controller(), Vector.ZERO);
        controller.setOwner(recording);
        world.addViewer(recording, controller);
    }

    @Override
    public void tick(long time, long age) {
        now = time;
        tick++;
        answers = scenario != Scenario.UNANSWERED_MOVES || age < 0;
        bots.forEach((bot, route) -> {
            Vector from = bot.character.location();
            Move move = new Move(seconds(), route.steer(from), from);
            bot.moveTo(move.travel(from, 1.0 / ArenaGame.TICK_RATE), move, seconds());
        });
        world.replicate(time);
    }

    private float seconds() {
        return (float) ((double) tick / ArenaGame.TICK_RATE);
    }

    @Override
    public String map() {
        return "/Game/Maps/Meadow";
    }

    @Override
    public String classPath() {
        return "/Script/Meadow.MeadowGameMode";
    }

    @Override
    public @Nullable String preLogin(LoginUrl url) {
        return Seating.refusal(url, players.size());
    }

    @Override
    public void join(NetConnection connection, LoginUrl url) {
        String name = Seating.name(url);
        int room = Seating.freeRoom(world);
        Vector start = start(name);
        ServerActor controller = world.spawn(classes.controller(), start, room);
        Walker walker = new Walker(world, classes, name, nextId++, start, room);
        controller.setOwner(connection);
        controller.set("PlayerState", walker.state.reference());
        controller.set("Pawn", walker.character.reference());
        controller.set("Coins", 25);
        walker.state.set("Owner", controller.reference());
        walker.character.setOwner(connection);
        walker.character.set("Owner", controller.reference());
        walker.character.set("Controller", controller.reference());
        players.put(connection, new Player(controller, walker));
        world.addViewer(connection, walker.character);
        world.call(controller, "ClientCapBandwidth", new Value.Int(100_000));
        world.call(controller, "ClientVoiceHandshakeComplete");
        world.call(controller, "ClientSetCameraMode", new Value.Named(new Name.Hardcoded(204)));
        world.call(controller, "ClientRestart", walker.character.reference());
        log.accept(name + " joined from " + connection.peer());
    }

    /** By name, so that a player starts in the same place whoever joined first. */
    private static Vector start(String name) {
        double angle = name.hashCode();
        return new Vector(
                Math.rint(BOG.x() + START_DISTANCE * StrictMath.cos(angle)),
                Math.rint(BOG.y() + START_DISTANCE * StrictMath.sin(angle)),
                BOG.z());
    }

    @Override
    public void actorBunch(NetConnection connection, Bunch bunch) {
        Player player = players.get(connection);
        if (player == null) {
            return;
        }
        world.receive(connection, bunch, (actor, rpc, arguments) -> {
            if (rpc.equals("ServerAcknowledgePossession")) {
                player.checks.acknowledgePossession(
                        ((Value.Reference) arguments.get(0)).guid() == player.walker.character.guid());
                return;
            }
            List<Move> moves = MoveCalls.moves(rpc, arguments);
            for (int i = 0; i < moves.size(); i++) {
                Move move = moves.get(i);
                if (i < moves.size() - 1 || rpc.equals("ServerMoveOld")) {
                    if (player.checks.isNew(move)) {
                        run(player, move);
                    }
                } else if (run(player, move) && ++player.calls % CALLS_PER_ANSWER == 0 && answers) {
                    answer(player, move);
                }
            }
        });
    }

    private boolean run(Player player, Move move) {
        Vector end = move.from(player.walker.character.location(), player.checks.lastTime());
        boolean accepted = player.checks.accept(move, now);
        // Written so that NaN fails it too.
        if (accepted && end.distanceTo(Vector.ZERO) < 2 * Route.EXTENT) {
            player.walker.moveTo(end, move, seconds());
        }
        return accepted;
    }

    private void answer(Player player, Move move) {
        ServerActor pawn = player.walker.character;
        // The bog waits until the client has taken the last correction, so that its errors do not add up.
        if (scenario == Scenario.RUBBER_BANDING
                && player.calls % CALLS_PER_BOG_ERROR == 0
                && pawn.location().distanceTo(BOG) < BOG_RADIUS
                && agrees(pawn, move)) {
            player.walker.moveTo(move.travel(pawn.location(), -BOG_ERROR / Move.WALK_SPEED), move, seconds());
        }
        MoveCalls.Caller caller = (rpc, arguments) -> world.call(pawn, rpc, arguments);
        if (agrees(pawn, move)) {
            calls.sendAck(caller, move);
        } else {
            calls.sendCorrection(caller, move, pawn.location());
        }
    }

    private static boolean agrees(ServerActor pawn, Move move) {
        return pawn.location().distanceTo(move.location()) <= TOLERANCE;
    }

    @Override
    public void closed(NetConnection connection) {
        Player player = players.remove(connection);
        world.removeViewer(connection);
        if (player == null) {
            log.accept(connection.peer() + " left: " + connection.closeReason());
            return;
        }
        List.of(player.controller, player.walker.character, player.walker.state).forEach(world::destroy);
        log.accept(player.walker.name + " left: " + connection.closeReason() + " (" + player.checks + ")");
    }
}
