package dev.unbunch.route;

import dev.unbunch.net.Datagram;
import dev.unbunch.packet.Packet;
import org.jspecify.annotations.Nullable;

/** Finds the packets of one direction that have come before, and scores how nearly that is true of all of them. */
final class Repeats {
    enum Sighting {
        NEW,
        /** New, and its number does not fit those before it. */
        UNRELATED,
        /** It has come before, but its sender or the network may well have repeated it. */
        AGAIN,
        /** It has come before, and may be the first of a tap's copies. */
        SUSPECT,
        /** Two taps see a duplicate of the network's four times. This is the third of those, which counts. */
        COUNTS
    }

    static final int CERTAIN = 32;

    /** What each packet without a copy takes from the score. A tap, too, drops a packet now and then. */
    private static final int PENALTY = 2;

    /** So many packets in a row without a copy end a run of copies. */
    private static final int BREAK = 4;

    private static final int MAX_VOTES = 8;
    private static final int UNEVEN_PACKETS = 64;

    /** The parts of one host's network stack log a packet within so many microseconds of each other. */
    private static final int SAME_HOST = 1000;

    /** In microseconds. The network's duplicates come sooner than this, and the handshake's retries later. */
    private static final int PROMPT = 90_000;

    private static final int UNNUMBERED = -1;

    private final RecentPayloads payloads = new RecentPayloads();
    private @Nullable RecentNumbers numbers;
    private long latestCopied = RecentPayloads.NONE;
    private int latestCopiedNumber = UNNUMBERED;
    private boolean latestByNumber;
    private long countAtRepeat;
    private int votes;

    /** For how many more packets the number of copies is taken to vary, so that it proves no duplicate. */
    private int uneven;

    /** A bit for each of the latest packets, by index: whether a duplicate of it has counted in this round of copies. */
    private long counted;

    /** How many times the capture holds a packet as a rule, by a running vote. */
    int taps = 2;

    /** A point for each packet that came twice, less a penalty for each that did not. */
    int score;

    /** Whether these are known to be a tap's. */
    boolean tapped;

    /** Of the latest repeat: the microseconds since its original, or {@link RecentNumbers#UNTIMED}. */
    int offset = RecentNumbers.UNTIMED;

    /** Of the latest repeat: whether it is the first after several packets that had none. */
    boolean startsRun;

    /**
     * @param packet null if it has not been read
     * @param corroborated whether the other direction is being repeated too. If not, the offset must be steady.
     */
    Sighting add(Datagram datagram, @Nullable Packet packet, boolean corroborated) {
        int fingerprint = Long.hashCode(datagram.payload().fingerprint());
        int time = (int) (datagram.time() / 1000);
        int sequence = packet instanceof Packet.Data data ? data.header().sequence() : UNNUMBERED;
        long index = payloads.find(fingerprint);
        if (index != RecentPayloads.NONE) {
            return repeat(index, sequence, time, packet != null && packet.isHandshake(), corroborated);
        }
        if (sequence != UNNUMBERED && numbers != null && numbers.holds(sequence, fingerprint)) {
            int skipped = latestCopiedNumber == UNNUMBERED ? 0 : numbers.between(latestCopiedNumber, sequence);
            advance(skipped, numbers.since(sequence, time), corroborated);
            latestCopiedNumber = sequence;
            latestByNumber = true;
            return Sighting.SUSPECT;
        }
        if (packet instanceof Packet.Opaque && numbers == null) {
            payloads.widen();
        }
        counted &= ~(1L << payloads.count());
        vote(payloads.add(fingerprint, time));
        if (sequence == UNNUMBERED) {
            return Sighting.NEW;
        }
        if (numbers == null) {
            numbers = new RecentNumbers(sequence);
        }
        return numbers.add(sequence, fingerprint, time) ? Sighting.NEW : Sighting.UNRELATED;
    }

    private Sighting repeat(long index, int sequence, int time, boolean handshake, boolean corroborated) {
        int before = payloads.sightings(index);
        int micros = payloads.repeat(index, time);
        if (index > latestCopied) {
            advance(latestByNumber ? 0 : index - latestCopied - 1, micros, corroborated);
            latestCopied = index;
            latestCopiedNumber = sequence;
            latestByNumber = false;
        } else {
            offset = micros;
            startsRun = false;
        }
        if (isTheNetworks(index, before, micros)) {
            return Sighting.COUNTS;
        }
        boolean suspect = handshake
                ? micros < PROMPT || index < payloads.count() - 1
                : micros >= PROMPT || index < RecentPayloads.FIRST || score > 1;
        return suspect ? Sighting.SUSPECT : Sighting.AGAIN;
    }

    /**
     * Where a host logs a packet at each part of its stack, some packets pass more parts than others. So a copy too many
     * is a duplicate only if it comes after a pause, or completes a whole further round.
     */
    private boolean isTheNetworks(long index, int before, int micros) {
        // A prompt extra copy proves nothing while the number of copies varies, or is still only assumed to be two.
        if ((uneven > 0 || (taps == 2 && votes < MAX_VOTES)) && micros <= SAME_HOST) {
            return false;
        }
        if (before % taps == 0 && (taps == 2 || micros > SAME_HOST)) {
            counted |= 1L << index;
            return true;
        }
        if (before < taps || (before + 1) % taps != 0 || taps == 2) {
            return false;
        }
        boolean already = (counted & (1L << index)) != 0;
        counted &= ~(1L << index);
        return !already;
    }

    private void advance(long skipped, int micros, boolean corroborated) {
        boolean steady = micros == RecentNumbers.UNTIMED
                || offset == RecentNumbers.UNTIMED
                || Math.abs(micros - offset) <= SAME_HOST + offset / 4;
        int left = (int) Math.max(0, score - PENALTY * skipped);
        tapped &= left > 0;
        score = Math.min(CERTAIN, left + (steady || corroborated || left == 0 ? 1 : 0));
        startsRun = skipped >= BREAK;
        countAtRepeat = count();
        offset = micros;
    }

    private void vote(int times) {
        // A duplicate adds a whole round of copies, and any other number shows that the rounds differ.
        uneven = votes > 0 && times > 1 && times % taps != 0 ? UNEVEN_PACKETS : Math.max(0, uneven - 1);
        if (times == taps) {
            votes = Math.min(MAX_VOTES, votes + 1);
        } else if (times >= 2 && --votes < 0) {
            taps = times;
            votes = 0;
        }
    }

    /** Takes the number of taps from a look ahead. */
    void learn(Repeats trial) {
        for (byte times : trial.payloads.allSightings()) {
            vote(times);
        }
    }

    /** Whether the first packets, or most of all, came three times or more, as the network never makes them. */
    boolean isLoggedFromStart() {
        byte[] sightings = payloads.allSightings();
        int seen = 0;
        int thrice = 0;
        for (byte times : sightings) {
            seen += times > 0 ? 1 : 0;
            thrice += times > 2 ? 1 : 0;
        }
        return (isCopiedFromStart() && sightings[0] > 2 && sightings[1] > 1) || (thrice > 2 && 2 * thrice >= seen);
    }

    long count() {
        return payloads.count();
    }

    /** Whether several new packets have come since the latest repeat. */
    boolean hasGoneOn() {
        return count() - countAtRepeat >= BREAK;
    }

    /** Whether every packet has come twice, but for the latest ones, whose copies may be on their way. */
    boolean isCopiedFromStart() {
        return score == Math.min(CERTAIN, latestCopied + 1) && (score > 0 || count() == 0);
    }
}
