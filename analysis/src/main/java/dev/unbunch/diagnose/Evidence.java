package dev.unbunch.diagnose;

import dev.unbunch.bunch.Arrival;
import java.util.ArrayList;
import java.util.List;

/** The first few packets at which something was seen, and how often it was. */
final class Evidence {
    private static final int KEPT = 8;

    final List<Long> packets = new ArrayList<>(1);
    long time;
    long count;

    /** The stretch over which it was seen. */
    long earliest = Long.MAX_VALUE;

    long latest = Long.MIN_VALUE;

    static Evidence of(long packet, long time) {
        return new Evidence().add(packet, time);
    }

    Evidence add(long packet, long at) {
        time = count++ == 0 ? at : time;
        earliest = Math.min(earliest, at);
        latest = Math.max(latest, at);
        if (packets.size() < KEPT && !packets.contains(packet)) {
            packets.add(packet);
        }
        return this;
    }

    /** For what stays true after the packet that shows it. */
    Evidence lastingUntil(long end) {
        latest = Math.max(latest, end);
        return this;
    }

    /** Keeps the first packet and the latest ones: they show where a login stopped. */
    void addLatest(Arrival arrival) {
        if (packets.size() == KEPT && !packets.contains(arrival.number())) {
            packets.remove(1);
        }
        add(arrival);
    }

    Evidence add(Arrival arrival) {
        return add(arrival.number(), arrival.time());
    }
}
