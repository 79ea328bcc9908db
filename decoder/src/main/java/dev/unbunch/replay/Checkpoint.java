package dev.unbunch.replay;

import dev.unbunch.actor.NetObject;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import java.util.ArrayList;
import java.util.List;

/** The world at one moment: every name so far, and a frame that opens each actor again. */
public record Checkpoint(List<NetObject> objects, DemoFrame frame) {
    /** Reads a full checkpoint, and adds its field groups to {@code fields}. */
    public static Checkpoint read(BitReader in, DemoHeader header, FieldExports fields) {
        if (header.has(DemoHeader.DELTA_CHECKPOINTS)) {
            throw in.error("delta checkpoints are not supported");
        }
        in.bits("frame offset and level index", header.has(DemoHeader.LEVEL_STREAMING_FIXES) ? 96 : 32);
        for (int left = in.checkCount("deleted actors", in.int32("deleted actors"), 32); left > 0; left--) {
            in.string("deleted actor");
        }
        List<NetObject> objects = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (int left = in.checkCount("objects", in.int32("objects"), 32); left > 0; left--) {
            long guid = in.packed64("GUID");
            long outer = in.packed64("outer");
            String name = readName(in, header, names);
            long checksum = header.version() < 16 ? in.unsigned("checksum", 32) : NetObject.NO_CHECKSUM;
            boolean noLoad = (in.uint("flags", 8) & 1) != 0;
            if (!name.isEmpty()) {
                objects.add(new NetObject(guid, outer, name, checksum, noLoad));
            }
        }
        fields.readAll(in, header.networkVersion());
        return new Checkpoint(objects, DemoFrame.read(in, header, fields));
    }

    void write(BitWriter out, DemoHeader header, FieldExports fields) {
        // The first level, and no deleted startup actors.
        out.int32(0).int32(0).int32(objects.size());
        for (NetObject object : objects) {
            out.packed(object.guid()).packed(object.outerGuid());
            (header.version() < 15 ? out : out.uint(1, 8)).string(object.name());
            if (header.version() < 16) {
                out.uint(Math.max(0, object.checksum()), 32);
            }
            out.uint(object.noLoad() ? 1 : 0, 8);
        }
        fields.writeAll(out, header.networkVersion());
        frame.write(out, header, fields);
    }

    private static String readName(BitReader in, DemoHeader header, List<String> table) {
        if (header.version() < 15 || in.uint("spelled out", 8) != 0) {
            table.add(in.string("name"));
            return table.get(table.size() - 1);
        }
        int index = in.packed("name index");
        if (index >= table.size()) {
            throw in.error("name " + index + " is not in the checkpoint's table");
        }
        return table.get(index);
    }
}
