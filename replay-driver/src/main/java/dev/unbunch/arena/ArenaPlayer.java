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
import dev.unbunch.value.FastArrayUpdate;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import dev.unbunch.world.ClientActor;
import dev.unbunch.world.ClientWorld;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** A client of the practice server that plays by itself: it wanders, fires, and follows the stash. */
public final class ArenaPlayer implements PracticePlayer {
    private final ClientWorld world;
    private final ClientDriver driver;
    private final Random random;
    private final Wanderer path;
    private final boolean listens;
    private final Map<Integer, Struct> stash = new HashMap<>();
    private @Nullable Vector location;
    private int stashKey;
    private long ticks;
    private long shots;

    public ArenaPlayer(
            DriverSettings settings, Endpoint server, String name, boolean listens, Outlet outlet, long seed) {
        this.listens = listens;
        random = new Random(seed);
        path = new Wanderer(new Random(random.nextLong()));
        world = new ClientWorld(ArenaClasses.clientCatalog(settings.profile()));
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
        return location != null;
    }

    Map<Integer, Struct> stash() {
        return stash;
    }

    @Override
    public void play() {
        NetConnection connection = driver.connection();
        ClientActor controller = world.actors().stream()
                .filter(actor -> actor.layout()
                        .name()
                        .equals(ArenaClasses.CONTROLLER.schema().name()))
                .findAny()
                .orElse(null);
        ClientActor pawn = controller == null ? null : world.actor(((Value.Reference) controller.get("Pawn")).guid());
        if (connection == null || controller == null || pawn == null) {
            return;
        }
        if (location == null) {
            location = pawn.spawnLocation();
            world.call(connection, controller, "ServerListenToStash", new Value.Bool(listens));
        }
        Vector from = location;
        location = path.step(from);
        world.call(
                connection,
                pawn,
                "ServerMove",
                new Value.Float32((float) ((double) ++ticks / ArenaGame.TICK_RATE)),
                new Value.Point(location),
                new Value.Rotation(Wanderer.facing(from, location)));
        if (random.nextInt(ArenaGame.TICK_RATE) == 0) {
            world.call(connection, pawn, "ServerFire", new Value.Int(++shots));
        }
    }

    @Override
    public void actorBunch(NetConnection connection, Bunch bunch) {
        world.receive(connection, bunch, (actor, rpc, arguments) -> {
            if (rpc.equals("ClientStashChanged")) {
                applyToStash(connection, (FastArrayUpdate) arguments.get(0));
            }
        });
    }

    private void applyToStash(NetConnection connection, FastArrayUpdate delta) {
        if (delta.baseKey() < 0) {
            stash.clear();
        } else if (delta.baseKey() != stashKey) {
            connection.close("StashOutOfOrder");
        }
        stashKey = delta.arrayKey();
        delta.deleted().forEach(stash::remove);
        stash.putAll(delta.changed());
    }
}
