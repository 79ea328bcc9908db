package dev.unbunch.arena;

import dev.unbunch.actor.Vector;
import dev.unbunch.value.Value;
import dev.unbunch.world.ServerActor;
import dev.unbunch.world.ServerWorld;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** The faults that game code causes. Each misuses a courier, an actor that no healthy match has. */
final class Mischief {
    private static final int CROWD = 40;

    private final Scenario scenario;
    private final ServerWorld world;
    private final Random random;
    private final List<ServerActor> couriers = new ArrayList<>();
    private @Nullable ServerActor flag;
    private String manifest = "";

    Mischief(Scenario scenario, ServerWorld world, long seed) {
        this.scenario = scenario;
        this.world = world;
        random = new Random(seed);
    }

    /** {@code tick} counts from the fault's onset, and is negative before it. */
    void tick(long tick) {
        switch (scenario) {
            case PACKAGE_MISMATCH -> once(tick, () -> world.spawn(ArenaClasses.EXPANSION_CRATE, Vector.ZERO));
            case RELIABLE_BACKLOG -> call(tick == 0 ? 600 : 0, "MulticastCargo", 8);
            case LARGE_BUNCH -> call(tick == 0 ? 1 : 0, "MulticastCargo", 60_000);
            case BROKEN_PARTIAL -> call(tick >= 0 && tick % 5 == 0 ? 1 : 0, "MulticastRumour", 3000);
            case SATURATION, STARVED_ACTOR -> saturate(tick);
            case CHANNEL_CHURN -> {
                if (tick % 10 == 0) {
                    courier(0).set("Manifest", text(8));
                    courier(0).flushAndSleep();
                }
            }
            case RESENT_ARRAY -> {
                manifest = manifest.isEmpty() ? text(2000) : manifest;
                courier(0).set("Manifest", manifest + tick / 15);
            }
            default -> {}
        }
    }

    private static void once(long tick, Runnable action) {
        if (tick == 0) {
            action.run();
        }
    }

    private void call(int times, String rpc, int bytes) {
        ServerActor courier = courier(0);
        for (int i = 0; i < times; i++) {
            world.call(courier, rpc, new Value.Text(text(bytes)));
        }
    }

    /** The flag changes on every tick, and has the lowest priority. */
    private void saturate(long tick) {
        flag = flag == null ? world.spawn(ArenaClasses.FLAG, Vector.ZERO) : flag;
        flag.set("Manifest", text(4));
        for (int i = 0; tick >= 0 && i < CROWD; i++) {
            courier(i).set("Manifest", text(200));
        }
    }

    private ServerActor courier(int index) {
        if (index == couriers.size()) {
            couriers.add(world.spawn(ArenaClasses.COURIER, Vector.ZERO));
        }
        return couriers.get(index);
    }

    private String text(int length) {
        return random.ints(length, 'a', 'z' + 1)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }
}
