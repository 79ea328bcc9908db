package dev.unbunch.recorded;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.replay.FieldExports;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Frames the RPCs and custom-delta properties that fill the rest of a block. The width of a handle depends on the class. */
public final class RecordedFields {
    /** {@code field} is null if the handle was never exported. */
    public record Sent(NamedForm.Entry entry, FieldExports.@Nullable Field field, int headerBits) {}

    private RecordedFields() {}

    /** Throws {@link WireException} if the fields do not end with the bits. */
    public static List<Sent> of(FieldExports.Group netCache, Bits bits) {
        return read(netCache, bits, false);
    }

    private static List<Sent> read(FieldExports.Group netCache, Bits bits, boolean exportedOnly) {
        List<Sent> fields = new ArrayList<>();
        BitReader in = new BitReader(bits);
        while (in.hasRemaining()) {
            int start = in.position();
            NamedForm.Entry entry = NamedForm.readField(in, netCache.slots());
            FieldExports.Field field = netCache.field(entry.handle());
            if (field == null && exportedOnly) {
                throw in.error("field " + entry.handle() + " was never exported");
            }
            fields.add(
                    new Sent(entry, field, in.position() - start - entry.bits().length()));
        }
        return fields;
    }

    /** For an object of one of several classes. Empty unless all the net caches that fit give the same fields. */
    public static List<Sent> ofAny(List<FieldExports.Group> netCaches, Bits bits) {
        List<Sent> found = List.of();
        for (FieldExports.Group netCache : netCaches) {
            List<Sent> fields = fitting(netCache, bits);
            if (found.isEmpty()) {
                found = fields;
            } else if (!fields.isEmpty() && !fields.equals(found)) {
                return List.of();
            }
        }
        return found;
    }

    private static List<Sent> fitting(FieldExports.Group netCache, Bits bits) {
        try {
            return read(netCache, bits, true);
        } catch (WireException e) {
            return List.of();
        }
    }
}
