package dev.unbunch.obstacle;

import dev.unbunch.bits.Bits;
import dev.unbunch.cipher.Framing;
import dev.unbunch.net.Direction;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** AES-GCM with no flag: an IV whose first byte is not zero and whose next bytes count the packets, a tag, and ciphertext. */
final class AesByteForm implements LayerRecogniser {
    private static final int MAX_STEP = 256;

    private final boolean idleByteSeen;
    private final Noise noise = new Noise();
    private final Map<Direction, Long> counters = new EnumMap<>(Direction.class);
    private long packets;
    private long counting;

    /** {@code idleByteSeen} if clear packets have shown the layer's zero byte. Otherwise the counter must prove it. */
    AesByteForm(boolean idleByteSeen) {
        this.idleByteSeen = idleByteSeen;
    }

    @Override
    public boolean isActive(Bits layer) {
        return layer.length() >= Byte.SIZE && layer.peek(0, Byte.SIZE) != 0;
    }

    @Override
    public boolean fits(Bits layer, Direction direction) {
        if (!Framing.GCM_BYTE.allows(layer.length())) {
            return false;
        }
        long counter = layer.peek(Byte.SIZE, Bits.MAX_PEEK);
        Long previous = counters.put(direction, counter);
        packets++;
        counting += previous != null && counter > previous && counter - previous <= MAX_STEP ? 1 : 0;
        noise.add(layer);
        return true;
    }

    @Override
    public @Nullable Obstacle verdict() {
        return noise.isRandom() && (idleByteSeen || counting * 2 > packets) ? Obstacle.AES_GCM_BYTE : null;
    }
}
