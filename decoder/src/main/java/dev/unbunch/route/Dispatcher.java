package dev.unbunch.route;

import dev.unbunch.net.Datagram;
import dev.unbunch.replication.ClassSources;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.SessionListener;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Gets routed datagrams decoded by their shards, and ends connections: those that ask for it, and those for which there
 * is no room. It looks at a shard only while no round is under way.
 */
final class Dispatcher {
    /** Beyond this many open connections, the oldest is ended early. */
    private static final int MAX_CONNECTIONS = 16_384;

    private final Routes routes;
    private final List<Shard> shards;
    private final Workers workers;
    private final ClassSources classes;
    private final Consumer<Datagram> router;
    private final long budget;
    private Round filling = new Round(0);
    private Round running = new Round(1);
    private boolean inRounds;
    private boolean mustSettle;
    private long evicted;

    /** {@code router} takes back the datagrams that a connection turns out not to own. */
    Dispatcher(
            Decoding decoding,
            Routes routes,
            IntFunction<SessionListener> listeners,
            Workers workers,
            Consumer<Datagram> router) {
        classes = new ClassSources(decoding.schemas());
        this.routes = routes;
        this.workers = workers;
        this.router = router;
        shards = IntStream.range(0, Router.SHARDS)
                .mapToObj(index -> new Shard(index, listeners.apply(index), classes))
                .toList();
        budget = decoding.memoryBudget();
    }

    void useRounds() {
        inRounds = true;
        classes.lookAhead();
    }

    long evicted() {
        return evicted;
    }

    /** The shards must be at rest. */
    long tapCopies() {
        return shards.stream().mapToLong(shard -> shard.tapCopies).sum();
    }

    /** The shards must be at rest. */
    long endTime() {
        return shards.stream().mapToLong(shard -> shard.endTime).max().orElseThrow();
    }

    Shard shardOf(int connectionId) {
        return shards.get((connectionId - 1) % Router.SHARDS);
    }

    void send(Route route, Datagram datagram) {
        if (inRounds) {
            filling.add(route, datagram);
            // Connections are numbered as they are recognised, so a new one must not wait for the round's end.
            mustSettle |= route.mayStartAnother(datagram);
            return;
        }
        long before = route.shard.weight();
        if (!route.shard.offer(route, route.decoder, datagram) || route.shard.weight() > before) {
            List<Datagram> returned = new ArrayList<>();
            collect(returned);
            returned.forEach(router);
        }
    }

    /** Starts a round if enough has been sent. */
    void advanceIfDue() {
        if (mustSettle) {
            settle();
        } else if (filling.isFull(routes.size())) {
            advance();
        }
    }

    /** Returns once all that was sent has been decoded. The shards are then at rest. */
    void settle() {
        while (!filling.isEmpty() || !running.isEmpty()) {
            advance();
        }
        mustSettle = false;
    }

    /** Waits for the round under way, and starts the one that was being filled. */
    private void advance() {
        List<Datagram> returned = new ArrayList<>();
        while (!running.isEmpty()) {
            workers.await();
            collect(returned);
            resume();
        }
        Round next = filling;
        filling = running;
        running = next;
        resume();
        returned.forEach(router);
    }

    private void resume() {
        List<Runnable> tasks = running.tasks(shards, budget / 4 / Router.SHARDS);
        if (tasks.isEmpty()) {
            running.clear();
        } else {
            workers.start(tasks);
        }
    }

    /** Forgets the connections that the shards have ended, and ends the heaviest if all together keep too much. */
    private void collect(List<Datagram> returned) {
        for (Shard shard : shards) {
            for (Shard.Ended ended : shard.takeEnded()) {
                forget(ended.route(), ended.leftovers(), returned);
            }
        }
        if (weight() > budget) {
            routes.all().forEach(route -> route.shard.flush(route));
        }
        if (weight() > budget) {
            List<Route> heaviestFirst = new ArrayList<>(routes.all());
            heaviestFirst.sort(Comparator.comparingLong(route -> -route.decoder.weight));
            // It frees more than it must, so that the connections need not be sorted again soon.
            for (int i = 0; weight() > budget / 4 * 3; i++) {
                Route route = heaviestFirst.get(i);
                evicted++;
                forget(route, route.shard.end(route), returned);
            }
        }
    }

    private long weight() {
        long weight = 0;
        for (int i = 0; i < Router.SHARDS; i++) {
            weight += shards.get(i).weight();
        }
        return weight;
    }

    private void forget(Route route, List<Datagram> leftovers, List<Datagram> returned) {
        routes.remove(route);
        List<Datagram> unowned = new ArrayList<>(leftovers);
        running.withdraw(route, unowned);
        filling.withdraw(route, unowned);
        unowned.forEach(datagram -> returned.add(route.clock.restore(datagram)));
    }

    /** Ends the oldest connection if one more would be too many. */
    void makeRoom() {
        if (routes.size() >= MAX_CONNECTIONS) {
            evicted++;
            end(routes.oldest());
        }
    }

    /** Ends a connection after its waiting datagrams, unless one of those has ended it. */
    void end(Route route) {
        settle();
        if (routes.remove(route)) {
            route.shard.end(route).forEach(datagram -> router.accept(route.clock.restore(datagram)));
        }
    }

    /** The same for several, in that order. In rounds, each ends on its shard, since a crowd's last blocks and totals are much work. */
    void end(List<Route> ending) {
        if (!inRounds || ending.size() <= Router.SHARDS) {
            ending.forEach(this::end);
            return;
        }
        settle();
        List<Runnable> tasks = new ArrayList<>();
        int lastShard = -1;
        for (Route route : ending) {
            if (routes.remove(route)) {
                // What the shards report is merged in their order, so only ascending ones can work together.
                if (route.shard.index <= lastShard) {
                    runAll(tasks);
                }
                lastShard = route.shard.index;
                tasks.add(() -> route.shard.endLater(route));
            }
        }
        runAll(tasks);
        List<Datagram> returned = new ArrayList<>();
        collect(returned);
        returned.forEach(router);
    }

    private void runAll(List<Runnable> tasks) {
        workers.start(List.copyOf(tasks));
        workers.await();
        tasks.clear();
    }
}
