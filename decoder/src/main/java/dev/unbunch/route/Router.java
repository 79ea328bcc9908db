package dev.unbunch.route;

import dev.unbunch.bits.Bits;
import dev.unbunch.connection.CarriedState;
import dev.unbunch.net.Datagram;
import dev.unbunch.obstacle.Sighting;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.Overflow;
import dev.unbunch.session.SessionListener;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Sends each datagram to its connection, and has the flows that are no known connection looked at.
 *
 * <p>The router is serial. Each connection belongs to one of {@link #SHARDS} shards, which {@link Workers} may run in
 * parallel. The number of shards is fixed and the input alone decides where a round of work ends, so each shard's
 * listener gets the same events in the same order on any number of threads.
 */
public final class Router {
    /** Connection n belongs to shard {@code (n - 1) % SHARDS}. */
    public static final int SHARDS = 16;

    /** The most datagrams in one round, and so the furthest that one moves past those of other connections. */
    public static final int MAX_ROUND = 1 << 15;

    private static final long SECOND = 1_000_000_000L;
    private static final int OVERFLOW_MARKS = 1 << 24;

    private final SessionClock clock = new SessionClock();
    private final ClockSteps steps = new ClockSteps();
    private final Routes routes = new Routes();
    private final Dispatcher dispatcher;
    private final Admission admission;

    /** By the flow's hash. A flow that shares a mark with another merely overflows as well. */
    private final BitSet overflowed = new BitSet();

    private @Nullable Overflow overflow;
    private boolean looksAhead;
    private boolean live;

    /** A datagram whose time leaps waits for the next, which shows whether the clock stayed there. */
    private @Nullable Datagram leaping;

    private long now;
    private long lastSweep;
    private int sinceSweep;

    /** {@code listeners} is asked once for each shard, in order. */
    public Router(Decoding decoding, IntFunction<SessionListener> listeners, Workers workers) {
        dispatcher = new Dispatcher(decoding, routes, listeners, workers, this::route);
        admission = new Admission(decoding, routes, dispatcher, steps, this::route);
    }

    /** From now on datagrams wait for their round. Until then each is decoded at once, on the caller's thread. */
    public void decodeInRounds() {
        looksAhead = true;
        dispatcher.useRounds();
    }

    /** Bounds memory until the next {@link #finish}, after which the caller passes in the flows that overflowed. */
    public void overflowTo(Overflow keeper) {
        overflow = keeper;
    }

    public void accept(Datagram datagram) {
        Datagram waiting = leaping;
        if (waiting != null && steps.seeStray(waiting, datagram)) {
            leaping = null;
            take(waiting);
        }
        stopLookingAhead();
        if (looksAhead && steps.leaps(datagram)) {
            leaping = datagram.copy();
        } else {
            steps.see(datagram);
            take(datagram);
        }
    }

    private void stopLookingAhead() {
        Datagram waiting = leaping;
        if (waiting != null) {
            leaping = null;
            steps.see(waiting);
            take(waiting);
        }
    }

    private void take(Datagram datagram) {
        now = clock.advance(corrected(datagram.time()));
        admission.earnRestartCredit();
        route(datagram);
        dispatcher.advanceIfDue();
        if (overflow != null && routes.size() >= Overflow.CONNECTIONS && admission.waiting() > 0) {
            admission.handOver(this::overflows);
        }
        // A sweep visits every flow, so with many flows and little traffic it is put off.
        if (++sinceSweep > (routes.flows() + admission.waiting()) / 8 && now - lastSweep >= SECOND) {
            sweep();
        }
    }

    /** Lets time pass with no traffic. */
    public void advanceTo(long time) {
        live = true;
        now = clock.advance(corrected(time));
        if (now - lastSweep >= SECOND) {
            sweep();
        }
    }

    /** A time of the capture's latest clock, with the steps so far undone. */
    public long corrected(long time) {
        return time + steps.latestOffset();
    }

    /** The latest time of any connection's datagram, other than a tap's copy. It is asked after {@link #finish}. */
    public long endTime() {
        return dispatcher.endTime();
    }

    /** The highest number of any connection's datagram. */
    public long lastRouted() {
        return steps.lastNumber();
    }

    /** How many datagrams were left out because a second tap saw them. It is asked after {@link #finish}. */
    public long tapCopies() {
        return dispatcher.tapCopies();
    }

    /** The other transports among the flows that were refused before any connection was found. */
    public List<Sighting> sightings() {
        return admission.sightings();
    }

    /** What a later file of a ring needs to know of each open connection. */
    public List<CarriedState> carriedStates() {
        stopLookingAhead();
        dispatcher.settle();
        return routes.all().stream()
                .filter(route -> route.connection.closedBy() == null)
                .map(route -> route.intake().carriedState())
                .toList();
    }

    /** Keeps a connection's state for its next packet, unless the earlier file was read and has told all that. */
    public void expect(Bits state) {
        stopLookingAhead();
        CarriedState.read(state)
                .map(read -> FlowKey.of(read.client(), read.server()))
                .filter(key -> routes.get(key) == null && !admission.isWaiting(key) && !overflowed.get(markOf(key)))
                .ifPresent(key -> admission.expect(key, state));
    }

    /** Decides on every flow that is still open to doubt, and ends every connection. */
    public void finish() {
        stopLookingAhead();
        overflow = null;
        dispatcher.settle();
        while (admission.waiting() > 0 || routes.size() > 0) {
            while (admission.waiting() > 0) {
                admission.retireOldest();
                dispatcher.advanceIfDue();
                // They stay open only in case a later flow turns out to continue one of them.
                if (routes.size() > Overflow.CONNECTIONS) {
                    dispatcher.end(routes.oldest());
                }
            }
            dispatcher.end(routes.all());
        }
    }

    /** How many connections were ended early because too many were open, or they kept too much. */
    public long evictedConnections() {
        return dispatcher.evicted();
    }

    private void route(Datagram datagram) {
        FlowKey key = FlowKey.of(datagram);
        Route route = routes.get(key);
        if (route == null) {
            if (!admission.isWaiting(key) && overflows(key, datagram)) {
                return;
            }
            route = admission.resume(key, datagram);
        }
        if (route == null) {
            // A flow that ends a long pause must not look as if it had been silent throughout, or it would be judged by
            // one packet.
            admission.collect(key, datagram, clock.unconfirmed());
        } else {
            send(key, route, datagram);
        }
    }

    private void send(FlowKey key, Route route, Datagram datagram) {
        Datagram own = route.untranslate(datagram);
        boolean inDoubt = steps.isInDoubt(route, own);
        if (inDoubt) {
            // The connection's latest numbers may be waiting in a round, and so may its end.
            dispatcher.settle();
            if (!route.equals(routes.get(key))) {
                route(datagram);
                return;
            }
        }
        route.heardAt(now);
        dispatcher.send(route, inDoubt ? steps.judge(route, own) : steps.correct(route, own));
    }

    private static int markOf(FlowKey key) {
        return key.hashCode() & (OVERFLOW_MARKS - 1);
    }

    private boolean overflows(FlowKey key, Datagram datagram) {
        int mark = markOf(key);
        if (overflow == null || (routes.size() < Overflow.CONNECTIONS && !overflowed.get(mark))) {
            return false;
        }
        overflowed.set(mark);
        overflow.keep(datagram, mark);
        return true;
    }

    private void sweep() {
        lastSweep = now;
        sinceSweep = 0;
        admission.sweep(now, live);
        List<Route> idle = new ArrayList<>();
        for (Route route : routes.all()) {
            if (route.mayBeIdle(now)) {
                // How long it may be silent depends on whether it has closed, which its waiting datagrams may say.
                dispatcher.settle();
                if (route.isIdle(now)) {
                    idle.add(route);
                }
            }
        }
        dispatcher.end(idle);
    }
}
