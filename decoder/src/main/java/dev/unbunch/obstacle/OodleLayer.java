package dev.unbunch.obstacle;

import dev.unbunch.bits.Bits;
import dev.unbunch.net.Direction;
import org.jspecify.annotations.Nullable;

/** Oodle Network: a flag, the packet's original size in ten bits, and whole bytes that are fewer than that. */
final class OodleLayer implements LayerRecogniser {
    private static final int SIZE_BITS = 10;
    private static final int SIZES = 1 << SIZE_BITS;

    /** Nearly every packet was at most this many times its compressed size, and {@link #USUAL_SLACK} bytes more. */
    private static final int USUAL_RATIO = 6;

    private static final int USUAL_SLACK = 24;
    private static final double USUAL_SHARE = 0.9;

    /** The size fields must be this much likelier from a compressor than from chance. */
    private static final double MIN_LOG_ODDS = Math.log(1e5);

    private final Noise noise = new Noise();
    private long packets;
    private long originalBytes;
    private long compressedBytes;
    private double logOdds;

    @Override
    public boolean fits(Bits layer, Direction direction) {
        int bits = layer.length() - 1 - SIZE_BITS;
        if (bits <= 0 || bits % Byte.SIZE != 0) {
            return false;
        }
        int compressed = bits / Byte.SIZE;
        int original = (int) layer.peek(1, SIZE_BITS) + 1;
        weigh(original, compressed);
        if (original < compressed) {
            return false;
        }
        packets++;
        originalBytes += original;
        compressedBytes += compressed;
        noise.add(layer);
        return true;
    }

    /** Ten bits of ciphertext are larger than a small packet too, but they do not follow its size. */
    private void weigh(int original, int compressed) {
        int most = Math.min(SIZES, USUAL_RATIO * compressed + USUAL_SLACK);
        double chance = Math.max(1, most - compressed + 1) / (double) SIZES;
        logOdds += original >= compressed && original <= most
                ? Math.log(USUAL_SHARE / chance)
                : Math.log((1 - USUAL_SHARE) / (1 - chance));
    }

    @Override
    public @Nullable Obstacle verdict() {
        return noise.isNotPlain() && logOdds >= MIN_LOG_ODDS ? Obstacle.OODLE : null;
    }

    Compression compression() {
        return new Compression(packets, originalBytes, compressedBytes);
    }
}
