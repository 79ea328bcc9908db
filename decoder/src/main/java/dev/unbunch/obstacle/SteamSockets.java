package dev.unbunch.obstacle;

import dev.unbunch.bits.Bits;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Steam's sockets with no relay, as Valve's open library has them. */
final class SteamSockets {
    /** A challenge request, which the reply, the connect request and its acceptance follow as the next numbers. */
    private static final int CHALLENGE_REQUEST = 32;

    private static final int CHALLENGE_BYTES = 512;
    private static final int TELLING_STEPS = 3;
    private static final int DATA_FLAG = 0x80;
    private static final int DATA_HEADER_BYTES = 7;
    private static final int MIN_DATA_PACKETS = 12;
    private static final int MAX_STEP = 16;

    private SteamSockets() {}

    static Match match(List<Datagram> sample) {
        return hasHandshake(sample) ? Match.CERTAIN : isData(sample) ? Match.POSSIBLE : Match.NONE;
    }

    /** The steps must come first in the flow, in order and from alternate ends. Any may be repeated. */
    private static boolean hasHandshake(List<Datagram> sample) {
        Datagram first = sample.get(0);
        int steps = 0;
        for (Datagram datagram : sample) {
            int step = datagram.payload().isEmpty() ? -1 : Bytes.u8(datagram.payload(), 0) - CHALLENGE_REQUEST;
            if (step < 0
                    || step > steps
                    || datagram.source().equals(first.source()) != (step % 2 == 0)
                    || (step == 0 && datagram.size() < CHALLENGE_BYTES)) {
                return false;
            }
            steps = Math.max(steps, step + 1);
            if (steps == TELLING_STEPS) {
                return true;
            }
        }
        return false;
    }

    /** A data packet has a flag, the receiver's id, which never changes, and a number that counts up. */
    private static boolean isData(List<Datagram> sample) {
        Map<Endpoint, Bits> latest = new HashMap<>();
        int following = 0;
        for (Datagram datagram : sample) {
            Bits payload = datagram.payload();
            if (payload.byteLength() > DATA_HEADER_BYTES && Bytes.u8(payload, 0) >= DATA_FLAG) {
                Bits previous = latest.put(datagram.source(), payload);
                following += previous != null && follows(payload, previous) ? 1 : 0;
            }
        }
        return following >= MIN_DATA_PACKETS && following * 4 >= sample.size() * 3;
    }

    private static boolean follows(Bits packet, Bits previous) {
        int step = (Bytes.littleU16(packet, 5) - Bytes.littleU16(previous, 5)) & 0xFFFF;
        long id = Bytes.littleU32(packet, 1);
        return id != 0 && id == Bytes.littleU32(previous, 1) && step >= 1 && step <= MAX_STEP;
    }
}
