package dev.unbunch.connection;

import dev.unbunch.packet.PacketHeader;
import dev.unbunch.packet.PacketInfo;
import org.jspecify.annotations.Nullable;

/** One sender's own clock, of which its packets hold the milliseconds but not the seconds. */
final class JitterClock {
    /** What the sender's clock says of a long wait before one of its packets. */
    enum Testimony {
        WAITED,
        DID_NOT_WAIT,
        /** It has no clock, or the wait is too near a whole number of seconds. */
        NONE
    }

    private static final int PERIOD = 1000;

    /** A little over the time between keep-alives. */
    private static final int LONGEST_SPACING = 250;

    /** How far the network's own jitter may part the two clocks. */
    private static final int SLACK = 150;

    private int millis = PacketInfo.ABSENT;
    private long capturedAt;

    private static int read(@Nullable PacketHeader header) {
        return header == null || header.info().jitterClock() >= PERIOD
                ? PacketInfo.ABSENT
                : header.info().jitterClock();
    }

    void note(@Nullable PacketHeader header, long time) {
        if (read(header) != PacketInfo.ABSENT) {
            millis = read(header);
            capturedAt = time;
        }
    }

    Testimony on(@Nullable PacketHeader header, long time) {
        int now = read(header);
        if (now == PacketInfo.ABSENT || millis == PacketInfo.ABSENT || now == millis) {
            return Testimony.NONE;
        }
        int passed = Math.floorMod(now - millis, PERIOD);
        int apart = Math.floorMod((time - capturedAt) / 1_000_000 - passed, PERIOD);
        boolean agrees = Math.min(apart, PERIOD - apart) <= SLACK;
        if (passed > LONGEST_SPACING) {
            return agrees ? Testimony.WAITED : Testimony.NONE;
        }
        return agrees ? Testimony.NONE : Testimony.DID_NOT_WAIT;
    }
}
