package dev.unbunch.replay;

import dev.unbunch.actor.ObjectRef;
import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import dev.unbunch.profile.Gate;
import java.util.ArrayList;
import java.util.List;

/**
 * One tick of a recording.
 *
 * @param time seconds from the recording's start
 * @param packets in internal-ack form
 */
public record DemoFrame(double time, List<ObjectRef> exports, List<Bits> packets) {
    /** Of exports, and of packets. An empty one takes five bytes in the file, and many times that in memory. */
    private static final int MAX_ITEMS = 1 << 18;

    /** Reads a frame, and adds its field exports to {@code fields}. */
    public static DemoFrame read(BitReader in, DemoHeader header, FieldExports fields) {
        return read(in, header, fields, () -> {});
    }

    /** {@code misfit} is told of each object export that does not end with its entry, and is left out. */
    static DemoFrame read(BitReader in, DemoHeader header, FieldExports fields, Runnable misfit) {
        boolean streamingFixes = header.has(DemoHeader.LEVEL_STREAMING_FIXES);
        in.int32("level index");
        double time = readTime(in);
        fields.readUpdates(in, header.networkVersion());
        List<ObjectRef> exports = new ArrayList<>();
        for (int left = in.checkCount("object exports", in.packed("object exports"), 32); left > 0; left--) {
            checkRoom(in, exports, "exports");
            BitReader entry = new BitReader(in.bits("object export", in.int32("export size") * 8L));
            ObjectRef export = ObjectRef.readExport(entry);
            if (entry.hasRemaining()) {
                misfit.run();
            } else {
                exports.add(export);
            }
        }
        for (int left = in.checkCount("streaming levels", in.packed("streaming levels"), 32); left > 0; left--) {
            in.string("streaming level");
            if (!streamingFixes) {
                in.string("package to load");
                in.bits("level transform", Gate.DOUBLE_VECTORS.isIn(header.networkVersion()) ? 640 : 320);
            }
        }
        if (streamingFixes) {
            skipSized(in, "external data");
        } else {
            for (int bits = in.packed("external bits"); bits != 0; bits = in.packed("external bits")) {
                in.packed64("external GUID");
                in.bits("external data", (bits + 7L) / 8 * 8);
            }
        }
        if (header.has(DemoHeader.GAME_FRAME_DATA)) {
            skipSized(in, "game data");
        }
        List<Bits> packets = new ArrayList<>();
        for (int size = readPacketSize(in, streamingFixes); size != 0; size = readPacketSize(in, streamingFixes)) {
            checkRoom(in, packets, "packets");
            packets.add(in.bits("packet", size * 8L));
        }
        return new DemoFrame(time, exports, packets);
    }

    private static void checkRoom(BitReader in, List<?> items, String kind) {
        if (items.size() == MAX_ITEMS) {
            throw in.error("a frame has more than " + MAX_ITEMS + " " + kind);
        }
    }

    static double readTime(BitReader in) {
        double time = in.float32("time");
        if (!(time >= 0 && time < 1e8)) {
            throw in.error("a frame's time is " + time);
        }
        return time;
    }

    /** Writes the frame of a recording with no header flags, and with it the field exports not yet written. */
    void write(BitWriter out, DemoHeader header, FieldExports fields) {
        fields.writeUpdates(out.int32(0).float32((float) time), header.networkVersion());
        out.packed(exports.size());
        for (ObjectRef export : exports) {
            BitWriter entry = new BitWriter();
            export.writeExport(entry);
            out.int32(entry.length() / 8).bits(entry.toBits());
        }
        // No streaming levels and no external data.
        out.packed(0).packed(0);
        packets.forEach(packet -> out.int32(packet.byteLength()).bits(packet));
        out.int32(0);
    }

    private static void skipSized(BitReader in, String field) {
        in.bits(field, in.checkCount(field, in.signed(field, 64), 8) * 8L);
    }

    private static int readPacketSize(BitReader in, boolean streamingFixes) {
        if (streamingFixes) {
            in.packed("level number");
        }
        return in.int32("packet size");
    }
}
