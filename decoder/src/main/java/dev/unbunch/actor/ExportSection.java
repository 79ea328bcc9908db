package dev.unbunch.actor;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.bunch.Bunch;
import java.util.ArrayList;
import java.util.List;

/** The payload of a bunch with the exports flag: the names behind NetGUIDs that later bunches use. */
public final class ExportSection {
    private static final int HEADER_BITS = 33;

    private ExportSection() {}

    /** Reads the section of that bunch. A fragment holds nothing else, so bits left over show that it was misread. */
    public static List<ObjectRef> read(BitReader in, Bunch bunch) {
        List<ObjectRef> exports = read(in);
        if (bunch.isPartial() && in.hasRemaining()) {
            throw in.error(in.remaining() + " bits are left after the exports");
        }
        return exports;
    }

    public static List<ObjectRef> read(BitReader in) {
        in.begin("exports");
        if (in.bit("field exports")) {
            throw in.error("field exports belong in old replays, not on the wire");
        }
        int count = in.checkCount("export count", in.int32("export count"), 8);
        List<ObjectRef> exports = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            in.begin("export");
            ObjectRef export = ObjectRef.readExport(in);
            in.end();
            in.note(export.name());
            exports.add(export);
        }
        in.end();
        return exports;
    }

    /** Writes as many sections as it takes to keep each within {@code maxBits}. */
    public static List<Bits> write(List<ObjectRef> exports, int maxBits) {
        List<Bits> sections = new ArrayList<>();
        BitWriter entries = new BitWriter();
        int count = 0;
        for (ObjectRef export : exports) {
            BitWriter entry = new BitWriter();
            export.writeExport(entry);
            if (HEADER_BITS + entry.length() > maxBits) {
                throw new IllegalArgumentException("the path of " + export.name() + " does not fit a packet");
            }
            if (HEADER_BITS + entries.length() + entry.length() > maxBits) {
                sections.add(section(count, entries));
                entries = new BitWriter();
                count = 0;
            }
            entries.bits(entry.toBits());
            count++;
        }
        if (count > 0) {
            sections.add(section(count, entries));
        }
        return sections;
    }

    private static Bits section(int count, BitWriter entries) {
        return new BitWriter().bit(false).int32(count).bits(entries.toBits()).toBits();
    }
}
