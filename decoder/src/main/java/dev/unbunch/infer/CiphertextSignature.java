package dev.unbunch.infer;

import dev.unbunch.bits.Bits;
import dev.unbunch.net.Datagram;
import dev.unbunch.packet.Prefix;
import dev.unbunch.profile.Layer;
import dev.unbunch.profile.Profile;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Recognises an encrypted connection whose handshake was not captured. Both ends send the same ids, a clear handshake
 * bit and a set layer flag; whole bytes of ciphertext follow, which leaves the terminator on the top bit of the last
 * byte. No other protocol has a reason to keep that bit set.
 */
final class CiphertextSignature {
    private static final int MIN_PACKETS = 32;
    private static final int LEAD = Prefix.ID_BITS + 2;

    private CiphertextSignature() {}

    static @Nullable Profile find(Sample sample) {
        List<Datagram> datagrams = sample.datagrams();
        if (datagrams.size() < MIN_PACKETS
                || !sample.isSteady(LEAD)
                || sample.from(sample.ends().get(1)).isEmpty()) {
            return null;
        }
        Set<Long> firstBytes = new HashSet<>();
        Set<Long> lastBytes = new HashSet<>();
        for (Datagram datagram : datagrams) {
            Bits bits = datagram.payload();
            if (datagram.size() <= 16
                    || datagram.isCut()
                    || bits.peek(Prefix.ID_BITS, 2) != 0b10
                    || !bits.get(bits.length() - 1)) {
                return null;
            }
            firstBytes.add(bits.peek(LEAD, 16));
            lastBytes.add(bits.peek(bits.length() - 8, 7));
        }
        boolean random = firstBytes.size() > datagrams.size() / 2 && lastBytes.size() > MIN_PACKETS / 2;
        return random
                ? Profile.stock(36).toBuilder().layers(List.of(Layer.FLAG_BIT)).build()
                : null;
    }
}
