package dev.unbunch.ip;

import dev.unbunch.capture.Frame;
import dev.unbunch.net.Endpoint;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** The place in the frame being decoded, and what its layers have said so far. One is reused for every frame. */
final class Cursor {
    private static final int MAX_TUNNELS = 8;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    final FrameCounts counts;

    // Each layer moves `at` past its header and may draw the two ends in.
    byte[] data = new byte[0];
    int at;
    int capturedEnd;
    long wireEnd;

    long time;
    TapPoint tap = TapPoint.UNNAMED;

    // Of the innermost IP header so far, as in an Endpoint. The UDP header adds the ports.
    long sourceHigh;
    long sourceLow;
    long destinationHigh;
    long destinationLow;
    int sourcePort;
    int destinationPort;
    int ipId;

    /** Where the record starts in {@link #data}; negative once fragments have been joined. */
    private int start;

    private int tunnels;

    Cursor(FrameCounts counts) {
        this.counts = counts;
    }

    void begin(Frame frame, TapPoint seenAt) {
        data = frame.data();
        start = frame.offset();
        at = start;
        capturedEnd = at + frame.length();
        wireEnd = (long) at + frame.wireLength();
        time = frame.time();
        tap = seenAt;
        tunnels = 0;
    }

    void continueIn(FragmentReassembler.Whole whole) {
        data = whole.data();
        start = -1;
        at = 0;
        capturedEnd = whole.captured();
        wireEnd = whole.size();
    }

    /** Steps from a tunnel's header into what it carries. {@code id} tells apart tunnels between the same two hosts. */
    Layer enterTunnel(int id, Layer inner) {
        if (++tunnels > MAX_TUNNELS) {
            counts.otherIp++;
            return unread(UnreadLayer.Kind.TOO_DEEP, MAX_TUNNELS);
        }
        tap = tap.through(source(0).fingerprint() * 31 + destination(0).fingerprint() + id);
        return inner;
    }

    Endpoint source(int port) {
        return new Endpoint(sourceHigh, sourceLow, port);
    }

    Endpoint destination(int port) {
        return new Endpoint(destinationHigh, destinationLow, port);
    }

    /** The first index from one up to another that holds this byte, or else that end. It looks at eight at a time. */
    int indexOf(int value, int from, int to) {
        int index = from;
        while (index + Long.BYTES <= to && !hasZeroByte(i64(index) ^ (value * LOW_BITS))) {
            index += Long.BYTES;
        }
        while (index < to && u8(index) != value) {
            index++;
        }
        return index;
    }

    private static boolean hasZeroByte(long bytes) {
        return ((bytes - LOW_BITS) & ~bytes & HIGH_BITS) != 0;
    }

    boolean has(int bytes) {
        return capturedEnd - at >= bytes;
    }

    boolean skip(int bytes) {
        at += bytes;
        return at <= capturedEnd;
    }

    /** Applies a length field. What lies beyond it is link-layer padding. */
    boolean limit(int length) {
        wireEnd = (long) at + length;
        capturedEnd = (int) Math.min(capturedEnd, wireEnd);
        return length >= 0;
    }

    boolean isCut() {
        return capturedEnd < wireEnd;
    }

    Layer malformed() {
        counts.malformed++;
        counts.cutHeaders += isCut() && at >= capturedEnd ? 1 : 0;
        return Layer.END;
    }

    Layer notIp() {
        counts.notIp++;
        return Layer.END;
    }

    /** Notes a layer that is not read, and where a UDP datagram can be made out behind it. */
    Layer unread(UnreadLayer.Kind kind, int number) {
        int inner = start < 0 ? -1 : InnerPacket.find(this);
        counts.note(new UnreadLayer(kind, number), inner < 0 ? UnreadLayer.Tally.NO_OFFSET : inner - start);
        return Layer.END;
    }

    int u8(int index) {
        return data[index] & 0xFF;
    }

    int u16(int index) {
        return (u8(index) << 8) | u8(index + 1);
    }

    int i32(int index) {
        return (u16(index) << 16) | u16(index + 2);
    }

    long i64(int index) {
        return (long) LONGS.get(data, index);
    }

    int u16LittleEndian(int index) {
        return u8(index) | (u8(index + 1) << 8);
    }

    int i32LittleEndian(int index) {
        return Integer.reverseBytes(i32(index));
    }
}
