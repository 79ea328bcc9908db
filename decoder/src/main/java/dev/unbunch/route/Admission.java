package dev.unbunch.route;

import dev.unbunch.actor.GuidCache;
import dev.unbunch.bits.Bits;
import dev.unbunch.connection.CarriedState;
import dev.unbunch.connection.ConnectionIntake;
import dev.unbunch.connection.KeySearch;
import dev.unbunch.infer.Inference;
import dev.unbunch.infer.ProfileInference;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
import dev.unbunch.obstacle.ForeignFlows;
import dev.unbunch.obstacle.Sighting;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Decoding;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides what each new flow is: a new connection, one that a restart handshake or a ring's file carries on, or not
 * Unreal at all.
 */
final class Admission {
    /** Someone who watches a live capture should not wait longer than this to see a client that gets no answer. */
    private static final long LIVE_IDLE = 60_000_000_000L;

    /** Each datagram lets the search for a restarted connection look at this many flows, so a flood cannot make it quadratic. */
    private static final int RESTART_CREDIT = 16;

    private final Decoding decoding;
    private final Routes routes;
    private final Dispatcher dispatcher;
    private final Consumer<Datagram> router;
    private final ProfileInference inference;
    private final UnprovenFlows unproven;
    private final CarriedStates carried;
    private final ClockSteps steps;
    private final Translations translations;
    private final ForeignFlows foreign = new ForeignFlows();
    private long restartCredit = 1 << 16;
    private int connections;

    /** {@code router} takes back a flow's first datagrams once the flow has a route. */
    Admission(Decoding decoding, Routes routes, Dispatcher dispatcher, ClockSteps steps, Consumer<Datagram> router) {
        this.steps = steps;
        translations = new Translations(routes);
        this.decoding = decoding;
        this.routes = routes;
        this.dispatcher = dispatcher;
        this.router = router;
        inference = new ProfileInference(decoding.profile());
        unproven = new UnprovenFlows(decoding.keys());
        carried = new CarriedStates(decoding.memoryBudget());
    }

    /** How many flows have not been decided. */
    int waiting() {
        return unproven.size();
    }

    boolean isWaiting(FlowKey key) {
        return unproven.get(key) != null;
    }

    void earnRestartCredit() {
        restartCredit += RESTART_CREDIT;
    }

    void expect(FlowKey key, Bits state) {
        carried.put(key, state);
    }

    /** The connection that an earlier file of a ring left open on this flow, if the datagram continues it. */
    @Nullable
    Route resume(FlowKey key, Datagram first) {
        CarriedState state = carried.take(key);
        if (state == null
                || PacketCodec.read(first, first.direction(state.server()), state.profile())
                        .isHandshake()) {
            return null;
        }
        Inference known =
                new Inference(state.profile(), state.server(), !state.profile().isOpaque(), false);
        Route route = open(first, known, new KeySearch(decoding.keys()), state);
        routes.add(key, route);
        return route;
    }

    /** Keeps a datagram of a flow that has no route, and decides on the flow if that is due. */
    void collect(FlowKey key, Datagram datagram, long now) {
        ProfileInference.Patience due = unproven.add(key, datagram, now);
        UnprovenFlow flow = due == null ? null : unproven.get(key);
        if (due != null && flow != null && !attempt(flow, due) && due == ProfileInference.Patience.LAST_CHANCE) {
            noteRefusal(flow);
            unproven.rest(flow);
        }
        while (unproven.isOverfull()) {
            retireOldest();
        }
    }

    /** Decides on the flows that have been quiet, or have waited too long. */
    void sweep(long now, boolean live) {
        // A flow that is judged by its handshake alone cannot learn how its data is framed, so it waits as long as a
        // connection would.
        long idle = live ? LIVE_IDLE : ConnectionIntake.OPEN_IDLE;
        unproven.forEach(flow -> {
            if (now - flow.lastSeen > idle) {
                retire(flow);
            } else if (flow.isOverdue(now)) {
                attempt(flow, ProfileInference.Patience.HURRIED);
            }
        });
    }

    /** Gives up every waiting flow, and passes on its datagrams. */
    void handOver(BiConsumer<FlowKey, Datagram> keeper) {
        unproven.forEach(flow -> {
            flow.sample().forEach(datagram -> keeper.accept(flow.key, datagram));
            unproven.remove(flow);
        });
    }

    void retireOldest() {
        retire(unproven.oldest());
    }

    private void retire(UnprovenFlow flow) {
        if (flow.sample().isEmpty() || !attempt(flow, ProfileInference.Patience.LAST_CHANCE)) {
            noteRefusal(flow);
            unproven.remove(flow);
        }
    }

    /** Beside a connection, other transports are only background, so they are no longer looked for. */
    private void noteRefusal(UnprovenFlow flow) {
        if (connections == 0 && !flow.foreign && !flow.sample().isEmpty()) {
            flow.foreign = foreign.judge(flow.sample());
        }
    }

    List<Sighting> sightings() {
        return foreign.sightings();
    }

    /** Returns whether the flow got a route. */
    private boolean attempt(UnprovenFlow flow, ProfileInference.Patience patience) {
        List<Datagram> clear = flow.keySearch.openSample(flow.sample());
        Inference found = inference.infer(clear, patience);
        if (found == null) {
            return false;
        }
        unproven.remove(flow);
        if (joinOriginal(flow, found.server())) {
            return true;
        }
        Route route = findRestarted(clear, found);
        if (route == null) {
            route = open(flow.sample().get(0), found, flow.keySearch, null);
            route.decoder.secondTap.study(flow.sample());
            route.connection.tapFaults().noteRepeatOf(translations.findRepeated(flow.key, flow.sample()));
            translations.remember(flow.key, route.connection.id(), flow.sample(), found.server());
        } else {
            route.connection.addClientAddress(
                    flow.key.one().equals(found.server()) ? flow.key.other() : flow.key.one());
        }
        routes.add(flow.key, route);
        route.decoder.adoptNext();
        flow.sample().forEach(router);
        return true;
    }

    /** Returns whether the flow is an open connection on the other side of a NAT, and now leads to that. */
    private boolean joinOriginal(UnprovenFlow flow, Endpoint server) {
        if (translations.findOriginal(flow.sample(), server) == null) {
            return false;
        }
        dispatcher.settle();
        // Its waiting datagrams may have ended it.
        Route original = translations.findOriginal(flow.sample(), server);
        if (original == null) {
            return false;
        }
        original.addTranslation(Translations.clientOf(flow.sample().get(0), server), server);
        routes.add(flow.key, original);
        flow.sample().forEach(router);
        return true;
    }

    /** The connection that the sample's restart handshake carries on, if it has one. Its shard is then at rest. */
    private @Nullable Route findRestarted(List<Datagram> sample, Inference found) {
        Restart restart = Restart.in(sample, found);
        int cost = unproven.size() + routes.size();
        if (restart == null || cost > restartCredit) {
            return null;
        }
        restartCredit -= cost;
        // The connection's first address may itself still be waiting for a decision.
        unproven.forEach(earlier -> {
            if ((earlier.key.one().equals(found.server()) || earlier.key.other().equals(found.server()))
                    && !earlier.sample().isEmpty()
                    && earlier.sample().get(0).number() < sample.get(0).number()
                    && earlier.takeNews()) {
                attempt(earlier, ProfileInference.Patience.HURRIED);
            }
        });
        // Its cookie and its latest numbers may be waiting in a round.
        dispatcher.settle();
        return restart.findAmong(routes.all());
    }

    private Route open(Datagram first, Inference found, KeySearch keySearch, @Nullable CarriedState state) {
        dispatcher.makeRoom();
        Shard shard = dispatcher.shardOf(++connections);
        RouteClock clock = new RouteClock(steps.offsetAt(first.number()));
        Connection connection = new Connection(
                connections,
                RouteClock.shift(first, clock.offset),
                found,
                decoding.profile(),
                new GuidCache(shard::share),
                keySearch.result());
        return new Route(connection, shard, clock, keySearch, state);
    }
}
