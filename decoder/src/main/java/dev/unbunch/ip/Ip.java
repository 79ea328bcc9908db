package dev.unbunch.ip;

import dev.unbunch.net.Endpoint;
import java.nio.ByteBuffer;

/** IPv4 and IPv6, with their extension headers and fragments, and either one inside the other. */
final class Ip {
    static final int IPV4_HEADER = 20;
    static final int IPV6_HEADER = 40;
    static final int UDP = 17;

    private static final int HOP_BY_HOP = 0;
    private static final int ICMP = 1;
    private static final int IPV4 = 4;
    private static final int TCP = 6;
    private static final int IPV6 = 41;
    private static final int ROUTING = 43;
    private static final int FRAGMENT = 44;
    private static final int GRE = 47;
    private static final int ESP = 50;
    private static final int AUTHENTICATION = 51;
    private static final int ICMPV6 = 58;
    private static final int DESTINATION_OPTIONS = 60;
    private static final int MPLS = 137;
    private static final int ETHERNET = 143;

    private final FragmentReassembler fragments;

    Ip(FragmentReassembler fragments) {
        this.fragments = fragments;
    }

    static boolean hasVersion(Cursor frame) {
        return version(frame) == 4 || version(frame) == 6;
    }

    private static int version(Cursor frame) {
        return frame.has(1) ? frame.u8(frame.at) >> 4 : 0;
    }

    Layer read(Cursor frame) {
        return switch (version(frame)) {
            case 4 -> ipv4(frame);
            case 6 -> ipv6(frame);
            default -> frame.malformed();
        };
    }

    private Layer ipv4(Cursor frame) {
        int header = frame.at;
        int headerLength = (frame.u8(header) & 15) * 4;
        if (headerLength < IPV4_HEADER || !frame.skip(headerLength)) {
            return frame.malformed();
        }
        // With segmentation offload the length is filled in after the tap, and reads 0.
        int totalLength = frame.u16(header + 2);
        if (totalLength != 0 && !frame.limit(totalLength - headerLength)) {
            return frame.malformed();
        }
        frame.sourceHigh = 0;
        frame.sourceLow = Endpoint.lowOfIpv4(frame.i32(header + 12));
        frame.destinationHigh = 0;
        frame.destinationLow = Endpoint.lowOfIpv4(frame.i32(header + 16));
        frame.ipId = frame.u16(header + 4);
        int protocol = frame.u8(header + 9);
        int fragment = frame.u16(header + 6) & 0x3FFF;
        return fragment == 0 || join(frame, protocol, (fragment & 0x1FFF) * 8, (fragment & 0x2000) == 0)
                ? payload(frame, protocol, false)
                : Layer.END;
    }

    private Layer ipv6(Cursor frame) {
        int header = frame.at;
        if (!frame.skip(IPV6_HEADER) || (frame.u16(header + 4) != 0 && !frame.limit(frame.u16(header + 4)))) {
            return frame.malformed();
        }
        frame.sourceHigh = frame.i64(header + 8);
        frame.sourceLow = frame.i64(header + 16);
        frame.destinationHigh = frame.i64(header + 24);
        frame.destinationLow = frame.i64(header + 32);
        frame.ipId = 0;
        return payload(frame, frame.u8(header + 6), true);
    }

    private Layer payload(Cursor frame, int first, boolean ipv6) {
        int protocol = first;
        while (protocol == AUTHENTICATION || (ipv6 && isExtension(protocol))) {
            int header = frame.at;
            int unit = protocol == FRAGMENT ? 0 : protocol == AUTHENTICATION ? 4 : 8;
            if (!frame.skip(8) || !frame.skip(frame.u8(header + 1) * unit)) {
                return frame.malformed();
            }
            int next = frame.u8(header);
            if (protocol == FRAGMENT) {
                int fragment = frame.u16(header + 2);
                frame.ipId = frame.i32(header + 4);
                if (!join(frame, next, fragment & ~7, (fragment & 1) == 0)) {
                    return Layer.END;
                }
            }
            protocol = next;
        }
        return switch (protocol) {
            case UDP -> Layer.UDP;
            case GRE -> Layer.GRE;
            case IPV4, IPV6 -> frame.enterTunnel(0, Layer.IP);
            case MPLS -> frame.enterTunnel(0, Layer.MPLS);
            case ETHERNET -> frame.enterTunnel(0, Layer.ETHERNET);
            default -> other(frame, protocol);
        };
    }

    private static boolean isExtension(int protocol) {
        return protocol == HOP_BY_HOP || protocol == ROUTING || protocol == FRAGMENT || protocol == DESTINATION_OPTIONS;
    }

    private static Layer other(Cursor frame, int protocol) {
        if (protocol == TCP) {
            return Tcp.read(frame);
        }
        frame.counts.otherIp++;
        if (protocol == ESP) {
            return frame.unread(UnreadLayer.Kind.ESP, 0);
        }
        // An ICMP error quotes a datagram, but is no tunnel.
        return protocol != ICMP && protocol != ICMPV6 && InnerPacket.find(frame) >= 0
                ? frame.unread(UnreadLayer.Kind.IP_PROTOCOL, protocol)
                : Layer.END;
    }

    /** Returns whether the fragment completes its packet. Only what may hold a datagram is joined. */
    private boolean join(Cursor frame, int protocol, int position, boolean last) {
        boolean wanted = switch (protocol) {
            case UDP, GRE, IPV4, IPV6, MPLS, ETHERNET, AUTHENTICATION, DESTINATION_OPTIONS -> true;
            default -> false;
        };
        if (!wanted) {
            other(frame, protocol);
            return false;
        }
        FragmentReassembler.Whole whole = fragments.add(
                new FragmentReassembler.Key(
                        frame.source(0),
                        frame.destination(0),
                        protocol,
                        frame.ipId,
                        frame.tap.device(),
                        frame.tap.path()),
                frame.time,
                position,
                last,
                (int) Math.min(frame.wireEnd - frame.at, 1 << 16),
                ByteBuffer.wrap(frame.data, frame.at, frame.capturedEnd - frame.at));
        if (whole != null) {
            frame.continueIn(whole);
        }
        return whole != null;
    }
}
