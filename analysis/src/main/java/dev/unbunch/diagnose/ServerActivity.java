package dev.unbunch.diagnose;

import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** When one server sent anything, on any connection. Connections are not decoded in step, so it is asked only at the end. */
final class ServerActivity {
    private static final long SLOT = 50_000_000;

    /** Some 58 hours. */
    private static final int MAX_SLOTS = 1 << 22;

    /** A pause of one direction of one connection, during which the other went on. */
    record Pause(Direction direction, long fromPacket, long from, long toPacket, long to) {}

    private final long origin;
    private final BitSet slots = new BitSet();
    private final BitSet hitchesSeen = new BitSet();
    private final Evidence hitches = new Evidence();
    private long longestHitch;
    private @Nullable Reporter witness;
    long lastSent;

    ServerActivity(long sessionStart) {
        origin = sessionStart;
    }

    private int slot(long time) {
        return (int) Math.max(0, Math.min(MAX_SLOTS, (time - origin) / SLOT));
    }

    void sent(long time) {
        if (time > lastSent || slot(time) != slot(lastSent)) {
            slots.set(slot(time));
            lastSent = Math.max(lastSent, time);
        }
    }

    /** Tells a connection's own pauses from those that every connection had. */
    void judge(List<Pause> pauses, Reporter reporter) {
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
                        Finding.WARNING,
                        own,
                        "packets from the " + direction.sender() + " paused for up to " + Reporter.duration(longest)
                                + " on this connection while the server "
                                + (direction.fromServer() ? "served others, " : "went on, ") + times(own));
            }
        }
    }

    /** After every connection has been judged. */
    void reportHitches(Endpoint address) {
        if (witness != null) {
            witness.report(
                    Code.SERVER_HITCH,
                    Finding.WARNING,
                    hitches,
                    "the server " + address + " sent nothing on any connection for up to "
                            + Reporter.duration(longestHitch) + " while its clients went on, " + times(hitches));
        }
    }

    private static String times(Evidence pauses) {
        return pauses.count == 2 ? "once" : pauses.count / 2 + " times";
    }
}
