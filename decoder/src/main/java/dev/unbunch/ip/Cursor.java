package dev.unbunch.ip;

import dev.unbunch.capture.Frame;
import dev.unbunch.net.Endpoint;

/** The place in the frame being decoded, and what its layers have said so far. One is reused for every frame. */
final class Cursor {
    private static final int MAX_TUNNELS = 8;
    private static final Endpoint NOWHERE = Endpoint.ipv4(0, 0);

    final FrameCounts counts;

    // Each layer moves `at` past its header and may draw the two ends in.
    byte[] data = new byte[0];
    int at;
    int capturedEnd;
    long wireEnd;

    long time;
    TapPoint tap = TapPoint.UNNAMED;

    // Of the innermost IP header so far. The UDP header adds the ports.
    Endpoint source = NOWHERE;
    Endpoint destination = NOWHERE;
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
        tap = tap.through(
                source.withPort(0).fingerprint() * 31 + destination.withPort(0).fingerprint() + id);
        return inner;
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
        return ((long) i32(index) << 32) | Integer.toUnsignedLong(i32(index + 4));
    }

    int u16LittleEndian(int index) {
        return u8(index) | (u8(index + 1) << 8);
    }

    int i32LittleEndian(int index) {
        return Integer.reverseBytes(i32(index));
    }
}
