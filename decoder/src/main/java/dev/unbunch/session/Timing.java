package dev.unbunch.session;

import dev.unbunch.api.Internal;
import dev.unbunch.net.Direction;

/**
 * A connection's round trip and the spacing of its server's ticks, as a tap can tell them. The round trip is the way to
 * the client and back plus the way to the server and back, so it holds each end's wait for its next tick.
 */
public final class Timing {

    /** One packet at a time is timed in each direction, which needs no memory of the others. */
    private static final class Leg {
        boolean probing;
        long sequence;
        long sentAt;
        long latest = -1;
        long next;
    }

    private final Leg toClient = new Leg();
    private final Leg toServer = new Leg();
    private final Distribution roundTrips = new Distribution();
    private final Distribution ticks = new Distribution();
    private long now;
    private boolean counted;
    private Bursts bursts = new Bursts();

    Timing() {}

    @Internal
    public void packet(Direction direction, long sequence, long time, Window window) {
        now = time;
        counted = window.contains(time);
        Leg leg = direction.fromServer() ? toClient : toServer;
        if (sequence != leg.next) {
            // The absent packet may have held the awaited ack, or a whole tick.
            (direction.fromServer() ? toServer : toClient).probing = false;
            bursts = direction.fromServer() ? new Bursts() : bursts;
        }
        leg.next = sequence + 1;
        if (!leg.probing) {
            leg.probing = true;
            leg.sequence = sequence;
            leg.sentAt = time;
        }
        long spacing = direction.fromServer() ? bursts.add(time) : -1;
        if (spacing >= 0 && counted) {
            ticks.add(spacing);
        }
    }

    /** Nothing is timed across a {@link Gap}. */
    @Internal
    public void interrupt() {
        toClient.probing = false;
        toServer.probing = false;
        bursts = new Bursts();
    }

    @Internal
    public void verdict(Direction direction, long sequence, Delivery delivery) {
        Leg leg = direction.fromServer() ? toClient : toServer;
        if (leg.probing && sequence >= leg.sequence) {
            leg.probing = false;
            if (sequence == leg.sequence && delivery == Delivery.ACKNOWLEDGED) {
                leg.latest = Math.max(0, now - leg.sentAt);
                if (counted && direction.fromServer() && latestRoundTrip() >= 0) {
                    roundTrips.add(latestRoundTrip());
                }
            }
        }
    }

    /** In nanoseconds, or -1 until both directions have been timed. */
    public long latestRoundTrip() {
        return toClient.latest < 0 || toServer.latest < 0 ? -1 : toClient.latest + toServer.latest;
    }

    public Distribution roundTrips() {
        return roundTrips;
    }

    /** The times between the server's bursts. */
    public Distribution tickSpacing() {
        return ticks;
    }
}
