package dev.unbunch.obstacle;

import dev.unbunch.bits.Bits;
import dev.unbunch.net.Endpoint;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The engine's WebSocket driver: an HTTP upgrade with the subprotocol {@code binary}, then binary frames that each start
 * with the length of a datagram. TCP is not reassembled, so only frames at the start of a segment are looked at.
 */
public final class WebSocketFlows {
    private static final int MAX_FLOWS = 256;
    private static final int MAX_REQUEST_BYTES = 2048;
    private static final int MAX_DATAGRAM = 2048;
    private static final Bits GET = Bits.of("GET ".getBytes(StandardCharsets.US_ASCII));
    private static final Pattern UPGRADE = Pattern.compile("(?im)^upgrade: *websocket$");
    private static final Pattern BINARY = Pattern.compile("(?im)^sec-websocket-protocol: *binary$");

    /** The first byte of a binary frame that is not fragmented. */
    private static final int BINARY_FRAME = 0x82;

    private static final int LONG_FRAME = 126;
    private static final int LENGTH_BYTES = 4;
    private static final int MIN_FRAMES = 2;
    private static final int MIN_FRAMES_WITHOUT_UPGRADE = 8;

    private static final class Flow {
        final long firstPacket;
        boolean upgraded;
        long frames;
        long fitting;

        Flow(long firstPacket) {
            this.firstPacket = firstPacket;
        }

        /** Other programs ask for the same subprotocol, and others put a length first. Both together are the engine's. */
        Match match() {
            if (fitting * 2 < frames) {
                return Match.NONE;
            } else if (upgraded) {
                return fitting >= MIN_FRAMES ? Match.CERTAIN : Match.POSSIBLE;
            }
            return fitting >= MIN_FRAMES_WITHOUT_UPGRADE ? Match.POSSIBLE : Match.NONE;
        }
    }

    private final Map<Set<Endpoint>, Flow> flows = new HashMap<>();

    /** Whether a segment with this first byte is worth handing to {@link #add}. */
    public static boolean mayStartWith(int first) {
        return first == 'G' || first == BINARY_FRAME;
    }

    /** Takes the payload of a TCP segment. */
    public void add(long packet, Endpoint source, Endpoint destination, Bits segment) {
        boolean upgrade = isUpgrade(segment);
        boolean frame = segment.byteLength() >= 2 && Bytes.u8(segment, 0) == BINARY_FRAME;
        if ((!upgrade && !frame) || source.equals(destination)) {
            return;
        }
        boolean fits = frame && startsWithDatagram(segment);
        Set<Endpoint> ends = Set.of(source, destination);
        Flow flow = flows.get(ends);
        if (flow == null && (upgrade || fits) && flows.size() < MAX_FLOWS) {
            flow = new Flow(packet);
            flows.put(ends, flow);
        }
        if (flow != null) {
            flow.upgraded |= upgrade;
            flow.frames += frame ? 1 : 0;
            flow.fitting += fits ? 1 : 0;
        }
    }

    private static boolean isUpgrade(Bits segment) {
        if (!Bytes.holds(segment, 0, GET)) {
            return false;
        }
        Bits start = segment.slice(0, Math.min(segment.length(), Byte.SIZE * MAX_REQUEST_BYTES));
        String request = new String(start.toBytes(), StandardCharsets.ISO_8859_1);
        return UPGRADE.matcher(request).find() && BINARY.matcher(request).find();
    }

    private static boolean startsWithDatagram(Bits frame) {
        boolean masked = Bytes.u8(frame, 1) >= 0x80;
        int shortLength = Bytes.u8(frame, 1) & 0x7F;
        int mask = shortLength == LONG_FRAME ? 4 : 2;
        int payload = mask + (masked ? Integer.BYTES : 0);
        if (shortLength > LONG_FRAME || frame.byteLength() < payload + LENGTH_BYTES) {
            return false;
        }
        int length = shortLength == LONG_FRAME ? Bytes.bigU16(frame, 2) : shortLength;
        long datagram = Bytes.littleU32(frame, payload) ^ (masked ? Bytes.littleU32(frame, mask) : 0);
        return datagram > 0 && datagram <= Math.min(MAX_DATAGRAM, length - LENGTH_BYTES);
    }

    public List<Sighting> sightings() {
        ForeignFlows found = new ForeignFlows();
        flows.values().forEach(flow -> found.note(Obstacle.WEBSOCKET, flow.match(), flow.firstPacket));
        return found.sightings();
    }
}
