package dev.unbunch.route;

import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.packet.Packet;
import dev.unbunch.session.Connection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Recognises the copies that a second tap makes of one connection. A tap copies nearly every packet of a direction, and
 * the network only some, so the network's duplicates are kept. A repeat that may be either is held until later ones
 * tell; its original has been decoded, so nothing waits for it.
 */
final class SecondTap {
    /** The score of both directions together that proves a tap, and the least of it that a direction must have. */
    private static final int CONVINCING = 16;

    private static final int OWN_SHARE = 3;

    /** What will do when no more packets are to come. */
    private static final int CONVINCING_AT_END = 8;

    private static final int MAX_HELD = 64;

    /** A tap's copies come at least as often as keep-alives. */
    private static final long LONGEST_LULL = 500_000_000;

    /** A sender that is loading a map sends nothing, and so nothing of its is copied. */
    private static final long LONGEST_STALL = 5_000_000_000L;

    private record Held(Datagram datagram, Repeats side, int offset) {}

    private final Connection connection;
    private final Repeats fromClient = new Repeats();
    private final Repeats fromServer = new Repeats();
    private final List<Held> held = new ArrayList<>(0);
    private final List<Datagram> released = new ArrayList<>(0);
    private boolean hadData;
    private long latestRepeat;

    SecondTap(Connection connection) {
        this.connection = connection;
    }

    /** Looks ahead at a connection's first datagrams, so that a copy in the handshake is not taken for a retry. */
    void study(List<Datagram> sample) {
        Repeats up = new Repeats();
        Repeats down = new Repeats();
        for (Datagram datagram : sample) {
            (datagram.direction(connection.server()).fromServer() ? down : up).add(datagram, null, true);
        }
        // One packet alone may be a retry of the handshake.
        if (up.score + down.score >= 2
                && up.isCopiedFromStart()
                && down.isCopiedFromStart()
                && 2L * (up.score + down.score) > up.count() + down.count()) {
            expect();
            fromClient.learn(up);
            fromServer.learn(down);
        } else {
            // A host may log one direction at more parts of its stack than the other, or at one alone.
            expectIfLogged(fromClient, up);
            expectIfLogged(fromServer, down);
        }
    }

    private void expectIfLogged(Repeats side, Repeats trial) {
        if (trial.isLoggedFromStart()) {
            side.score = Repeats.CERTAIN;
            confirm(side);
            side.learn(trial);
        }
    }

    /** Takes it as known that there is a second tap. */
    void expect() {
        for (Repeats side : List.of(fromClient, fromServer)) {
            side.score = Repeats.CERTAIN;
            confirm(side);
        }
    }

    /**
     * Takes each datagram of the connection. Returns true if it is a tap's copy, or is held as one that may be. Either
     * way, those {@link #nextReleased released} go before it.
     */
    boolean withholds(Datagram datagram, Packet packet) {
        boolean down = datagram.direction(connection.server()) == Direction.SERVER_TO_CLIENT;
        Repeats side = down ? fromServer : fromClient;
        Repeats other = down ? fromClient : fromServer;
        Repeats.Sighting sighting = side.add(datagram, packet, other.score >= OWN_SHARE);
        hadData |= !packet.isHandshake();
        if (sighting == Repeats.Sighting.AGAIN || sighting == Repeats.Sighting.SUSPECT) {
            return withholdsRepeat(datagram, side, sighting == Repeats.Sighting.SUSPECT);
        }
        // A new handshake may be the next connection's, and then so is the Initial that is held.
        if (!held.isEmpty()
                && (sighting == Repeats.Sighting.UNRELATED
                        || (packet.isHandshake() && hadData)
                        || Math.abs(datagram.time() - latestRepeat)
                                > (awaitsCopies() ? LONGEST_LULL : LONGEST_STALL))) {
            release(fromClient);
            release(fromServer);
        }
        return false;
    }

    private boolean awaitsCopies() {
        return held.stream().anyMatch(one -> one.side.hasGoneOn());
    }

    private boolean withholdsRepeat(Datagram datagram, Repeats side, boolean suspect) {
        latestRepeat = datagram.time();
        if (side.startsRun || held.size() == MAX_HELD) {
            release(side);
        }
        confirmAt(CONVINCING);
        if (side.tapped) {
            noteCopy(datagram, side, side.offset);
            return true;
        }
        if (held.size() < MAX_HELD && (suspect || (!held.isEmpty() && !side.startsRun))) {
            held.add(new Held(datagram.copy(), side, side.offset));
            return true;
        }
        return false;
    }

    private void confirmAt(int score) {
        if (fromClient.score + fromServer.score >= score) {
            if (fromClient.score >= OWN_SHARE) {
                confirm(fromClient);
            }
            if (fromServer.score >= OWN_SHARE) {
                confirm(fromServer);
            }
        }
    }

    private void confirm(Repeats side) {
        if (!side.tapped) {
            side.tapped = true;
            side.score = Math.max(side.score, CONVINCING);
            take(side).forEach(copy -> noteCopy(copy.datagram, side, copy.offset));
        }
    }

    private void release(Repeats side) {
        take(side).forEach(repeat -> released.add(repeat.datagram));
        released.sort(Comparator.comparingLong(Datagram::number));
    }

    private List<Held> take(Repeats side) {
        List<Held> taken = held.stream().filter(one -> one.side.equals(side)).toList();
        held.removeIf(one -> one.side.equals(side));
        return taken;
    }

    private void noteCopy(Datagram datagram, Repeats side, int micros) {
        connection.tapFaults().noteCopy(datagram.number(), datagram.time(), side.taps);
        if (micros != RecentNumbers.UNTIMED) {
            connection.tapFaults().noteOffset(micros * 1000L);
        }
    }

    /** Decides on what is still held. */
    void finish() {
        if (!held.isEmpty()) {
            confirmAt(CONVINCING_AT_END);
            release(fromClient);
            release(fromServer);
        }
    }

    /** The oldest datagram that was held and turned out to be no tap's copy, if there is one. */
    @Nullable
    Datagram nextReleased() {
        return released.isEmpty() ? null : released.remove(0);
    }
}
