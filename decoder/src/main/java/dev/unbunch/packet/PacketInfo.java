package dev.unbunch.packet;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.net.Direction;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;

/**
 * The timing fields after the ack history. A field that the packet does not hold is {@link #ABSENT}.
 *
 * @param jitterClock the millisecond part of the send time, or 1023 for none
 * @param hasFrameTime from a client a request for the server's frame time, and from a server its presence
 * @param frameTime the server's frame time in milliseconds
 * @param incomingRate what the sender receives, in KB/s; sent before the jitter clock replaced it
 */
public record PacketInfo(int jitterClock, boolean hasFrameTime, int frameTime, int incomingRate) {
    public static final int ABSENT = -1;

    public static final PacketInfo NONE = new PacketInfo(ABSENT, false, ABSENT, ABSENT);

    static PacketInfo read(BitReader in, Direction direction, Profile profile) {
        boolean jitter = profile.has(Gate.JITTER_INFO);
        if (jitter && !in.bit("has packet info")) {
            return NONE;
        }
        int clock = jitter ? in.uint("jitter clock", 10) : ABSENT;
        boolean hasFrameTime = in.bit("has frame time");
        int frameTime = hasFrameTime && direction.fromServer() ? in.uint("server frame time", 8) : ABSENT;
        return new PacketInfo(clock, hasFrameTime, frameTime, jitter ? ABSENT : readRate(in, profile));
    }

    private static int readRate(BitReader in, Profile profile) {
        return profile.has(Gate.ACK_HISTORY) ? in.uint("incoming rate", 8) : in.packed("incoming rate");
    }

    void write(BitWriter out, Direction direction, Profile profile) {
        boolean jitter = profile.has(Gate.JITTER_INFO);
        if (jitter) {
            out.bit(jitterClock != ABSENT);
            if (jitterClock == ABSENT) {
                return;
            }
            out.uint(jitterClock, 10);
        }
        out.bit(hasFrameTime);
        if (hasFrameTime && direction.fromServer()) {
            out.uint(frameTime, 8);
        }
        if (!profile.has(Gate.ACK_HISTORY)) {
            out.packed(Math.max(0, incomingRate));
        } else if (!jitter) {
            out.uint(Math.max(0, incomingRate), 8);
        }
    }
}
