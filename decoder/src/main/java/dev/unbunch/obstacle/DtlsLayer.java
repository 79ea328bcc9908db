package dev.unbunch.obstacle;

import dev.unbunch.bits.Bits;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.packet.Prefix;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The engine's DTLS handler: a flag, a bit for its own handshake, and then records at that odd offset. */
final class DtlsLayer implements LayerRecogniser {
    private static final int FLAG_BITS = 2;

    /** A record's header alone is some 35 bits of evidence. */
    private static final int MIN_PACKETS = 2;

    private long packets;

    @Override
    public boolean fits(Bits layer, Direction direction) {
        boolean fits = holdsRecords(layer);
        packets += fits ? 1 : 0;
        return fits;
    }

    @Override
    public @Nullable Obstacle verdict() {
        return packets >= MIN_PACKETS ? Obstacle.DTLS : null;
    }

    private static boolean holdsRecords(Bits layer) {
        return layer.length() > FLAG_BITS && DtlsRecords.fill(layer.slice(FLAG_BITS, layer.length() - FLAG_BITS));
    }

    /** Judges a flow that was captured from mid-session, so that no handshake showed it to be Unreal. */
    static Match match(List<Datagram> sample) {
        // A game with a magic header is left out: its prefix may have any length.
        for (int lead : new int[] {1, Prefix.ID_BITS + 1}) {
            long fitting = sample.stream()
                    .filter(datagram -> holdsRecords(datagram.payload(), lead))
                    .count();
            if (fitting >= MIN_PACKETS && OpaquePackets.isNearlyAll(fitting, sample.size())) {
                return Match.CERTAIN;
            }
        }
        return Match.NONE;
    }

    private static boolean holdsRecords(Bits payload, int lead) {
        int end = payload.terminator(0);
        return end > lead
                && !payload.get(lead - 1)
                && payload.get(lead)
                && holdsRecords(payload.slice(lead, end - lead));
    }
}
