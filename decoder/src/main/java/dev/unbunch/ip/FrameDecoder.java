package dev.unbunch.ip;

import dev.unbunch.bits.Bits;
import dev.unbunch.capture.Frame;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Finds the UDP datagram in each frame of a capture. Checksums are not verified, since offloading leaves them wrong. */
public final class FrameDecoder {
    static final int UDP = 17;
    static final int UDP_HEADER = 8;
    private static final int TCP = 6;
    private static final int ETHERTYPE_IPV4 = 0x0800;
    private static final int ETHERTYPE_IPV6 = 0x86DD;
    private static final int VXLAN_PORT = 4789;
    private static final int LINUX_VXLAN_PORT = 8472;
    private static final int MAX_TUNNELS = 2;

    private final FrameCounts counts = new FrameCounts();
    private final FragmentReassembler fragments = new FragmentReassembler(counts);
    private final TapDuplicates duplicates = new TapDuplicates();

    // The frame being decoded. Each layer moves `at` past its header and may draw the two ends in.
    private byte[] data = new byte[0];
    private int at;
    private int capturedEnd;
    private long wireEnd;
    private long time;
    private int tapPoint;
    private int tunnels;

    public FrameCounts counts() {
        return counts;
    }

    /** Returns the datagram that this frame holds or completes, unless the tap has already seen it. */
    public @Nullable Datagram decode(Frame frame) {
        counts.frames++;
        if (frame.linkType() == Frame.NOT_A_PACKET) {
            return null;
        }
        counts.packets++;
        data = frame.data();
        at = frame.offset();
        capturedEnd = at + frame.length();
        wireEnd = (long) at + frame.wireLength();
        time = frame.time();
        tapPoint = frame.interfaceId() == Frame.NO_INTERFACE ? TapDuplicates.UNNAMED : frame.interfaceId() + 1;
        tunnels = 0;
        return switch (frame.linkType()) {
            case LinkType.ETHERNET -> ethernet();
            case LinkType.LINUX_COOKED -> linuxCooked();
            case LinkType.LINUX_COOKED_2 -> linuxCooked2();
            // The address family's value and byte order depend on the host, and the IP version says as much.
            case LinkType.BSD_LOOPBACK, LinkType.OPENBSD_LOOPBACK -> skip(4) ? ip() : malformed();
            case LinkType.RAW, LinkType.RAW_LEGACY, LinkType.RAW_OPENBSD, LinkType.IPV4, LinkType.IPV6 -> ip();
            default -> {
                counts.unknownLink++;
                counts.unknownLinkTypes.add(frame.linkType());
                yield null;
            }
        };
    }

    /** Counts the fragmented datagrams that never became whole. */
    public void finish() {
        fragments.finish();
    }

    private @Nullable Datagram ethernet() {
        return skip(14) ? etherType(u16(at - 2)) : malformed();
    }

    private @Nullable Datagram linuxCooked() {
        // This header stands for any interface, and does not say which.
        tapPoint = TapDuplicates.UNNAMED;
        return skip(16) ? etherType(u16(at - 2)) : malformed();
    }

    private @Nullable Datagram linuxCooked2() {
        if (!skip(20)) {
            return malformed();
        }
        boolean outgoing = data[at - 10] == 4;
        refineTapPoint(i32(at - 16) * 2 + (outgoing ? 1 : 0));
        return etherType(u16(at - 20));
    }

    private void refineTapPoint(int detail) {
        tapPoint = (tapPoint * 1_000_003 + detail) | Integer.MIN_VALUE;
    }

    private @Nullable Datagram etherType(int outermost) {
        int type = outermost;
        while (type == 0x8100 || type == 0x88A8 || type == 0x9100) {
            if (!skip(4)) {
                return malformed();
            }
            if (tapPoint != TapDuplicates.UNNAMED) {
                // A router sends a packet back out of the same port under another tag.
                refineTapPoint(u16(at - 4) & 0xFFF);
            }
            type = u16(at - 2);
        }
        if (type == ETHERTYPE_IPV4 || type == ETHERTYPE_IPV6) {
            return ip();
        }
        counts.notIp++;
        return null;
    }

    private @Nullable Datagram ip() {
        int version = at < capturedEnd ? (data[at] >> 4) & 15 : 0;
        return version == 4 ? ipv4() : version == 6 ? ipv6() : malformed();
    }

    private @Nullable Datagram ipv4() {
        int header = at;
        int headerLength = (data[header] & 15) * 4;
        if (headerLength < 20 || !skip(headerLength)) {
            return malformed();
        }
        // With segmentation offload the length is filled in after the tap, and reads 0.
        int totalLength = u16(header + 2);
        if (totalLength != 0 && !limit(totalLength - headerLength)) {
            return malformed();
        }
        if (!isUdp(data[header + 9] & 0xFF)) {
            return null;
        }
        Endpoint source = Endpoint.ipv4(i32(header + 12), 0);
        Endpoint destination = Endpoint.ipv4(i32(header + 16), 0);
        int id = u16(header + 4);
        int fragment = u16(header + 6) & 0x3FFF;
        return fragment == 0
                ? udp(source, destination, id)
                : fragment(source, destination, id, (fragment & 0x1FFF) * 8, (fragment & 0x2000) == 0);
    }

    private @Nullable Datagram ipv6() {
        int header = at;
        if (!skip(40) || (u16(header + 4) != 0 && !limit(u16(header + 4)))) {
            return malformed();
        }
        Endpoint source = new Endpoint(i64(header + 8), i64(header + 16), 0);
        Endpoint destination = new Endpoint(i64(header + 24), i64(header + 32), 0);
        int next = data[header + 6] & 0xFF;
        // Hop-by-hop options, routing, authentication and destination options.
        while (next == 0 || next == 43 || next == 51 || next == 60) {
            int extension = at;
            if (!skip(8) || !skip((data[extension + 1] & 0xFF) * (next == 51 ? 4 : 8))) {
                return malformed();
            }
            next = data[extension] & 0xFF;
        }
        if (next != 44) {
            return isUdp(next) ? udp(source, destination, 0) : null;
        }
        if (!skip(8)) {
            return malformed();
        }
        int fragment = u16(at - 6);
        return isUdp(data[at - 8] & 0xFF)
                ? fragment(source, destination, i32(at - 4), fragment & ~7, (fragment & 1) == 0)
                : null;
    }

    private boolean isUdp(int protocol) {
        if (protocol == TCP) {
            counts.tcp++;
        } else if (protocol != UDP) {
            counts.otherIp++;
        }
        return protocol == UDP;
    }

    private @Nullable Datagram fragment(Endpoint source, Endpoint destination, int id, int position, boolean last) {
        FragmentReassembler.Whole whole = fragments.add(
                new FragmentReassembler.Key(source, destination, id, tapPoint),
                time,
                position,
                last,
                (int) Math.min(wireEnd - at, 1 << 16),
                ByteBuffer.wrap(data, at, capturedEnd - at));
        if (whole == null) {
            return null;
        }
        data = whole.data();
        at = 0;
        capturedEnd = whole.captured();
        wireEnd = whole.size();
        return udp(source, destination, id);
    }

    private @Nullable Datagram udp(Endpoint sourceHost, Endpoint destinationHost, int ipId) {
        int header = at;
        if (!skip(UDP_HEADER)
                || (u16(header + 4) != 0 && !limit(u16(header + 4) - UDP_HEADER))
                || wireEnd - at > 0xFFFF) {
            return malformed();
        }
        int destinationPort = u16(header + 2);
        if ((destinationPort == VXLAN_PORT || destinationPort == LINUX_VXLAN_PORT) && isVxlan()) {
            tunnels++;
            // A mirror sends what several interfaces saw down one tunnel.
            tapPoint = TapDuplicates.UNNAMED;
            at += 8;
            return ethernet();
        }
        counts.udp++;
        Endpoint source = sourceHost.withPort(u16(header));
        Endpoint destination = destinationHost.withPort(destinationPort);
        Bits payload = Bits.ofBytes(data, at, capturedEnd - at);
        long fingerprint = (payload.fingerprint() + ipId) * 0x9E3779B97F4A7C15L
                + source.fingerprint() * 3
                + destination.fingerprint();
        if (duplicates.isDuplicate(fingerprint, time, tapPoint)) {
            counts.tapDuplicates++;
            return null;
        }
        return new Datagram(counts.frames, time, source, destination, payload, (int) (wireEnd - at));
    }

    /** The port alone proves nothing, since a game server or client can be on any. */
    private boolean isVxlan() {
        if (tunnels == MAX_TUNNELS || capturedEnd - at < 8 + 14 || (data[at] & 0x7F) != 0x08 || data[at + 7] != 0) {
            return false;
        }
        int type = u16(at + 8 + 12);
        return type == ETHERTYPE_IPV4 || type == ETHERTYPE_IPV6 || type == 0x0806 || type == 0x8100 || type == 0x88A8;
    }

    private boolean skip(int bytes) {
        at += bytes;
        return at <= capturedEnd;
    }

    /** Applies a length field. What lies beyond it is link-layer padding. */
    private boolean limit(int length) {
        wireEnd = (long) at + length;
        capturedEnd = (int) Math.min(capturedEnd, wireEnd);
        return length >= 0;
    }

    private @Nullable Datagram malformed() {
        counts.malformed++;
        return null;
    }

    private int u16(int index) {
        return ((data[index] & 0xFF) << 8) | (data[index + 1] & 0xFF);
    }

    private int i32(int index) {
        return (u16(index) << 16) | u16(index + 2);
    }

    private long i64(int index) {
        return ((long) i32(index) << 32) | Integer.toUnsignedLong(i32(index + 4));
    }
}
