package dev.unbunch.ip;

import dev.unbunch.capture.Frame;
import dev.unbunch.net.Datagram;
import java.nio.ByteBuffer;

/** Wraps datagrams in the IP and UDP headers that a tap would have seen, as frames of {@link LinkType#RAW}. */
public final class FrameEncoder {
    private static final byte HOP_LIMIT = 64;

    private int nextId;

    /** Every frame gets an IPv4 id of its own, so that a repeated payload is not taken for a tap duplicate. */
    public Frame encode(Datagram datagram) {
        boolean ipv4 = datagram.source().isIpv4() && datagram.destination().isIpv4();
        int udpLength = Udp.HEADER + datagram.size();
        int ipHeader = ipv4 ? Ip.IPV4_HEADER : Ip.IPV6_HEADER;
        ByteBuffer frame = ByteBuffer.allocate(ipHeader + udpLength);
        if (ipv4) {
            frame.putShort((short) 0x4500)
                    .putShort((short) frame.capacity())
                    .putShort((short) nextId++)
                    .putShort((short) 0);
            frame.put(HOP_LIMIT).put((byte) Ip.UDP).putShort((short) 0);
            frame.put(datagram.source().address()).put(datagram.destination().address());
            frame.putShort(10, checksum(frame, 0, ipHeader, 0));
        } else {
            frame.putInt(0x60000000)
                    .putShort((short) udpLength)
                    .put((byte) Ip.UDP)
                    .put(HOP_LIMIT);
            frame.putLong(datagram.source().high()).putLong(datagram.source().low());
            frame.putLong(datagram.destination().high())
                    .putLong(datagram.destination().low());
        }
        frame.putShort((short) datagram.source().port())
                .putShort((short) datagram.destination().port());
        frame.putShort((short) udpLength)
                .putShort((short) 0)
                .put(datagram.payload().toBytes());
        // The addresses lie right in front of the UDP header, so one run covers them and it.
        short sum = checksum(frame, ipv4 ? 12 : 8, frame.capacity(), Ip.UDP + udpLength);
        frame.putShort(ipHeader + 6, sum == 0 ? (short) -1 : sum);
        return new Frame(
                datagram.time(),
                LinkType.RAW,
                Frame.NO_INTERFACE,
                frame.array(),
                0,
                frame.position(),
                frame.capacity());
    }

    private static short checksum(ByteBuffer bytes, int from, int to, int initial) {
        long sum = initial;
        for (int i = from; i < to; i++) {
            sum += (bytes.get(i) & 0xFFL) << ((i - from) % 2 == 0 ? 8 : 0);
        }
        while (sum >>> 16 != 0) {
            sum = (sum & 0xFFFF) + (sum >>> 16);
        }
        return (short) ~sum;
    }
}
