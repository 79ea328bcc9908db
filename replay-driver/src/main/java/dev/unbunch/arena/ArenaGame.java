package dev.unbunch.arena;

import dev.unbunch.actor.Rotator;
import dev.unbunch.actor.Vector;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.control.LoginUrl;
import dev.unbunch.driver.NetConnection;
import dev.unbunch.profile.Profile;
import dev.unbunch.schema.Schema;
import dev.unbunch.value.Value;
import dev.unbunch.world.ServerActor;
import dev.unbunch.world.ServerWorld;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rules of the practice game: bots wander and shoot, pickups come and go, and a stash trades. */
public final class ArenaGame implements PracticeGame {
    public static final int TICK_RATE = 30;
    static final String MAP = "/Game/Maps/Arena";
    static final String GAME_MODE = "/Script/Arena.ArenaGameMode";

    private static final int PICKUPS = 16;
    private static final int MAX_PROJECTILES = 64;

    private static final int SLOW_JOIN_TICKS = 6 * TICK_RATE;

    private record Waiting(NetConnection connection, LoginUrl url, long until) {}

    private record Player(ServerActor controller, Fighter fighter) {}

    private record Projectile(ServerActor actor, Fighter shooter, long expires) {}

    private final Scenario scenario;
    private final Random random;
    private final Consumer<String> log;
    private final ServerWorld world;
    private final Stash stash;
    private final Mischief mischief;
    private final ServerActor gameState;
    private final List<ServerActor> pickups = new ArrayList<>();
    private final Map<Fighter, Wanderer> bots = new LinkedHashMap<>();
    private final Map<NetConnection, Player> players = new LinkedHashMap<>();
    private final Deque<Projectile> projectiles = new ArrayDeque<>();
    private final Deque<Waiting> waiting = new ArrayDeque<>();
    private ServerWorld.Calls witness = (actor, rpc, arguments) -> {};
    private long tick;

    /** {@code log} is told of each player who joins or leaves. */
    public ArenaGame(Profile profile, Scenario scenario, int botCount, long seed, Consumer<String> log) {
        this.scenario = scenario;
        this.log = log;
        random = new Random(seed);
        world = new ServerWorld(ArenaClasses.catalog(profile), random.nextInt(40), Math.floorMod(seed - 1, 37));
        stash = new Stash(world, random);
        mischief = new Mischief(scenario, world, seed);
        gameState = world.spawn(ArenaClasses.GAME_STATE, Vector.ZERO);
        gameState.set("Seed", new Value.Int(Long.valueOf(seed).intValue()));
        for (int i = 0; i < PICKUPS; i++) {
            pickups.add(world.spawn(ArenaClasses.PICKUP, Wanderer.spot(random)));
            toggle(pickups.get(i));
        }
        for (int i = 1; i <= botCount; i++) {
            bots.put(
                    new Fighter(world, "Bot" + i, true, Wanderer.spot(random), 0),
                    new Wanderer(new Random(random.nextLong())));
        }
    }

    @Override
    public ServerWorld world() {
        return world;
    }

    @Override
    public Schema schema() {
        return ArenaClasses.SCHEMA;
    }

    /** Has every server RPC that is executed reported, just before it runs. */
    public void reportCallsTo(ServerWorld.Calls newWitness) {
        witness = newWitness;
    }

    @Override
    public void spectate(NetConnection recording) {
        ServerActor controller = world.spawn(ArenaClasses.CONTROLLER, Vector.ZERO);
        controller.setOwner(recording);
        world.addViewer(recording, controller);
    }

    Stash stash() {
        return stash;
    }

    @Override
    public boolean hasPlayers() {
        return !players.isEmpty();
    }

    /** Does what the scenario has game code do wrong. */
    private void misbehave(long age) {
        mischief.tick(age);
        while (!waiting.isEmpty() && waiting.element().until <= tick) {
            Waiting next = waiting.remove();
            seat(next.connection, next.url);
        }
    }

    @Override
    public void tick(long now, long age) {
        misbehave(age);
        tick++;
        gameState.set("ElapsedSeconds", tick / TICK_RATE);
        bots.forEach((bot, path) -> {
            bot.moveTo(path.step(bot.character.location()));
            if (random.nextInt(2 * TICK_RATE) == 0) {
                fire(bot, tick);
            }
        });
        moveProjectiles();
        if (tick % (TICK_RATE / 2) == 0) {
            stash.trade();
            toggle(pickups.get(random.nextInt(PICKUPS)));
            anyFighter().ifPresent(Fighter::rechargeShield);
        }
        if (scenario == Scenario.REGRESSED) {
            pickups.forEach(
                    pickup -> pickup.set("Spin", new Value.Rotation(new Rotator(0, tick % 64 * 360.0 / 64, 0))));
        }
        world.replicate(now);
    }

    private void toggle(ServerActor pickup) {
        pickup.set("bAvailable", !((Value.Bool) pickup.get("bAvailable")).value());
        if (scenario != Scenario.REGRESSED) {
            pickup.flushAndSleep();
        }
    }

    private Optional<Fighter> anyFighter() {
        List<Fighter> all = Stream.concat(
                        bots.keySet().stream(), players.values().stream().map(Player::fighter))
                .toList();
        return all.isEmpty() ? Optional.empty() : Optional.of(all.get(random.nextInt(all.size())));
    }

    private void fire(Fighter shooter, long shot) {
        shooter.fire(shot);
        world.call(shooter.character, "MulticastFired", new Value.Point(shooter.character.location()));
        if (projectiles.size() < MAX_PROJECTILES) {
            ServerActor projectile =
                    world.spawn(ArenaClasses.PROJECTILE, shooter.character.location(), shooter.character.room());
            projectile.set("Instigator", shooter.character.reference());
            projectiles.add(new Projectile(projectile, shooter, tick + TICK_RATE / 2));
        }
    }

    private void moveProjectiles() {
        while (!projectiles.isEmpty() && projectiles.element().expires <= tick) {
            Projectile spent = projectiles.remove();
            world.destroy(spent.actor);
            anyFighter().ifPresent(target -> target.takeHit(spent.shooter));
        }
        for (Projectile projectile : projectiles) {
            Vector at = projectile.actor.location();
            projectile.actor.move(
                    new Vector(at.x() + 100, at.y(), at.z()), Rotator.ZERO, new Vector(100 * TICK_RATE, 0, 0));
        }
    }

    @Override
    public String map() {
        return MAP;
    }

    @Override
    public String classPath() {
        return GAME_MODE;
    }

    @Override
    public @Nullable String preLogin(LoginUrl url) {
        if (scenario == Scenario.LOGIN_REFUSED) {
            return "The arena is closed for repairs";
        }
        return Seating.refusal(url, players.size());
    }

    @Override
    public void join(NetConnection connection, LoginUrl url) {
        if (scenario == Scenario.SLOW_JOIN) {
            waiting.add(new Waiting(connection, url, tick + SLOW_JOIN_TICKS));
        } else if (scenario != Scenario.JOIN_FAILED) {
            seat(connection, url);
        }
    }

    private void seat(NetConnection connection, LoginUrl url) {
        String name = Seating.name(url);
        int room = Seating.freeRoom(world);
        ServerActor controller = world.spawn(ArenaClasses.CONTROLLER, Vector.ZERO, room);
        // By name, so that a player starts in the same place whoever joined first.
        Fighter fighter = new Fighter(world, name, false, Wanderer.spot(new Random(name.hashCode() * 7919L)), room);
        controller.setOwner(connection);
        controller.set("Pawn", fighter.character.reference());
        fighter.character.setOwner(connection);
        fighter.character.set("Owner", controller.reference());
        fighter.state.set("Owner", controller.reference());
        players.put(connection, new Player(controller, fighter));
        world.addViewer(connection, fighter.character);
        log.accept(name + " joined from " + connection.peer());
    }

    @Override
    public void actorBunch(NetConnection connection, Bunch bunch) {
        Player player = players.get(connection);
        if (player == null) {
            return;
        }
        world.receive(connection, bunch, (actor, rpc, arguments) -> {
            witness.run(actor, rpc, arguments);
            switch (rpc) {
                case "ServerMove" -> move(connection, player.fighter, ((Value.Point) arguments.get(1)).vector());
                case "ServerFire" -> fire(player.fighter, ((Value.Int) arguments.get(0)).value());
                case "ServerListenToStash" -> stash.listen(player.controller, ((Value.Bool) arguments.get(0)).value());
                default -> throw new IllegalStateException(rpc + " is declared but has no body");
            }
        });
    }

    private static void move(NetConnection connection, Fighter fighter, Vector to) {
        // Written so that NaN fails it too.
        if (to.distanceTo(Vector.ZERO) < 2 * Wanderer.EXTENT) {
            fighter.moveTo(to);
        } else {
            connection.close("ObjectReplicatorReceivedBunchFail");
        }
    }

    @Override
    public void closed(NetConnection connection) {
        waiting.removeIf(one -> one.connection == connection);
        Player player = players.remove(connection);
        world.removeViewer(connection);
        if (player != null) {
            stash.listen(player.controller, false);
            List.of(player.controller, player.fighter.character, player.fighter.state)
                    .forEach(world::destroy);
        }
        log.accept((player == null ? connection.peer() : player.fighter.name) + " left: " + connection.closeReason());
    }
}
