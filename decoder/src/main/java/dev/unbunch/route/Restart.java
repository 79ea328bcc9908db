package dev.unbunch.route;

import dev.unbunch.handshake.Cookie;
import dev.unbunch.infer.Inference;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.packet.PacketHeader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a flow that holds a restart handshake says of the connection that it carries on.
 *
 * @param original that connection's cookie, if the packet with it was captured
 */
record Restart(
        Endpoint server,
        @Nullable Cookie original,
        @Nullable Datagram firstData,
        @Nullable PacketHeader firstHeader) {
    private static final int MAX_ADDRESSES = 256;

    /** Null if the sample holds no restart handshake. */
    static @Nullable Restart in(List<Datagram> sample, Inference found) {
        boolean restart = false;
        Cookie original = null;
        Datagram firstData = null;
        PacketHeader firstHeader = null;
        for (Datagram datagram : sample) {
            Packet packet = PacketCodec.read(datagram, datagram.direction(found.server()), found.profile());
            if (packet instanceof Packet.Greeting greeting) {
                restart |= greeting.handshake().restart();
                original = original == null && restart ? greeting.handshake().connectionCookie() : original;
            } else if (firstHeader == null) {
                firstData = datagram;
                firstHeader = packet.header();
            }
        }
        return restart ? new Restart(found.server(), original, firstData, firstHeader) : null;
    }

    /** The connection by its cookie, or by its packet numbers if its own handshake was not captured. */
    @Nullable
    Route findAmong(List<Route> open) {
        Route byNumbers = null;
        for (Route candidate : open) {
            Cookie cookie = candidate.intake().cookie();
            if (candidate.keys.size() >= MAX_ADDRESSES) {
                continue;
            }
            if (original != null && original.equals(cookie)) {
                return candidate;
            } else if (cookie == null
                    && firstData != null
                    && firstHeader != null
                    && candidate.connection.server().equals(server)
                    && candidate.intake().isContinuedBy(firstData, firstHeader)) {
                byNumbers = candidate;
            }
        }
        return byNumbers;
    }
}
