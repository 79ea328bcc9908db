package dev.unbunch.route;

import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;

/** The times of one connection's datagrams, with the steps of the capture's clock undone. All are in nanoseconds. */
final class RouteClock {
    /** Queues between an interface and the file let times run back a little. */
    private static final long DISORDER = 50_000_000;

    private static final long LONGEST_SPACING = 50_000_000;

    /** What is added to the capture's times. */
    long offset;

    /** The number of the latest datagram, or 0 before the first. */
    long lastNumber;

    long latest = Long.MIN_VALUE;
    private long latestFromClient = Long.MIN_VALUE;
    private long latestFromServer = Long.MIN_VALUE;
    private long first;
    private long spacing;

    RouteClock(long offset) {
        this.offset = offset;
    }

    /** Each direction is taken alone, since two interfaces write their packets to a file in turns. */
    boolean runsBack(Direction direction, long time) {
        return time + DISORDER < (direction.fromServer() ? latestFromServer : latestFromClient);
    }

    /** Whether the server's first packet is older than the client's first, which a handshake's answer cannot be. */
    boolean precedesRequest(Direction direction, long time) {
        return latestFromServer == Long.MIN_VALUE && direction.fromServer() && time + DISORDER < first;
    }

    /** The best guess at the time of a datagram whose own time is of no use. */
    long expected() {
        return latest + spacing;
    }

    void note(Direction direction, long number, long time) {
        if (lastNumber != 0 && time > latest) {
            spacing += (Math.min(time - latest, LONGEST_SPACING) - spacing) / 8;
        }
        first = lastNumber == 0 ? time : first;
        lastNumber = number;
        latest = Math.max(latest, time);
        if (direction.fromServer()) {
            latestFromServer = Math.max(latestFromServer, time);
        } else {
            latestFromClient = Math.max(latestFromClient, time);
        }
    }

    /** A corrected datagram as the capture had it, for routing it anew. */
    Datagram restore(Datagram datagram) {
        return shift(datagram, -offset);
    }

    static Datagram shift(Datagram datagram, long by) {
        return by == 0
                ? datagram
                : new Datagram(
                        datagram.number(),
                        datagram.time() + by,
                        datagram.source(),
                        datagram.destination(),
                        datagram.payload(),
                        datagram.size(),
                        datagram.decrypted());
    }
}
