package dev.unbunch.route;

import dev.unbunch.net.Datagram;
import dev.unbunch.net.PackedDatagrams;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/**
 * Datagrams that have been routed and wait to be decoded together. Each connection takes one turn with all of its own,
 * which keeps its state in the processor's cache.
 */
final class Round {
    /** Fewer datagrams would not repay the waking of threads. */
    private static final int MIN_DATAGRAMS = 4096;

    private static final int DATAGRAMS_A_CONNECTION = 16;
    private static final int MAX_BYTES = 4 << 20;

    private final int slot;
    private final PackedDatagrams datagrams = new PackedDatagrams();
    private final List<Deque<Route>> turns =
            Stream.<Deque<Route>>generate(ArrayDeque::new).limit(Router.SHARDS).toList();
    private int count;

    /** {@code slot} says which of a route's two queues is this round's. */
    Round(int slot) {
        this.slot = slot;
    }

    void add(Route route, Datagram datagram) {
        Route.Queue queue = route.queues[slot];
        int at = datagrams.add(datagram);
        if (queue.isEmpty()) {
            turns.get(route.shard.index).add(route);
            queue.first = at;
        } else {
            datagrams.link(queue.last, at);
        }
        queue.last = at;
        count++;
    }

    boolean isEmpty() {
        return count == 0;
    }

    boolean isFull(int connections) {
        return count >= Math.min(Router.MAX_ROUND, Math.max(MIN_DATAGRAMS, DATAGRAMS_A_CONNECTION * connections))
                || datagrams.byteLength() > MAX_BYTES;
    }

    /**
     * A task for each shard that has turns left.
     *
     * @param growth a task stops early once its shard keeps this many bytes more, so that the router can make room
     */
    List<Runnable> tasks(List<Shard> shards, long growth) {
        List<Runnable> tasks = new ArrayList<>();
        for (Shard shard : shards) {
            if (!turns.get(shard.index).isEmpty()) {
                tasks.add(() -> play(shard, shard.weight() + growth));
            }
        }
        return tasks;
    }

    private void play(Shard shard, long maxWeight) {
        Deque<Route> waiting = turns.get(shard.index);
        while (!waiting.isEmpty() && shard.weight() <= maxWeight) {
            Route route = waiting.element();
            Route.Queue queue = route.queues[slot];
            if (queue.isEmpty() || !shard.offer(route, take(queue))) {
                waiting.remove();
            }
        }
    }

    private Datagram take(Route.Queue queue) {
        Datagram datagram = datagrams.get(queue.first);
        queue.first = datagrams.successor(queue.first);
        return datagram;
    }

    /** Takes out the datagrams of a connection that has ended. */
    void withdraw(Route route, List<Datagram> into) {
        while (!route.queues[slot].isEmpty()) {
            into.add(take(route.queues[slot]).copy());
        }
    }

    /** Once every turn has been taken. */
    void clear() {
        datagrams.clear();
        count = 0;
    }
}
