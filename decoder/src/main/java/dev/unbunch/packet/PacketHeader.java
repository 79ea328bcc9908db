package dev.unbunch.packet;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.net.Direction;
import dev.unbunch.profile.Gate;
import dev.unbunch.profile.Profile;

/**
 * The header of a data packet. Before the ack history existed it holds the sequence alone.
 *
 * @param ack the newest packet received from the peer, or {@link #NO_ACK}
 * @param history one to eight 32-bit words; bit i is set if the peer's packet {@code anchor - i} was accepted
 * @param anchor the packet that history bit 0 stands for; it can differ from {@code ack} only from 5.8 on
 * @param overflowed from 5.8 on: the sender's history is full, and it discards input until this is acknowledged
 * @param extra bits that the game adds after the history
 */
public record PacketHeader(
        int sequence, int ack, Bits history, int anchor, boolean overflowed, Bits extra, PacketInfo info) {
    public static final int NO_ACK = -1;

    /** The sequence of an internal-ack packet, which has no header. */
    public static final int NO_SEQUENCE = -1;

    public static final int WORD = 32;
    public static final int MAX_HISTORY = 8 * WORD;

    /** Where the sequence stands in a header that has a history. */
    public static final int SEQUENCE_OFFSET = 18;

    private static final int OVERFLOW_MARK = 15;

    public PacketHeader(int sequence, int ack, Bits history, PacketInfo info) {
        this(sequence, ack, history, ack, false, Bits.EMPTY, info);
    }

    /** The header of a profile that sends {@link AckRecord}s. */
    public static PacketHeader sequenceOnly(int sequence) {
        return new PacketHeader(sequence, NO_ACK, Bits.EMPTY, PacketInfo.NONE);
    }

    static PacketHeader read(BitReader in, Direction direction, Profile profile) {
        if (profile.has(Gate.INTERNAL_ACK)) {
            return sequenceOnly(NO_SEQUENCE);
        }
        in.begin("packet header");
        PacketHeader header = profile.has(Gate.ACK_HISTORY)
                ? readWithHistory(in, direction, profile)
                : sequenceOnly(in.uint("sequence", PacketSequence.WIDTH));
        in.end();
        return header;
    }

    private static PacketHeader readWithHistory(BitReader in, Direction direction, Profile profile) {
        int count = in.uint("history words - 1", 4);
        int ack = in.uint("ack", PacketSequence.WIDTH);
        int sequence = in.uint("sequence", PacketSequence.WIDTH);
        Bits history = in.bits("ack history", Math.min((count + 1) * WORD, MAX_HISTORY));
        boolean anchored = profile.has(Gate.HISTORY_ANCHOR);
        int anchor = anchored ? PacketSequence.wrap(in.uint("history anchor", 16)) : ack;
        Bits extra =
                profile.extraHeaderBits() == 0 ? Bits.EMPTY : in.bits("added by the game", profile.extraHeaderBits());
        PacketInfo info = PacketInfo.read(in, direction, profile);
        return new PacketHeader(sequence, ack, history, anchor, anchored && count == OVERFLOW_MARK, extra, info);
    }

    void write(BitWriter out, Direction direction, Profile profile) {
        if (profile.has(Gate.INTERNAL_ACK)) {
            return;
        }
        if (!profile.has(Gate.ACK_HISTORY)) {
            out.uint(sequence, PacketSequence.WIDTH);
            return;
        }
        out.uint(overflowed ? OVERFLOW_MARK : history.length() / WORD - 1, 4);
        out.uint(ack, PacketSequence.WIDTH).uint(sequence, PacketSequence.WIDTH).bits(history);
        if (profile.has(Gate.HISTORY_ANCHOR)) {
            out.uint(anchor, 16);
        }
        out.bits(extra);
        for (int i = extra.length(); i < profile.extraHeaderBits(); i++) {
            out.bit(false);
        }
        info.write(out, direction, profile);
    }
}
