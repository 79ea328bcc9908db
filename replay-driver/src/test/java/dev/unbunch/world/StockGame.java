package dev.unbunch.world;

import dev.unbunch.actor.Rotator;
import dev.unbunch.actor.Vector;
import dev.unbunch.bits.Name;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.control.LoginUrl;
import dev.unbunch.control.UniqueId;
import dev.unbunch.driver.ClientDriver;
import dev.unbunch.driver.ClientLogin;
import dev.unbunch.driver.ConnectionListener;
import dev.unbunch.driver.DriverSettings;
import dev.unbunch.driver.GameMode;
import dev.unbunch.driver.NetConnection;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.ServerDriver;
import dev.unbunch.driver.VirtualNetwork;
import dev.unbunch.layout.BlockContent;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
import dev.unbunch.profile.Profile;
import dev.unbunch.profile.Release;
import dev.unbunch.schema.ClassSchema;
import dev.unbunch.schema.Member;
import dev.unbunch.schema.Movement;
import dev.unbunch.schema.Rpc;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.StockClasses;
import dev.unbunch.schema.ValueType;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A small game whose classes descend from the engine's own, as a real game's do. No built-in schema knows it. */
public final class StockGame implements GameMode {
    /** Texts that travel in one of the engine's RPCs, and nowhere else. */
    public static final String NEW_NAME = "Marigold";

    public static final String MUTED = "loud-neighbour";

    private static final String MODE = "/Script/Yard.YardGameMode";

    public final VirtualNetwork network;
    public final Schema schema;
    public final DriverSettings settings;

    /** What the server executed, as the name and the arguments. */
    public final List<BlockContent.Sent> executed = new ArrayList<>();

    /** What the client makes of each packed move, as a game with fields of its own does. */
    public UnaryOperator<Struct> editMove = UnaryOperator.identity();

    /** Whether the client's moves have the first bot as their base. */
    public boolean standsOnBot;

    private final Release release;
    private final ActorClass controllerClass;
    private final ActorClass stateClass;
    private final ActorClass heroClass;
    private final Catalog catalog;
    private final ServerWorld world;
    private final ServerActor gameState;
    private final List<ServerActor> heroes = new ArrayList<>();
    private boolean unexportedBase;
    private int tick;

    /** {@code edit} is given each of the engine's classes, and returns it as this game's engine has it. */
    public StockGame(String engine, UnaryOperator<ClassSchema> edit, int guidOffset, int loss) {
        release = Release.named(engine);
        Profile profile = Profile.engine(engine);
        network = new VirtualNetwork(new NetEmulation(0, 0, loss, 0, false), 3);
        settings = DriverSettings.stock(profile, 1);
        controllerClass = new ActorClass(
                stock("PlayerController", edit)
                        .extend(
                                "YardController",
                                List.of(),
                                List.of(new Rpc(
                                        "ServerWave",
                                        Rpc.Target.SERVER,
                                        true,
                                        List.of(new Member("Times", ValueType.INT32))))),
                ActorClass.Relevancy.CONTROLLER,
                30,
                3);
        stateClass = actor(stock("PlayerState", edit)
                .extend("YardState", List.of(new Member("Team", ValueType.INT32)), List.of()));
        heroClass = actor(stock("Character", edit)
                .extend("YardHero", List.of(new Member("Health", ValueType.FLOAT)), List.of())
                .moving(Movement.Precision.CHARACTER));
        ActorClass matchClass = actor(stock("GameState", edit).extend("YardMatch", List.of(), List.of()));
        ClassSchema mode = new ClassSchema("YardGameMode", null, List.of(), List.of());
        catalog = new Catalog(
                "/Script/Yard",
                List.of(controllerClass, stateClass, heroClass, matchClass),
                List.of(mode),
                profile,
                release);
        schema = catalog.schema();
        world = new ServerWorld(catalog, guidOffset, 0);
        gameState = world.spawn(matchClass, Vector.ZERO);
        // The driver exports a class only for an object of it.
        world.attach(gameState, mode, false);
        gameState.set(
                "GameModeClass",
                Value.Reference.to(gameState.subobjects.get(0).export().guid()));
        gameState.set("MatchState", new Value.Named(new Name.Spelled("InProgress", 0)));
        ServerDriver server = new ServerDriver(
                settings,
                ServerDriver.Purpose.GAME,
                this,
                network.outlet(() -> VirtualNetwork.SERVER),
                new Random(1),
                network.now);
        network.attach(VirtualNetwork.SERVER, server, this::step);
    }

    /** An engine in which one class has one property more. */
    public static UnaryOperator<ClassSchema> withProperty(String className, int place, ValueType type) {
        return stock -> {
            List<Member> properties = new ArrayList<>(stock.properties());
            if (stock.name().equals(className)) {
                properties.add(place, new Member("Added", type));
            }
            return new ClassSchema(stock.name(), stock.parent(), properties, stock.rpcs());
        };
    }

    private ClassSchema stock(String name, UnaryOperator<ClassSchema> edit) {
        ClassSchema type = StockClasses.of(release).find(name);
        ClassSchema parent = type.parent() == null ? null : stock(type.parent().name(), edit);
        return edit.apply(new ClassSchema(name, parent, type.properties(), type.rpcs()));
    }

    private static ActorClass actor(ClassSchema schema) {
        return new ActorClass(schema, ActorClass.Relevancy.ALWAYS, 30, 1);
    }

    @Override
    public String map() {
        return "/Game/Maps/Yard";
    }

    @Override
    public String classPath() {
        return MODE;
    }

    @Override
    public String preLogin(LoginUrl url) {
        return null;
    }

    @Override
    public void join(NetConnection connection, LoginUrl url) {
        ServerActor controller = world.spawn(controllerClass, Vector.ZERO);
        controller.setOwner(connection);
        // The others come first, so that their classes' first blocks precede the signs.
        hero("Bot One", null);
        hero("Bot Two", null);
        ServerActor own = hero(url.option("Name"), controller);
        own.setOwner(connection);
        world.addViewer(connection, controller);
        world.call(controller, "ClientCapBandwidth", new Value.Int(100_000));
        world.call(controller, "ClientVoiceHandshakeComplete");
        world.call(controller, "ClientSetCameraMode", new Value.Named(new Name.Hardcoded(204)));
        world.call(
                controller,
                "ClientSetViewTarget",
                own.reference(),
                Struct.of(
                        new Value.Float32(0),
                        new Value.Enumerated(1, null),
                        new Value.Float32(2),
                        new Value.Bool(false)));
        world.call(controller, "ClientRestart", own.reference());
    }

    private ServerActor hero(String name, ServerActor controller) {
        ServerActor state = world.spawn(stateClass, Vector.ZERO);
        state.set("Score", new Value.Float32(heroes.size() * 2.5f));
        state.set("PlayerId", 256 + heroes.size());
        state.set("StartTime", 12);
        state.set("bIsABot", controller == null);
        state.set("PlayerNamePrivate", name);
        state.set("Team", 1 + heroes.size() % 2);
        ServerActor hero = world.spawn(heroClass, new Vector(1000 + 700 * heroes.size(), -2000, 90));
        hero.set("PlayerState", state.reference());
        hero.set("Instigator", hero.reference());
        hero.set("Health", new Value.Float32(100));
        if (controller != null) {
            controller.set("PlayerState", state.reference());
            controller.set("Pawn", hero.reference());
            hero.set("Controller", controller.reference());
        }
        heroes.add(hero);
        return hero;
    }

    private void step() {
        tick++;
        gameState.set("ElapsedTime", tick / 30);
        if (release.isSince(5, 2)) {
            gameState.set("ReplicatedWorldTimeSecondsDouble", new Value.Float64(tick / 30.0));
        } else {
            gameState.set("ReplicatedWorldTimeSeconds", new Value.Float32(tick / 30f));
        }
        for (ServerActor hero : heroes) {
            if (hero.owner() == null) {
                Vector at = hero.location();
                hero.move(
                        new Vector(at.x() + 3.25, at.y() - 1.5, at.z()),
                        new Rotator(0, tick % 256 * 360.0 / 256, 0),
                        new Vector(98, -45, 0));
                if (unexportedBase && tick > 30) {
                    hero.set("ReplicatedBasedMovement.MovementBase", Value.Reference.to(999));
                }
                hero.set("RemoteViewPitch", tick / 4 % 200);
                hero.set("ReplicatedServerLastTransformUpdateTimeStamp", new Value.Float32(tick / 30f));
                hero.set("ReplicatedMovementMode", tick / 20 % 2 == 0 ? 1 : 3);
                hero.set("bIsCrouched", tick / 25 % 2 == 1);
                hero.set("bProxyIsJumpForceApplied", tick / 35 % 2 == 1);
                hero.set("Health", new Value.Float32((float) (100 - tick / 10 % 100)));
            }
        }
        world.replicate(network.now);
    }

    @Override
    public void actorBunch(NetConnection connection, Bunch bunch) {
        world.receive(connection, bunch, (actor, rpc, arguments) -> {
            executed.add(new BlockContent.Sent(rpc, arguments));
            if (rpc.equals("ServerMoveNoBase")) {
                world.call(actor, "ClientAckGoodMove", arguments.get(0));
            } else if (rpc.equals("ServerMovePacked")
                    && ((Struct) arguments.get(0)).find("new") instanceof Struct move) {
                Value time = move.find("time");
                world.call(actor, "ClientMoveResponsePacked", named("good", new Value.Bool(true), "time", time));
            }
        });
    }

    private static Struct named(Object... namesAndValues) {
        return new Struct(IntStream.range(0, namesAndValues.length / 2)
                .mapToObj(
                        i -> new Struct.Part(i + 1, (String) namesAndValues[2 * i], (Value) namesAndValues[2 * i + 1]))
                .toList());
    }

    /** The same, and after a second the bots stand on an object that the server has not exported. */
    public List<Datagram> playWithUnexportedBase(int ticks) {
        unexportedBase = true;
        return play(ticks);
    }

    /** One player joins and plays for that many ticks. Returns what a tap saw. */
    public List<Datagram> play(int ticks) {
        Player player = new Player();
        Endpoint address = VirtualNetwork.client(1);
        ClientDriver driver = new ClientDriver(
                settings,
                VirtualNetwork.SERVER,
                ClientLogin.player("?Name=Amber", UniqueId.offline("amber")),
                player,
                network.outlet(() -> address),
                new Random(2));
        network.attach(address, driver, () -> player.play(driver.connection()));
        network.runUntil(() -> player.moves >= ticks);
        driver.close("Disconnect");
        network.runUntil(driver::isFinished);
        return network.tapped;
    }

    private final class Player implements ConnectionListener {
        private final ClientWorld seen = new ClientWorld(catalog);
        private ClientActor controller;
        private long pawn;
        private int moves;

        @Override
        public void actorBunch(NetConnection connection, Bunch bunch) {
            seen.receive(connection, bunch, (actor, rpc, arguments) -> {
                if (rpc.equals("ClientRestart")) {
                    controller = actor;
                    pawn = ((Value.Reference) arguments.get(0)).guid();
                }
            });
        }

        void play(NetConnection connection) {
            ClientActor hero = seen.actor(pawn);
            if (hero == null) {
                return;
            } else if (moves++ == 0) {
                seen.call(connection, controller, "ServerAcknowledgePossession", hero.reference());
                seen.call(connection, controller, "ServerWave", new Value.Int(2));
                seen.call(connection, controller, "ServerChangeName", new Value.Text(NEW_NAME));
                seen.call(connection, controller, "ServerMutePlayer", new Value.Id(UniqueId.offline(MUTED)));
            }
            Value time = new Value.Float32(moves / 30f);
            Value push = new Value.Point(new Vector(2048, 0, 0));
            Value at = new Value.Point(new Vector(2400 + moves * 4.25, -2000, 90));
            Value base = standsOnBot ? heroes.get(0).reference() : Value.Reference.NONE;
            if (release.isSince(4, 26)) {
                Struct move = named(
                        "time",
                        time,
                        "acceleration",
                        push,
                        "location",
                        at,
                        "rotation",
                        new Value.Rotation(new Rotator(0, 90, 0)),
                        "base",
                        base,
                        "mode",
                        new Value.Int(1));
                seen.call(
                        connection,
                        hero,
                        "ServerMovePacked",
                        editMove.apply(named("new", move, "no_combine", new Value.Bool(false))));
            } else if (standsOnBot) {
                Value zero = new Value.Int(0);
                seen.call(
                        connection,
                        hero,
                        "ServerMove",
                        time,
                        push,
                        at,
                        zero,
                        zero,
                        zero,
                        base,
                        new Value.Named(new Name.Hardcoded(0)),
                        new Value.Int(1));
            } else {
                seen.call(
                        connection,
                        hero,
                        "ServerMoveNoBase",
                        time,
                        push,
                        at,
                        new Value.Int(0),
                        new Value.Int(0),
                        new Value.Int(1L << 30),
                        new Value.Int(1));
            }
            if (moves % 5 == 0) {
                seen.call(
                        connection,
                        controller,
                        "ServerUpdateCamera",
                        new Value.Point(new Vector(2400 + moves, -2000, 150)),
                        new Value.Int(1L << 30));
            }
        }
    }
}
