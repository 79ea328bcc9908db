package dev.unbunch.ip;

import dev.unbunch.api.Internal;
import dev.unbunch.obstacle.Sighting;
import dev.unbunch.obstacle.WebSocketFlows;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the frames of a capture turned out to be. */
public final class FrameCounts {
    private static final int MAX_OBSTACLES = 64;

    private final Map<UnreadLayer, UnreadLayer.Tally> obstacles = new LinkedHashMap<>();
    final WebSocketFlows webSockets = new WebSocketFlows();
    long frames;
    long packets;
    long udp;
    long tapDuplicates;
    long tcp;
    long otherIp;
    long notIp;
    long unknownLink;
    long malformed;
    long cutHeaders;
    long cutDatagrams;
    long incompleteDatagrams;
    boolean wifiAsEthernet;
    boolean cutAsByPktmon;

    void note(UnreadLayer obstacle, int offset) {
        if (obstacles.size() < MAX_OBSTACLES || obstacles.containsKey(obstacle)) {
            obstacles.merge(obstacle, new UnreadLayer.Tally(1, offset), UnreadLayer.Tally::plus);
        }
    }

    /** The layers that were not read, in the order in which they were first met. */
    @Internal
    public Map<UnreadLayer, UnreadLayer.Tally> obstacles() {
        return Collections.unmodifiableMap(obstacles);
    }

    /** Those of the {@link #malformed} frames that the snap length cut inside a header. */
    @Internal
    public long cutHeaders() {
        return cutHeaders;
    }

    /** Those of the {@link #udp} datagrams that the snap length cut. */
    @Internal
    public long cutDatagrams() {
        return cutDatagrams;
    }

    /** Whether a frame was cut at the length at which pktmon cuts unless told otherwise. */
    @Internal
    public boolean cutAsByPktmon() {
        return cutAsByPktmon;
    }

    /** Whether Wi-Fi frames were labelled as Ethernet. */
    @Internal
    public boolean wifiAsEthernet() {
        return wifiAsEthernet;
    }

    /** Records that Wireshark gives a frame number. */
    public long frames() {
        return frames;
    }

    /** Records that hold a packet. */
    public long packets() {
        return packets;
    }

    /** UDP datagrams after reassembly, cut ones and tap duplicates included. */
    public long udp() {
        return udp;
    }

    /** Datagrams left out because the tap had seen them before. */
    public long tapDuplicates() {
        return tapDuplicates;
    }

    public long tcp() {
        return tcp;
    }

    /** The TCP flows that look like the engine's WebSocket driver. */
    @Internal
    public List<Sighting> webSockets() {
        return webSockets.sightings();
    }

    public long otherIp() {
        return otherIp;
    }

    public long notIp() {
        return notIp;
    }

    /** Frames whose link type is not understood. */
    public long unknownLink() {
        return unknownLink;
    }

    public List<Integer> unknownLinkTypes() {
        return obstacles.keySet().stream()
                .filter(obstacle -> obstacle.kind() == UnreadLayer.Kind.LINK_TYPE)
                .map(UnreadLayer::number)
                .sorted()
                .toList();
    }

    /** Frames whose link, IP or UDP header is cut off or contradicts itself. */
    public long malformed() {
        return malformed;
    }

    /** Fragmented datagrams of which the first fragment was seen, but not all others. */
    public long incompleteDatagrams() {
        return incompleteDatagrams;
    }
}
