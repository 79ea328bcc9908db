package dev.unbunch.replay;

import dev.unbunch.actor.NetObject;
import dev.unbunch.bits.BitWriter;
import dev.unbunch.bits.Bits;
import java.io.IOException;
import java.util.List;

/** Writes the engine's container in its simplest layout: no compression, no encryption and no header flags. */
public final class ReplayWriter {
    /** Where the bytes go. */
    public interface Sink {
        /** Adds whole chunks. A file that ends after any call is a valid recording. */
        void append(byte[] bytes) throws IOException;

        /** Replaces the file header with one of the same size. */
        void rewriteStart(byte[] bytes) throws IOException;
    }

    private final Sink sink;
    private final FileHeader file;
    private final DemoHeader demo;
    private final FieldExports fields = new FieldExports();
    private BitWriter frames = new BitWriter();
    private BitWriter side = new BitWriter();
    private float lastFrame = -1;
    private int chunkStart;
    private int latest;
    private int dataChunks;
    private int eventChunks;
    private int checkpoints;

    /** {@code startTime} is in nanoseconds since the Unix epoch. */
    public ReplayWriter(Sink sink, String name, long startTime, DemoHeader demo) throws IOException {
        this.sink = sink;
        this.demo = demo;
        file = new FileHeader(false, demo.hasCustomVersions() ? 7 : 5, name, true, startTime, false, false, Bits.EMPTY);
        BitWriter out = new BitWriter().bits(file.toBits(demo.checksum(), 0, true));
        new Chunk(Chunk.Kind.HEADER, 0, "", 0, "", demo.toBits()).write(out, "", 0, file.version());
        sink.append(out.toBits().toBytes());
    }

    public DemoHeader header() {
        return demo;
    }

    /** The names of handles. Those added go out with the next frame. */
    public FieldExports fields() {
        return fields;
    }

    public void add(DemoFrame frame) {
        // The engine drops a frame that is not later than all before it.
        lastFrame = Math.max((float) frame.time(), Math.nextUp(lastFrame));
        new DemoFrame(lastFrame, frame.exports(), frame.packets()).write(frames, demo, fields);
        reach(lastFrame);
    }

    public void add(SideBunch bunch) {
        bunch.write(side);
        reach(bunch.time());
    }

    private void reach(double seconds) {
        latest = Math.max(latest, (int) Math.ceil(seconds * 1000));
    }

    /** What has been added and not yet flushed. */
    public int pendingBytes() {
        return (frames.length() + side.length()) / 8;
    }

    /** Writes what was added as chunks. The event chunk goes first, so that a reader can merge it into the frames. */
    public void flush() throws IOException {
        if (pendingBytes() == 0) {
            return;
        }
        BitWriter out = new BitWriter(pendingBytes() + 256);
        if (side.length() > 0) {
            new Chunk(Chunk.Kind.EVENT, 0, SideBunch.GROUP, chunkStart, "", side.toBits())
                    .write(out, "client-side" + eventChunks++, latest, file.version());
        }
        if (frames.length() > 0) {
            new Chunk(Chunk.Kind.DATA, 0, "", chunkStart, "", frames.toBits()).write(out, "", latest, file.version());
            dataChunks++;
        }
        frames = new BitWriter();
        side = new BitWriter();
        chunkStart = latest;
        sink.append(out.toBits().toBytes());
    }

    /** Writes the world as it is after every frame so far. */
    public void checkpoint(List<NetObject> objects, List<Bits> packets) throws IOException {
        flush();
        BitWriter content = new BitWriter();
        new Checkpoint(objects, new DemoFrame(Math.max(0, lastFrame), List.of(), packets)).write(content, demo, fields);
        BitWriter out = new BitWriter();
        new Chunk(Chunk.Kind.CHECKPOINT, 0, "checkpoint", latest, Integer.toString(dataChunks), content.toBits())
                .write(out, "checkpoint" + checkpoints++, latest, file.version());
        sink.append(out.toBits().toBytes());
    }

    /** Flushes, and marks the file as finished. */
    public void finish() throws IOException {
        flush();
        sink.rewriteStart(file.toBits(demo.checksum(), latest, false).toBytes());
    }
}
