package dev.unbunch.replay;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;

/**
 * What a replay file starts with.
 *
 * @param variant whether it has the magic of the {@code .vrf} variant
 * @param live whether the recording was still running when the file was last written
 * @param startTime nanoseconds since the Unix epoch, or 0
 */
public record FileHeader(
        boolean variant,
        int version,
        String name,
        boolean live,
        long startTime,
        boolean compressed,
        boolean encrypted,
        Bits key) {
    static final int MAGIC = 0x1CA2E27F;
    static final int VARIANT_MAGIC = 0x43F4EFDD;
    static final int NEWEST_VERSION = 7;

    /** The Unix epoch in the engine's 100 ns ticks since the year 1. */
    private static final long EPOCH_TICKS = 621_355_968_000_000_000L;

    static FileHeader read(BitReader in) {
        boolean variant = in.int32("magic") == VARIANT_MAGIC;
        int version = in.int32("file version");
        if (version >= 7) {
            in.bits("custom versions", in.int32("custom version count") * 160L);
        }
        in.bits("duration, network version and changelist", 96);
        String name = in.string("name").strip();
        boolean live = in.int32("live") != 0;
        long ticks = version >= 3 ? in.signed("timestamp", 64) - EPOCH_TICKS : 0;
        boolean compressed = version >= 2 && in.int32("compressed") != 0;
        boolean encrypted = version >= 6 && in.int32("encrypted") != 0;
        Bits key = version >= 6 ? in.bits("key", in.int32("key length") * 8L).copy() : Bits.EMPTY;
        return new FileHeader(
                variant,
                version,
                name,
                live,
                ticks < 0 || ticks > Long.MAX_VALUE / 200 ? 0 : ticks * 100,
                compressed,
                encrypted,
                key);
    }

    /** The key is written only when the recording is finished. */
    public boolean lacksKey() {
        return encrypted && key.equals(Bits.of(new byte[key.byteLength()]));
    }
}
