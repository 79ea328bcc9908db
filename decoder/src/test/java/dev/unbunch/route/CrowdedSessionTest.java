package dev.unbunch.route;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.unbunch.bits.Bits;
import dev.unbunch.connection.CarriedState;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
import dev.unbunch.profile.Profile;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Decoding;
import dev.unbunch.session.Overflow;
import dev.unbunch.session.SessionDecoder;
import dev.unbunch.session.SessionListener;
import dev.unbunch.testing.Match;
import dev.unbunch.testing.Observed;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Where restarts, batches, overflow and carried state meet. */
class CrowdedSessionTest {
    private static final Profile PROFILE = Profile.engine("5.5");

    private final Observed observed = new Observed(new ProfileChoice.Infer());

    private static List<Datagram> others(int count) {
        List<Datagram> other = new Match(PROFILE, 12_000, 9000).join("Other").datagrams;
        return IntStream.range(0, count)
                .boxed()
                .flatMap(i -> other.stream().map(datagram -> from(Endpoint.ipv4(0x0A000001 + i, 1), datagram)))
                .toList();
    }

    private static Datagram from(Endpoint client, Datagram datagram) {
        boolean down = datagram.source().equals(Match.SERVER);
        return new Datagram(
                datagram.number(),
                datagram.time(),
                down ? Match.SERVER : client,
                down ? client : Match.SERVER,
                datagram.payload());
    }

    private List<Connection> connectionsOf(Endpoint client) {
        return observed.connections.stream()
                .filter(connection -> connection.clientAddresses().contains(client))
                .toList();
    }

    @Test
    void aRestartFindsAConnectionThatIsStillInABatch() {
        observed.decoder.allowBatches();
        others(200).forEach(observed.decoder::accept);
        Endpoint moved = Endpoint.ipv4(0xCB007105, 40_000);
        Match match = new Match(PROFILE).join("Tester").play(20).moveTo(moved).play(8);
        // With no handshake and few packets, the first address is still unproven when the restart comes.
        List<Datagram> first = match.datagrams.stream()
                .filter(datagram -> FlowKey.of(datagram).equals(FlowKey.of(Match.CLIENT, Match.SERVER)))
                .toList();
        match.datagrams.removeAll(first.subList(0, first.size() - 6));
        match.datagrams.forEach(observed.decoder::accept);
        observed.decoder.finish();
        assertEquals(List.of(Match.CLIENT, moved), connectionsOf(moved).get(0).clientAddresses());
    }

    @Test
    void carriedStateDoesNotSplitAConnectionThatOverflowed() {
        List<Datagram> kept = new ArrayList<>();
        Router router = new Router(Decoding.of(new ProfileChoice.Infer()), shard -> observed, Workers.NONE);
        router.overflowTo((datagram, flow) -> kept.add(datagram.copy()));
        others(Overflow.CONNECTIONS).forEach(router::accept);
        List<Datagram> match = new Match(PROFILE).join("Tester").play(20).datagrams;
        match.subList(0, 30).forEach(router::accept);
        router.expect(state(Match.CLIENT, "Tester"));
        match.subList(30, match.size()).forEach(router::accept);
        router.finish();
        kept.forEach(router::accept);
        router.finish();
        assertEquals(
                List.of(match.size(), 1),
                List.of(kept.size(), connectionsOf(Match.CLIENT).size()));
    }

    private static Bits state(Endpoint client, String player) {
        return Bits.of(
                new CarriedState(client, Match.SERVER, PROFILE, null, player, "", List.of(), Map.of()).toBytes());
    }

    @Test
    void statesThatNoPacketFollowsMakeRoomForNewerOnes() {
        CarriedStates states = new CarriedStates(10_000);
        for (int port = 0; port < 100; port++) {
            states.put(
                    FlowKey.of(Match.CLIENT.withPort(port), Match.SERVER),
                    state(Match.CLIENT.withPort(port), "p" + port));
        }
        assertNull(states.take(FlowKey.of(Match.CLIENT.withPort(0), Match.SERVER)));
        assertEquals(
                "p99",
                states.take(FlowKey.of(Match.CLIENT.withPort(99), Match.SERVER)).player());
    }

    @Test
    void aCrowdEndsInTheOrderInWhichItCame() {
        List<Integer> ended = new ArrayList<>();
        SessionDecoder decoder = new SessionDecoder(Decoding.of(new ProfileChoice.Infer()), new SessionListener() {
            @Override
            public void connectionEnded(Connection connection) {
                ended.add(connection.id());
            }
        });
        decoder.allowBatches();
        others(50).forEach(decoder::accept);
        decoder.finish();
        assertEquals(IntStream.rangeClosed(1, 50).boxed().toList(), ended);
    }
}
