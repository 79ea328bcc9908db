package dev.unbunch.route;

import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the connection that a new flow repeats: under other addresses, as when a capture holds both sides of a NAT, or
 * under the same, as when two taps' files were appended.
 */
final class Translations {
    private static final int MAX_SIGHTINGS = 4096;
    private static final int FIRST_DATAGRAMS = 8;
    private static final int FEWEST_MATCHES = 4;
    private static final long LONGEST_PASSAGE = 500_000_000;

    /** It names the flow and not the route, so that it keeps no ended connection in memory. */
    private record Sighting(FlowKey flow, int connection, Direction direction, long number, long time) {}

    private final Routes routes;

    /** The first datagrams of the newest connections, by their payload's fingerprint. */
    private final Map<Long, Sighting> sightings = new LinkedHashMap<>();

    Translations(Routes routes) {
        this.routes = routes;
    }

    void remember(FlowKey flow, int connection, List<Datagram> sample, Endpoint server) {
        for (Datagram datagram : first(sample)) {
            sightings.put(
                    datagram.payload().fingerprint(),
                    new Sighting(flow, connection, datagram.direction(server), datagram.number(), datagram.time()));
            if (sightings.size() > MAX_SIGHTINGS) {
                sightings.remove(sightings.keySet().iterator().next());
            }
        }
    }

    /** The id of an earlier connection on this flow that began with the same packets, or 0. */
    int findRepeated(FlowKey flow, List<Datagram> sample) {
        // A sample that was routed before has the same numbers, and retries of the handshake count as one.
        List<Sighting> earlier = first(sample).stream()
                .map(datagram -> sightings.get(datagram.payload().fingerprint()))
                .filter(seen -> seen != null
                        && seen.flow.equals(flow)
                        && seen.number < sample.get(0).number())
                .distinct()
                .toList();
        return earlier.size() < FEWEST_MATCHES ? 0 : earlier.get(earlier.size() - 1).connection;
    }

    @Nullable
    Route findOriginal(List<Datagram> sample, Endpoint server) {
        Route original = null;
        int matches = 0;
        int inward = 0;
        int directions = 0;
        for (Datagram datagram : first(sample)) {
            Sighting seen = sightings.get(datagram.payload().fingerprint());
            Route route = seen == null ? null : routes.get(seen.flow);
            if (seen != null
                    && route != null
                    && (original == null || original.equals(route))
                    && seen.direction == datagram.direction(server)
                    && Math.abs(datagram.time() - seen.time) <= LONGEST_PASSAGE) {
                original = route;
                matches++;
                inward += seen.direction.fromServer() == (datagram.number() < seen.number) ? 1 : 0;
                directions |= seen.direction.fromServer() ? 2 : 1;
            }
        }
        if (original == null
                || matches < FEWEST_MATCHES
                || 4 * matches < 3 * first(sample).size()) {
            return null;
        }
        // Scripted clients can send the same bytes side by side. Only across a NAT does the flow that sees a request
        // first see the answer last.
        boolean crossed = Integer.bitCount(directions) == 2 && (inward == 0 || inward == matches);
        return crossed || original.connection.client().equals(clientOf(sample.get(0), server)) ? original : null;
    }

    static Endpoint clientOf(Datagram datagram, Endpoint server) {
        return datagram.source().equals(server) ? datagram.destination() : datagram.source();
    }

    private static List<Datagram> first(List<Datagram> sample) {
        return sample.subList(0, Math.min(sample.size(), FIRST_DATAGRAMS));
    }
}
