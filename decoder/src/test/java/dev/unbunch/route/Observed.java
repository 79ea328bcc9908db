package dev.unbunch.route;

import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.net.Datagram;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.SessionListener;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a router makes of some datagrams, numbered in the order given. */
record Observed(List<Connection> connections, long endTime) {
    static Observed of(List<Datagram> datagrams) {
        List<Connection> connections = new ArrayList<>();
        SessionListener listener = new SessionListener() {
            @Override
            public void connectionEnded(Connection connection) {
                connections.add(connection);
            }
        };
        Router router = new Router(Decoding.of(new ProfileChoice.Infer()), shard -> listener, Workers.NONE);
        router.decodeInRounds();
        long number = 0;
        for (Datagram one : datagrams) {
            router.accept(new Datagram(++number, one.time(), one.source(), one.destination(), one.payload()));
        }
        router.finish();
        return new Observed(connections, router.endTime());
    }

    Connection first() {
        return connections.get(0);
    }

    List<Long> totals() {
        return connections.stream()
                .flatMap(connection -> Stream.of(Counter.BYTES, Counter.BUNCHES, Counter.DUPLICATE_PACKETS)
                        .map(connection::total))
                .toList();
    }
}
