package dev.unbunch.route;

import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.session.Gap;
import dev.unbunch.session.TapFaults;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Undoes the steps of a capture's clock. Each connection has its own correction, since a merged capture has several
 * clocks. A step that one connection has proved serves those that leap with it, and those that start later.
 */
final class ClockSteps {
    private static final int MAX_STEPS = 1024;

    /** The correction from each datagram's number on. */
    private final NavigableMap<Long, Long> offsets = new TreeMap<>();

    private long latestStep;
    private long latestOffset;
    private long latestLeap;
    private long stray;
    private boolean started;
    private long previous;

    private long lastNumber;

    /** Whether the time of the capture's next datagram is far from that of the one before. */
    boolean leaps(Datagram datagram) {
        return started && Math.abs(datagram.time() - previous) > Gap.PAUSE;
    }

    /** Takes each datagram of the capture in turn, other than a stray. */
    void see(Datagram datagram) {
        latestLeap = leaps(datagram) ? datagram.number() : latestLeap;
        started = true;
        previous = datagram.time();
    }

    /** Takes a datagram that leaps, if the next one shows that its time alone is wrong. Returns whether it did. */
    boolean seeStray(Datagram leaping, Datagram next) {
        boolean alone = !leaps(next) && Math.abs(next.time() - leaping.time()) > Gap.PAUSE;
        stray = alone ? leaping.number() : stray;
        return alone;
    }

    long offsetAt(long number) {
        Map.Entry<Long, Long> step = offsets.floorEntry(number);
        return step == null ? 0 : step.getValue();
    }

    long latestOffset() {
        return latestOffset;
    }

    long lastNumber() {
        return lastNumber;
    }

    /** Whether the datagram's time needs {@link #judge}. A wait while others went on is no step. */
    boolean isInDoubt(Route route, Datagram datagram) {
        RouteClock clock = route.clock;
        long time = datagram.time() + clock.offset;
        Direction direction = datagram.direction(route.server);
        return clock.lastNumber != 0
                && (datagram.number() == stray
                        || followsOthers(clock, datagram)
                        || clock.runsBack(direction, time)
                        || (clock.precedesRequest(direction, time) && route.isHandshake(datagram))
                        || (latestLeap > clock.lastNumber && time - clock.latest > Gap.PAUSE));
    }

    private boolean followsOthers(RouteClock clock, Datagram datagram) {
        long wait = datagram.time() - clock.latest;
        return latestStep > clock.lastNumber
                && Math.abs(wait + offsetAt(datagram.number())) < Math.abs(wait + clock.offset);
    }

    /** Like {@link #correct}, for a datagram that is in doubt. The route's shard must be at rest. */
    Datagram judge(Route route, Datagram datagram) {
        RouteClock clock = route.clock;
        long before = clock.offset;
        long leap = datagram.time() + before - clock.latest;
        boolean step = route.intake().isClockStep(RouteClock.shift(datagram, before), leap);
        // A stray that is early may be no more than a packet that the capture holds late.
        boolean alone = datagram.number() == stray && (leap > Gap.PAUSE || step);
        if (alone) {
            clock.offset = clock.expected() - datagram.time();
        } else if (followsOthers(clock, datagram)) {
            clock.offset = offsetAt(datagram.number());
        } else if (step) {
            clock.offset = clock.expected() - datagram.time();
            share(datagram.number(), clock.offset);
        }
        Datagram corrected = correct(route, datagram);
        if (clock.offset != before) {
            route.connection
                    .tapFaults()
                    .noteStep(new TapFaults.ClockStep(datagram.number(), corrected.time(), before - clock.offset));
        }
        clock.offset = alone ? before : clock.offset;
        return corrected;
    }

    private void share(long number, long offset) {
        offsets.put(number, offset);
        if (offsets.size() > MAX_STEPS) {
            offsets.pollFirstEntry();
        }
        latestStep = offsets.lastKey();
        latestOffset = offsetAt(latestStep);
    }

    Datagram correct(Route route, Datagram datagram) {
        Datagram corrected = RouteClock.shift(datagram, route.clock.offset);
        route.clock.note(datagram.direction(route.server), datagram.number(), corrected.time());

        lastNumber = Math.max(lastNumber, datagram.number());
        return corrected;
    }
}
