package dev.unbunch.diagnose;

import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** When one server sent anything, on any connection. Connections are not decoded in step, so it is asked only at the end. */
final class ServerActivity {
    private static final long SLOT = 50_000_000;

    /** Some 58 hours. */
    private static final int MAX_SLOTS = 1 << 22;

    /** A pause of one direction of one connection, during which the other went on. */
    record Pause(Direction direction, long fromPacket, long from, long toPacket, long to) {}

    /**
     * In which of 64 slots in a row the server sent to one connection.
     *
     * @param number counts such spans from the session's start
     */
    record Span(int number, long slots, long lastSent) {}

    /** Gathers one connection's packets into spans, so that it need not report every packet nor remember them all. */
    static final class Recorder {
        private final long origin;
        private final Consumer<Span> out;
        private int number;
        private long slots;
        private long lastSent;

        Recorder(long sessionStart, Consumer<Span> out) {
            origin = sessionStart;
            this.out = out;
        }

        void sent(long time) {
            int slot = slot(origin, time);
            if (slot / Long.SIZE != number) {
                flush();
                number = slot / Long.SIZE;
            }
            slots |= 1L << (slot % Long.SIZE);
            lastSent = Math.max(lastSent, time);
        }

        void flush() {
            if (slots != 0) {
                out.accept(new Span(number, slots, lastSent));
                slots = 0;
            }
        }
    }

    private final long origin;
    private final BitSet slots = new BitSet();
    private final BitSet hitchesSeen = new BitSet();
    private final Evidence hitches = new Evidence();
    private int connections;
    private long longestHitch;
    private @Nullable Reporter witness;
    private long lastSent;

    ServerActivity(long sessionStart) {
        origin = sessionStart;
    }

    private static int slot(long origin, long time) {
        return (int) Math.max(0, Math.min(MAX_SLOTS, (time - origin) / SLOT));
    }

    private int slot(long time) {
        return slot(origin, time);
    }

    void add(Span span) {
        for (long rest = span.slots; rest != 0; rest &= rest - 1) {
            slots.set(span.number * Long.SIZE + Long.numberOfTrailingZeros(rest));
        }
        lastSent = Math.max(lastSent, span.lastSent);
    }

    /** The time of its last packet, or 0 if it sent none. */
    long lastSent() {
        return lastSent;
    }

    /** Tells a connection's own pauses from those that every connection had. */
    void judge(List<Pause> pauses, Reporter reporter) {
        connections++;
        for (Direction direction : Direction.values()) {
            Evidence own = new Evidence();
            long longest = 0;
            for (Pause pause :
                    pauses.stream().filter(one -> one.direction == direction).toList()) {
                // The rest of the tick before the pause, and the start of the one after it, are not part of it.
                int active = slots.nextSetBit(slot(pause.from) + 3);
                if (active >= 0 && active <= slot(pause.to) - 3) {
                    own.add(pause.fromPacket, pause.from).add(pause.toPacket, pause.to);
                    longest = Math.max(longest, pause.to - pause.from);
                } else if (direction.fromServer() && !hitchesSeen.get(slot(pause.from) + 3)) {
                    hitchesSeen.set(slot(pause.from), Math.max(slot(pause.from), slot(pause.to)));
                    hitches.add(pause.fromPacket, pause.from).add(pause.toPacket, pause.to);
                    longestHitch = Math.max(longestHitch, pause.to - pause.from);
                    witness = witness == null ? reporter : witness;
                }
            }
            if (own.count > 0) {
                reporter.report(
                        Code.CLIENT_STALL,
                        Severity.WARNING,
                        own,
                        "packets from the " + direction.sender() + " paused for up to " + Reporter.duration(longest)
                                + " on this connection while the server "
                                + (direction.fromServer() ? "served others, " : "kept running, ") + times(own));
            }
        }
    }

    /** After every connection has been judged. */
    void reportHitches(Endpoint address) {
        if (witness != null) {
            witness.report(
                    Code.SERVER_HITCH,
                    Severity.WARNING,
                    hitches,
                    "the server " + address + " sent nothing" + (connections == 1 ? "" : " on any connection")
                            + " for up to "
                            + Reporter.duration(longestHitch)
                            + (connections == 1 ? " while its client" : " while its clients")
                            + " kept sending, " + times(hitches));
        }
    }

    private static String times(Evidence pauses) {
        return pauses.count == 2 ? "once" : pauses.count / 2 + " times";
    }
}
