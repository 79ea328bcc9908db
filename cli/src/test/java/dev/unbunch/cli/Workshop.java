package dev.unbunch.cli;

import dev.unbunch.actor.ActorBunch;
import dev.unbunch.actor.Vector;
import dev.unbunch.advise.Adviser;
import dev.unbunch.advise.Saving;
import dev.unbunch.bunch.Arrival;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.cipher.Keys;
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
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.net.Datagram;
import dev.unbunch.schema.ClassSchema;
import dev.unbunch.schema.Member;
import dev.unbunch.schema.Movement;
import dev.unbunch.schema.Rpc;
import dev.unbunch.schema.Schema;
import dev.unbunch.schema.StockClasses;
import dev.unbunch.schema.ValueType;
import dev.unbunch.session.Actor;
import dev.unbunch.session.CaptureDecoder;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.SessionDecoder;
import dev.unbunch.session.SessionListener;
import dev.unbunch.value.Value;
import dev.unbunch.world.ActorClass;
import dev.unbunch.world.Catalog;
import dev.unbunch.world.ClientWorld;
import dev.unbunch.world.ServerActor;
import dev.unbunch.world.ServerWorld;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/** A match on the practice server's world, in which a test decides what some actors of one class do. One player stands at the origin. */
final class Workshop implements GameMode {
    static final int MACHINES = 8;

    /** What a machine does on a tick. */
    interface Script {
        void run(ServerWorld world, ServerActor machine, int tick);
    }

    /** What the tap saw, and the advice on it. */
    record Played(
            long bytes, long serverBytes, double seconds, List<Saving> savings, long machineBits, int openMachines) {}

    private static final ClassSchema ACTOR =
            StockClasses.of(Captures.PROFILE.release()).actor();
    private static final ActorClass CONTROLLER = new ActorClass(
            ACTOR.extend(
                    "ShopPlayerController",
                    List.of(),
                    List.of(new Rpc(
                            "ServerMove",
                            Rpc.Target.SERVER,
                            false,
                            List.of(
                                    new Member("TimeStamp", ValueType.FLOAT),
                                    new Member("ClientLoc", new ValueType.VectorType(Vector.Quantization.WHOLE)))))),
            ActorClass.Relevancy.CONTROLLER,
            30,
            3);

    int ticksPerSecond = 30;
    int seconds = 6;
    int lossPercent;
    double updateFrequency = 30;
    Movement.Precision precision = Movement.Precision.DEFAULT;
    String parent = StockClasses.ACTOR;

    private final List<Member> properties = new ArrayList<>();
    private final List<Rpc> rpcs = new ArrayList<>();
    private final List<ServerActor> machines = new ArrayList<>();
    private final Script script;
    private ServerWorld world;
    private boolean joined;
    private int tick;

    Workshop(Script script) {
        this.script = script;
    }

    Workshop property(String name, ValueType type) {
        properties.add(new Member(name, type));
        return this;
    }

    /** The machines' one RPC, {@code MulticastReport}. */
    Workshop rpc(boolean reliable, ValueType parameter) {
        rpcs.add(new Rpc("MulticastReport", Rpc.Target.MULTICAST, reliable, List.of(new Member("What", parameter))));
        return this;
    }

    Workshop with(Consumer<Workshop> change) {
        change.accept(this);
        return this;
    }

    Played play() {
        ClassSchema schema = StockClasses.of(Captures.PROFILE.release())
                .find(parent)
                .extend("Machine", properties, rpcs)
                .moving(precision);
        ActorClass machine = new ActorClass(schema, ActorClass.Relevancy.ALWAYS, updateFrequency, 1);
        Catalog catalog = new Catalog("/Script/Shop", List.of(CONTROLLER, machine), List.of(), Captures.PROFILE);
        world = new ServerWorld(catalog, 0, 0);
        while (machines.size() < MACHINES) {
            machines.add(world.spawn(machine, Vector.ZERO));
        }
        VirtualNetwork network = new VirtualNetwork(new NetEmulation(0, 0, lossPercent, 0, false), 1);
        DriverSettings settings = DriverSettings.stock(Captures.PROFILE, 1);
        ServerDriver server = new ServerDriver(
                settings,
                ServerDriver.Purpose.GAME,
                this,
                network.outlet(() -> VirtualNetwork.SERVER),
                new Random(1),
                network.now);
        network.attach(VirtualNetwork.SERVER, server, () -> {
            if (joined) {
                tick++;
                machines.forEach(one -> script.run(world, one, tick));
            }
            world.replicate(network.now);
        });
        ClientWorld seen = new ClientWorld(catalog);
        ConnectionListener player = new ConnectionListener() {
            @Override
            public void actorBunch(NetConnection connection, Bunch bunch) {
                seen.receive(connection, bunch, (actor, rpc, arguments) -> {});
            }
        };
        ClientDriver client = new ClientDriver(
                settings,
                VirtualNetwork.SERVER,
                ClientLogin.player("?Name=Amber", UniqueId.offline("amber")),
                player,
                network.outlet(() -> VirtualNetwork.client(1)),
                new Random(2));
        network.attach(
                VirtualNetwork.client(1),
                client,
                () -> seen.actors().stream()
                        .filter(actor -> actor.layout().rpc("ServerMove") != null)
                        .forEach(actor -> seen.call(
                                client.connection(),
                                actor,
                                "ServerMove",
                                new Value.Float32((float) tick / ticksPerSecond),
                                new Value.Point(new Vector(0, 0, 90)))));
        for (int i = 0; i < seconds * ticksPerSecond; i++) {
            network.now += DriverSettings.SECOND / ticksPerSecond - VirtualNetwork.TICK;
            network.run(1);
        }
        return observe(network.tapped, Schema.of(List.of(CONTROLLER.schema(), schema)));
    }

    private Played observe(List<Datagram> datagrams, Schema schema) {
        Adviser adviser = new Adviser("workshop");
        long[] machineBits = {0};
        int[] open = {0};
        SessionListener meter = new SessionListener() {
            @Override
            public void actorBunch(
                    Connection connection, Arrival arrival, Actor actor, Bunch bunch, ActorBunch content) {
                if (actor != null && "Machine".equals(actor.className())) {
                    machineBits[0] += bunch.headerBits(connection.profile())
                            + bunch.payload().length();
                }
            }

            @Override
            public void actorEnded(Connection connection, Actor actor) {
                open[0] += "Machine".equals(actor.className()) && actor.closedAt() == null ? 1 : 0;
            }
        };
        SessionDecoder decoder = new CaptureDecoder(
                        new Decoding(new ProfileChoice.Infer(), connection -> schema, Keys.NONE),
                        adviser.listener().andThen(meter))
                .session();
        datagrams.forEach(decoder::accept);
        decoder.finish();
        return new Played(
                datagrams.stream().mapToLong(Datagram::size).sum(),
                datagrams.stream()
                        .filter(datagram -> datagram.source().equals(VirtualNetwork.SERVER))
                        .mapToLong(Datagram::size)
                        .sum(),
                (datagrams.get(datagrams.size() - 1).time() - datagrams.get(0).time()) / 1e9,
                adviser.savings(),
                machineBits[0],
                open[0]);
    }

    @Override
    public String map() {
        return "/Game/Maps/Shop";
    }

    @Override
    public String classPath() {
        return "/Script/Shop.ShopGameMode";
    }

    @Override
    public String preLogin(LoginUrl url) {
        return null;
    }

    @Override
    public void join(NetConnection connection, LoginUrl url) {
        ServerActor controller = world.spawn(CONTROLLER, Vector.ZERO);
        controller.setOwner(connection);
        world.addViewer(connection, controller);
        joined = true;
    }
}
