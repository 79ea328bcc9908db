package dev.unbunch.arena;

import static java.util.Objects.requireNonNull;

import dev.unbunch.value.FastArrayUpdate;
import dev.unbunch.value.Struct;
import dev.unbunch.value.Value;
import dev.unbunch.world.ServerActor;
import dev.unbunch.world.ServerWorld;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** A shared inventory. Its changes go only to those who listen, in order, as reliable RPCs. */
final class Stash {
    /** Enough that the whole of it needs several packets. */
    private static final int ITEMS = 80;

    private final Map<Integer, Struct> items = new LinkedHashMap<>();
    private final Set<ServerActor> listeners = new LinkedHashSet<>();
    private final ServerWorld world;
    private final Random random;
    private int key;
    private int lastId;

    Stash(ServerWorld world, Random random) {
        this.world = world;
        this.random = random;
        while (items.size() < ITEMS) {
            add();
        }
    }

    private int add() {
        items.put(
                ++lastId,
                new Struct(List.of(
                        new Struct.Part(1, "Name", new Value.Text("Item_" + random.nextInt(1000))),
                        new Struct.Part(2, "Count", new Value.Int(1L + random.nextInt(20))))));
        return lastId;
    }

    Map<Integer, Struct> items() {
        return items;
    }

    /** A new listener is sent everything, as the change from key -1. */
    void listen(ServerActor controller, boolean listens) {
        if (!listens) {
            listeners.remove(controller);
        } else if (listeners.add(controller)) {
            world.call(controller, "ClientStashChanged", new FastArrayUpdate(key, -1, List.of(), items));
        }
    }

    /** Replaces one item with a new one. */
    void trade() {
        int sold = List.copyOf(items.keySet()).get(random.nextInt(items.size()));
        items.remove(sold);
        int bought = add();
        FastArrayUpdate delta =
                new FastArrayUpdate(key + 1, key, List.of(sold), Map.of(bought, requireNonNull(items.get(bought))));
        key++;
        List.copyOf(listeners).forEach(controller -> world.call(controller, "ClientStashChanged", delta));
    }
}
