package dev.unbunch.annotate;

import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
import java.util.LinkedHashSet;
import java.util.Set;

/** Remembers the latest datagrams, to recognise their copies from a second capturing host, for which the decoder has no event. */
final class RecentDatagrams {
    private static final int LIMIT = 1 << 16;

    private record Key(Endpoint source, Endpoint destination, long fingerprint) {
        Key(Datagram datagram) {
            this(datagram.source(), datagram.destination(), datagram.payload().fingerprint());
        }
    }

    private final Set<Key> keys = new LinkedHashSet<>();

    void add(Datagram datagram) {
        if (keys.add(new Key(datagram)) && keys.size() > LIMIT) {
            keys.remove(keys.iterator().next());
        }
    }

    boolean contains(Datagram datagram) {
        return keys.contains(new Key(datagram));
    }
}
