package dev.unbunch.diagnose;

import dev.unbunch.bunch.Arrival;
import dev.unbunch.net.Datagram;
import dev.unbunch.profile.Limits;
import dev.unbunch.session.Actor;
import dev.unbunch.session.Connection;
import dev.unbunch.text.Units;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Watches what the server sends against the connection's rate, and who waits when that is used up. */
final class RateWatch {
    private static final long SECOND = 1_000_000_000L;

    private static final double PINNED = 0.9;
    private static final int PINNED_SECONDS = 3;
    private static final int MAX_CLASSES = 16;

    /** An actor starves if it waits a second, and this many times as long as it used to. */
    private static final int STARVED_FACTOR = 5;

    private static final class Starved {
        final Evidence evidence = new Evidence();
        long longest;
    }

    private final Connection connection;
    private final boolean stated;
    private final Evidence pinned = new Evidence();
    private final Map<String, Starved> starved = new TreeMap<>();
    private int rate;
    private long secondStart;
    private long firstPacket;
    private long bytes;
    private double debt;
    private int run;
    private int longestRun;

    RateWatch(Connection connection, int statedRate) {
        this.connection = connection;
        stated = statedRate > 0;
        rate = statedRate;
    }

    /** The client's Netspeed. The server may allow less, and nothing on the wire says so. */
    void request(int bytesPerSecond) {
        rate = stated ? rate : bytesPerSecond;
    }

    void sent(Datagram datagram) {
        if (datagram.time() - secondStart >= SECOND) {
            endSecond((datagram.time() - secondStart) / SECOND);
            secondStart =
                    secondStart == 0 ? datagram.time() : datagram.time() - (datagram.time() - secondStart) % SECOND;
            firstPacket = datagram.number();
        }
        bytes += datagram.size() + Limits.IP_OVERHEAD;
    }

    /** A burst far over the rate is a debt, and the engine replicates nothing until it is paid. */
    private void endSecond(long seconds) {
        boolean full = rate > 0 && bytes + debt >= PINNED * rate;
        debt = Math.max(0, Math.min(debt + bytes - (double) rate * seconds, (double) PINNED_SECONDS * rate));
        run = full ? run + 1 : 0;
        if (full && connection.window().contains(secondStart)) {
            longestRun = Math.max(longestRun, run);
            pinned.add(firstPacket, secondStart);
        }
        bytes = 0;
    }

    void updated(Arrival arrival, Actor actor) {
        long gap = actor.latestGap();
        if (run == 0
                || gap < SECOND
                || actor.lastUpdate() != arrival.time()
                || actor.allUpdates() < STARVED_FACTOR + 2
                || !connection.window().contains(arrival.time())) {
            return;
        }
        String name = Objects.toString(connection.labelOf(actor), "an unknown actor");
        boolean unusual = gap * (actor.allUpdates() - 2)
                > STARVED_FACTOR * (arrival.time() - gap - actor.start().time());
        if (unusual && (starved.size() < MAX_CLASSES || starved.containsKey(name))) {
            Starved waiting = starved.computeIfAbsent(name, unused -> new Starved());
            waiting.evidence.add(arrival);
            waiting.longest = Math.max(waiting.longest, gap);
        }
    }

    void finish(Reporter reporter) {
        if (longestRun < PINNED_SECONDS) {
            return;
        }
        reporter.report(
                Code.SATURATION,
                Severity.WARNING,
                pinned,
                "the server used up the connection's bandwidth limit of " + Units.bytes(rate) + "/s for "
                        + Units.count(pinned.count, "second")
                        + (longestRun >= pinned.count
                                ? " without a break"
                                : " in total; the longest stretch was " + Units.count(longestRun, "second")));
        starved.forEach((name, waiting) -> reporter.report(
                Code.STARVED_ACTOR,
                Severity.WARNING,
                waiting.evidence,
                name,
                null,
                name + " waited up to " + Reporter.duration(waiting.longest)
                        + " for an update while the connection was saturated"));
    }
}
