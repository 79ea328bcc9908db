package dev.unbunch.route;

import dev.unbunch.actor.NetObject;
import dev.unbunch.connection.ConnectionDecoder;
import dev.unbunch.net.Datagram;
import dev.unbunch.replication.ClassSources;
import dev.unbunch.replication.ReplicationFormat;
import dev.unbunch.session.Connection;
import dev.unbunch.session.SessionListener;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Decodes some of the connections, for one listener. One thread at a time may use it. */
final class Shard {
    private static final int MAX_SHARED_OBJECTS = 1 << 14;

    /** A connection that has ended, and the datagrams that it left for the next one on its ports. */
    record Ended(Route route, List<Datagram> leftovers) {}

    final int index;

    /** How many datagrams its connections left out as a second tap's. */
    long tapCopies;

    /** The latest time of any datagram of its ended connections, other than those copies. */
    long endTime;

    private final SessionListener listener;
    private final ClassSources classes;
    private final Map<NetObject, NetObject> sharedObjects = new HashMap<>();
    private final List<Ended> ended = new ArrayList<>();
    private long weight;

    Shard(int index, SessionListener listener, ClassSources classes) {
        this.index = index;
        this.listener = listener;
        this.classes = classes;
    }

    /** Roughly the bytes that its connections keep. */
    long weight() {
        return weight;
    }

    /** The clients of one server are all sent the same objects, so one instance of each serves them all. */
    NetObject share(NetObject object) {
        if (sharedObjects.size() == MAX_SHARED_OBJECTS) {
            sharedObjects.clear();
        }
        NetObject known = sharedObjects.putIfAbsent(object, object);
        return known == null ? object : known;
    }

    ConnectionDecoder open(Connection connection) {
        return ConnectionDecoder.start(connection, listener, classes, link -> ReplicationFormat.classic(link, classes));
    }

    /** Returns false if the datagram starts another connection. This one has then ended. */
    boolean offer(Route route, RouteDecoder decoder, Datagram datagram) {
        if (decoder.offer(datagram)) {
            reweigh(decoder);
            return true;
        }
        endLater(route);
        return false;
    }

    /** Ends a connection, and leaves it to the router to forget it. */
    void endLater(Route route) {
        ended.add(new Ended(route, end(route)));
    }

    private void reweigh(RouteDecoder decoder) {
        long change = decoder.intake().weight() - decoder.weight;
        // Shards lie side by side in memory, so a needless write would slow another thread down.
        if (change != 0) {
            decoder.weight += change;
            weight += change;
        }
    }

    /** Has a connection give up what it keeps only in order to look ahead. */
    void flush(Route route) {
        if (route.decoder.weight > 0) {
            route.intake().flush();
            reweigh(route.decoder);
        }
    }

    /** Returns the datagrams that the connection held and that are not its own. */
    List<Datagram> end(Route route) {
        weight -= route.decoder.weight;
        List<Datagram> leftovers = route.decoder.finish();
        endTime = Math.max(endTime, route.decoder.endTime());
        tapCopies += route.connection.tapFaults().copies();
        return leftovers;
    }

    /** The connections that {@link #offer} and {@link #endLater} have ended since the last call. */
    List<Ended> takeEnded() {
        List<Ended> taken = List.copyOf(ended);
        ended.clear();
        return taken;
    }
}
