package dev.unbunch.route;

import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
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

    /** A turn begins with the connection's state out of the cache, and a longer one repays that better. */
    private static final int DATAGRAMS_A_CONNECTION = 64;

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
        int at = datagrams.add(datagram, route.client, route.server);
        if (route.firstIn(slot) == PackedDatagrams.NONE) {
            turns.get(route.shard.index).add(route);
            route.setFirstIn(slot, at);
        } else {
            datagrams.link(route.lastQueued, at);
        }
        route.lastQueued = at;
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
            if (takeTurn(waiting.element(), shard, maxWeight)) {
                waiting.remove();
            }
        }
    }

    /** Returns whether the turn is over. The router is writing to the route meanwhile, so that is touched only at the ends. */
    private boolean takeTurn(Route route, Shard shard, long maxWeight) {
        Endpoint client = route.client;
        Endpoint server = route.server;
        RouteDecoder decoder = route.decoder;
        int at = route.firstIn(slot);
        boolean open = true;
        while (open && at != PackedDatagrams.NONE && shard.weight() <= maxWeight) {
            Datagram datagram = datagrams.get(at, client, server);
            at = datagrams.successor(at);
            open = shard.offer(route, decoder, datagram);
        }
        route.setFirstIn(slot, at);
        return !open || at == PackedDatagrams.NONE;
    }

    /** Takes out the datagrams of a connection that has ended. */
    void withdraw(Route route, List<Datagram> into) {
        for (int at = route.firstIn(slot); at != PackedDatagrams.NONE; at = datagrams.successor(at)) {
            into.add(datagrams.get(at, route.client, route.server).copy());
        }
        route.setFirstIn(slot, PackedDatagrams.NONE);
    }

    /** Once every turn has been taken. */
    void clear() {
        datagrams.clear();
        count = 0;
    }
}
