package dev.unbunch.route;

import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.session.Connection;
import java.util.List;

/**
 * Recognises the copies that a second tap makes of one connection. A tap copies every packet in both directions, and
 * the network only some, so the network's duplicates are kept.
 */
final class SecondTap {
    /** How many packets of a direction may pass between one and its copy. */
    private static final int RECENT = 64;

    /** So many packets in a row must be copied in each direction, unless they are from the connection's start. */
    private static final int CONVINCING = 8;

    private static final int CERTAIN = 32;

    /** What each packet without a copy takes from the score. A tap, too, drops a packet now and then. */
    private static final int PENALTY = 4;

    /** The parts of one host's network stack log a packet within so many microseconds of each other. */
    private static final int SAME_HOST = 1000;

    /** One direction's recent packets, in a ring. */
    private static final class Side {
        final int[] fingerprints = new int[RECENT];

        /** In microseconds, wrapping: only differences are used. */
        final int[] times = new int[RECENT];

        /** How many times each packet has come. */
        final byte[] sightings = new byte[RECENT];

        /** How many times the capture holds a packet as a rule, and the lead of that number in a running vote. */
        int taps = 2;

        int votes;

        long count;
        long latestCopied = -1;
        int score;

        /** Returns the microseconds since the packet that this one pairs with, or -1 if there is none. */
        int add(Datagram datagram) {
            int fingerprint = Long.hashCode(datagram.payload().fingerprint());
            int time = (int) (datagram.time() / 1000);
            for (long earlier = count - 1; earlier >= Math.max(0, count - RECENT); earlier--) {
                int place = (int) earlier & (RECENT - 1);
                if (fingerprints[place] == fingerprint) {
                    return repeat(earlier, place, time);
                }
            }
            int place = (int) count++ & (RECENT - 1);
            vote(sightings[place]);
            fingerprints[place] = fingerprint;
            times[place] = time;
            sightings[place] = 1;
            return -1;
        }

        void vote(int times) {
            if (times == taps) {
                votes = Math.min(CONVINCING, votes + 1);
            } else if (times >= 2 && --votes < 0) {
                taps = times;
                votes = 0;
            }
        }

        private int repeat(long earlier, int place, int time) {
            if (earlier > latestCopied) {
                score = (int) Math.min(CERTAIN, Math.max(0, score - PENALTY * (earlier - latestCopied - 1)) + 1);
                latestCopied = earlier;
            }
            int offset = Math.max(0, time - times[place]);
            times[place] = time;
            int before = sightings[place];
            sightings[place] = (byte) Math.min(Byte.MAX_VALUE, before + 1);
            // Two taps see a duplicate of the network's four times, and two of those count. Where a host logs a packet
            // at each part of its stack, some packets pass more parts than others.
            return before % taps == 0 && (taps == 2 || offset > SAME_HOST) ? -1 : offset;
        }

        /** Takes the number of taps from a look ahead. */
        void learn(Side trial) {
            for (byte times : trial.sightings) {
                vote(times);
            }
        }

        boolean isCopied() {
            return count == 0 || score >= CONVINCING;
        }
    }

    private final Side fromClient = new Side();
    private final Side fromServer = new Side();

    /** Looks ahead at a connection's first datagrams, so that even the first copy is known for one. */
    void study(List<Datagram> sample, Endpoint server) {
        SecondTap trial = new SecondTap();
        sample.forEach(datagram -> trial.side(datagram.direction(server)).add(datagram));
        List<Side> sides = List.of(trial.fromClient, trial.fromServer);
        // One packet alone may be a retry of the handshake.
        if (trial.fromClient.score + trial.fromServer.score >= 2
                && sides.stream()
                        .allMatch(side -> side.score == side.latestCopied + 1 && (side.score > 0 || side.count == 0))
                && 2L * (trial.fromClient.score + trial.fromServer.score)
                        > trial.fromClient.count + trial.fromServer.count) {
            expect();
            fromClient.learn(trial.fromClient);
            fromServer.learn(trial.fromServer);
        }
    }

    /** Takes it as known that there is a second tap. */
    void expect() {
        fromClient.score = CERTAIN;
        fromServer.score = CERTAIN;
    }

    private Side side(Direction direction) {
        return direction.fromServer() ? fromServer : fromClient;
    }

    /** Takes each datagram of the connection. If it is a tap's copy, notes that on the connection and returns true. */
    boolean isCopy(Connection connection, Datagram datagram) {
        Side side = side(datagram.direction(connection.server()));
        int micros = side.add(datagram);
        if (micros < 0 || !fromClient.isCopied() || !fromServer.isCopied()) {
            return false;
        }
        connection.tapFaults().noteCopy(datagram.number(), datagram.time(), micros * 1000L, side.taps);
        return true;
    }
}
