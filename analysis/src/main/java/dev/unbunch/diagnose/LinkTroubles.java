package dev.unbunch.diagnose;

import java.util.BitSet;
import java.util.EnumMap;
import java.util.Map;

/** In which half seconds of a connection its link had each kind of trouble. */
final class LinkTroubles {
    enum Kind {
        LOSS("packet loss"),
        LATENCY("a round trip above 200 ms"),
        SERVER_PAUSE("a server hitch"),
        CLIENT_PAUSE("a client stall"),
        /** The capture dropped or cut packets from the server. */
        UNSEEN("");

        final String words;

        Kind(String words) {
            this.words = words;
        }
    }

    private static final long SLOT = 500_000_000;

    /** Some 36 hours. */
    private static final int MAX_SLOTS = 1 << 18;

    private final long start;
    private final Map<Kind, BitSet> slots = new EnumMap<>(Kind.class);

    LinkTroubles(long start) {
        this.start = start;
    }

    private int slot(long time) {
        return (int) Math.max(0, Math.min(MAX_SLOTS, (time - start) / SLOT));
    }

    void note(Kind kind, long time) {
        slots.computeIfAbsent(kind, unused -> new BitSet()).set(slot(time));
    }

    /** In how many half seconds of that time there was no such trouble. */
    int free(Kind kind, long from, long to) {
        BitSet noted = slots.getOrDefault(kind, new BitSet());
        return slot(to) + 1 - slot(from) - noted.get(slot(from), slot(to) + 1).cardinality();
    }

    boolean any(Kind kind, long from, long to) {
        BitSet noted = slots.get(kind);
        int next = noted == null ? -1 : noted.nextSetBit(slot(from));
        return next >= 0 && next <= slot(to);
    }
}
