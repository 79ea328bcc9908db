package dev.unbunch.obstacle;

import dev.unbunch.bits.Bits;
import dev.unbunch.cipher.Framing;
import dev.unbunch.net.Direction;
import org.jspecify.annotations.Nullable;

/** A flag bit, then whole bytes: blocks of AES-ECB, or the IV, tag and ciphertext of AES-GCM. Only their sizes tell which. */
final class AesBitForm implements LayerRecogniser {
    /** With fewer sizes, GCM may have filled whole blocks by chance. */
    private static final int TELLING_SIZES = 4;

    private final Noise noise = new Noise();
    private long packets;
    private long likeEcb;
    private long likeGcm;

    /** Bit n is set if a packet had n blocks, modulo 64. */
    private long blockCounts;

    @Override
    public boolean fits(Bits layer, Direction direction) {
        int bits = layer.length() - 1;
        boolean ecb = Framing.AES.allows(bits);
        boolean gcm = Framing.GCM_BIT.allows(bits);
        if (!ecb && !gcm) {
            return false;
        }
        packets++;
        likeEcb += ecb ? 1 : 0;
        likeGcm += gcm ? 1 : 0;
        blockCounts |= ecb ? 1L << (bits / Byte.SIZE / 16) : 0;
        noise.add(layer);
        return true;
    }

    @Override
    public @Nullable Obstacle verdict() {
        boolean ecb = OpaquePackets.isNearlyAll(likeEcb, packets);
        boolean gcm = OpaquePackets.isNearlyAll(likeGcm, packets);
        if (!noise.isRandom() || (!ecb && !gcm)) {
            return null;
        } else if (!ecb) {
            return Obstacle.AES_GCM_BIT;
        }
        return !gcm || Long.bitCount(blockCounts) >= TELLING_SIZES ? Obstacle.AES_ECB : Obstacle.AES;
    }
}
