package dev.unbunch.ip;

import dev.unbunch.bits.Bits;
import dev.unbunch.capture.Frame;
import dev.unbunch.net.Datagram;
import org.jspecify.annotations.Nullable;

/** Finds the UDP datagrams in each frame of a capture. Checksums are not verified, since offloading leaves them wrong. */
public final class FrameDecoder {
    private static final int PKTMON_SNAP_LENGTH = 128;

    private final FrameCounts counts = new FrameCounts();
    private final Cursor cursor = new Cursor(counts);
    private final FragmentReassembler fragments = new FragmentReassembler(counts);
    private final Ip ip = new Ip(fragments);
    private final WifiSubframes subframes = new WifiSubframes();
    private final TapDuplicates duplicates = new TapDuplicates();

    public FrameCounts counts() {
        return counts;
    }

    /** Returns the first datagram that this frame holds or completes, leaving out what the tap has already seen. */
    public @Nullable Datagram decode(Frame frame) {
        counts.frames++;
        subframes.clear();
        if (frame.linkType() == Frame.NOT_A_PACKET) {
            return null;
        }
        counts.packets++;
        counts.cutAsByPktmon |= frame.length() == PKTMON_SNAP_LENGTH && frame.wireLength() > frame.length();
        cursor.begin(
                frame,
                frame.interfaceId() == Frame.NO_INTERFACE
                        ? TapPoint.UNNAMED
                        : TapPoint.UNNAMED.on(frame.interfaceId()));
        Datagram first = walk(LinkType.firstLayer(frame.linkType(), cursor));
        return first != null ? first : next(frame);
    }

    /** Returns a further datagram of the frame last decoded. Only Wi-Fi puts several in one, and they share its number. */
    public @Nullable Datagram next(Frame frame) {
        Datagram datagram = null;
        while (datagram == null && subframes.resume(cursor, frame)) {
            datagram = walk(Layer.WIFI_SUBFRAME);
        }
        return datagram;
    }

    /** Counts the fragmented datagrams that never became whole. */
    public void finish() {
        fragments.finish();
    }

    private @Nullable Datagram walk(Layer first) {
        Layer layer = first;
        while (layer != Layer.DATAGRAM && layer != Layer.END) {
            layer = read(layer);
        }
        return layer == Layer.DATAGRAM ? datagram() : null;
    }

    private Layer read(Layer layer) {
        return switch (layer) {
            case ETHERNET -> Ethernet.read(cursor);
            case LINUX_COOKED -> LinuxCooked.readVersion1(cursor);
            case LINUX_COOKED_2 -> LinuxCooked.readVersion2(cursor);
            // The address family's value and byte order depend on the host, and the IP version says as much.
            case LOOPBACK -> cursor.skip(4) ? Layer.IP : cursor.malformed();
            case RADIOTAP -> Radiotap.read(cursor);
            case WIFI -> Wifi.read(cursor);
            case WIFI_SUBFRAME -> subframes.read(cursor);
            case PKTAP -> Pktap.read(cursor);
            case NFLOG -> Nflog.read(cursor);
            case PPPOE -> Ppp.readPppoe(cursor);
            case PPP -> Ppp.read(cursor);
            case MPLS -> Mpls.read(cursor);
            case IP -> ip.read(cursor);
            case GRE -> Gre.read(cursor);
            case UDP -> Udp.read(cursor);
            case DATAGRAM, END -> layer;
        };
    }

    private @Nullable Datagram datagram() {
        Datagram datagram = new Datagram(
                counts.frames,
                cursor.time,
                cursor.source(cursor.sourcePort),
                cursor.destination(cursor.destinationPort),
                Bits.ofBytes(cursor.data, cursor.at, cursor.capturedEnd - cursor.at),
                (int) (cursor.wireEnd - cursor.at));
        if (duplicates.isDuplicate(datagram, cursor)) {
            counts.tapDuplicates++;
            return null;
        }
        return datagram;
    }
}
