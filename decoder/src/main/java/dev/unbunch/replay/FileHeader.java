package dev.unbunch.replay;

import dev.unbunch.bits.BitCanvas;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.FieldList;
import java.nio.charset.StandardCharsets;
import java.util.List;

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

    private static final int NAME_LENGTH = 256;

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

    /** A stored header with the same size, but no name and no key, for chunks that are stored plainly. */
    static Bits plain(Bits stored) {
        FieldList fields = new FieldList();
        read(new BitReader(stored, fields));
        BitCanvas canvas = new BitCanvas(stored);
        for (FieldList.Field field : fields.all()) {
            if (field.value() instanceof String name) {
                int unit = (int) stored.peek(field.offset(), Integer.SIZE) < 0 ? Character.SIZE : Byte.SIZE;
                canvas.put(
                        stored.slice(field.offset() + Integer.SIZE, unit * name.length()), " ".repeat(name.length()));
            } else if (List.of("compressed", "encrypted", "key").contains(field.name())) {
                canvas.blank(stored.slice(field.offset(), field.width()));
            }
        }
        return canvas.toBits();
    }

    /** Writes a header with no key. Its size does not depend on the arguments, so it can be rewritten in place. */
    Bits toBits(int checksum, int durationMillis, boolean stillLive) {
        BitWriter out = new BitWriter().int32(MAGIC).int32(version);
        if (version >= 7) {
            out.int32(1)
                    .bits(guid(0x95A4F03E, 0x7E0B49E4, 0xBA43D356, 0x94FF87D9))
                    .int32(version);
        }
        String padded = (name + " ".repeat(NAME_LENGTH)).substring(0, NAME_LENGTH) + '\0';
        out.int32(durationMillis).int32(checksum).int32(0);
        out.int32(-padded.length()).bits(Bits.of(padded.getBytes(StandardCharsets.UTF_16LE)));
        out.int32(stillLive ? 1 : 0).uint(startTime / 100 + EPOCH_TICKS, 64).int32(0);
        return (version >= 6 ? out.int32(0).int32(0) : out).toBits();
    }

    static Bits guid(int a, int b, int c, int d) {
        return new BitWriter().int32(a).int32(b).int32(c).int32(d).toBits();
    }

    /** The key is written only when the recording is finished. */
    public boolean lacksKey() {
        return encrypted && key.equals(Bits.of(new byte[key.byteLength()]));
    }
}
