package dev.unbunch.obstacle;

import dev.unbunch.bits.Bits;
import dev.unbunch.net.Datagram;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The pings with which Steam chooses among its relays. */
final class SteamRelay {
    private static final Bits PING = Bits.of("sdping".getBytes(StandardCharsets.US_ASCII));

    private SteamRelay() {}

    static Match match(List<Datagram> sample) {
        return sample.stream().anyMatch(datagram -> Bytes.holds(datagram.payload(), 2, PING))
                ? Match.CERTAIN
                : Match.NONE;
    }
}
