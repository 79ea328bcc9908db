package dev.unbunch.obstacle;

import dev.unbunch.net.Datagram;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Counts the flows that were not taken for Unreal, but are of a transport that a game's traffic may be inside. */
public final class ForeignFlows {
    private final Map<Obstacle, Sighting> sightings = new EnumMap<>(Obstacle.class);

    /** Judges some datagrams in a row of one UDP flow, at least one. Returns whether it is of such a transport. */
    public boolean judge(List<Datagram> sample) {
        long packet = sample.get(0).number();
        return note(Obstacle.STEAM_RELAY, SteamRelay.match(sample), packet)
                || note(Obstacle.DTLS, DtlsLayer.match(sample), packet)
                || note(Obstacle.STEAM_SOCKETS, SteamSockets.match(sample), packet)
                || note(Obstacle.EOS, EosPeers.match(sample), packet);
    }

    boolean note(Obstacle obstacle, Match match, long packet) {
        if (match != Match.NONE) {
            sightings.merge(obstacle, new Sighting(obstacle, match == Match.CERTAIN, 1, packet), Sighting::plus);
        }
        return match != Match.NONE;
    }

    public List<Sighting> sightings() {
        return List.copyOf(sightings.values());
    }
}
