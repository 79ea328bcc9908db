package dev.unbunch.replay;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Bunch;
import dev.unbunch.bunch.ChannelType;
import dev.unbunch.bunch.CloseReason;
import dev.unbunch.net.Direction;

/**
 * A whole bunch that the engine's frames have no place for: the client's, or one of the control channel. Recordings of
 * unbunch keep them in event chunks.
 *
 * @param time seconds from the recording's start
 */
public record SideBunch(double time, Direction direction, Bunch bunch) {
    /** The group of the event chunks that hold them. */
    public static final String GROUP = "unbunch.client-side";

    public static SideBunch read(BitReader in) {
        double time = DemoFrame.readTime(in);
        Direction direction =
                in.uint("from the server", 8) != 0 ? Direction.SERVER_TO_CLIENT : Direction.CLIENT_TO_SERVER;
        int channel = in.uint("channel", 24);
        int flags = in.uint("reliable", 8) != 0 ? Bunch.RELIABLE : 0;
        int close = in.uint("close reason + 1", 8);
        int length = in.packed("payload length");
        Bits payload = in.bits("payload", (length + 7L) / 8 * 8).slice(0, length);
        Bunch bunch = Bunch.of(
                channel,
                channel == ChannelType.CONTROL_INDEX ? ChannelType.CONTROL : ChannelType.ACTOR,
                flags,
                payload);
        return new SideBunch(time, direction, close == 0 ? bunch : bunch.closing(new CloseReason(close - 1)));
    }

    void write(BitWriter out) {
        CloseReason close = bunch.closeReason();
        out.float32((float) time).uint(direction.fromServer() ? 1 : 0, 8).uint(bunch.channel(), 24);
        out.uint(bunch.isReliable() ? 1 : 0, 8).uint(close == null ? 0 : close.id() + 1, 8);
        out.packed(bunch.payload().length()).bits(bunch.payload()).alignToByte();
    }
}
