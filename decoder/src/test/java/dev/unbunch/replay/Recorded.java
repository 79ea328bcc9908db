package dev.unbunch.replay;

import dev.unbunch.bits.Bits;
import dev.unbunch.profile.Profile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A recording in memory, with its writer. */
final class Recorded implements ReplayWriter.Sink {
    static final long START = 1_750_000_000_123_456_700L;

    final ReplayWriter writer;

    /** The file's length after each append. */
    final List<Integer> lengths = new ArrayList<>();

    byte[] bytes = {};

    Recorded(String engine) throws IOException {
        writer = new ReplayWriter(this, "A match", START, header(engine));
    }

    /** A finished recording with frames at 1, 2 and 3 seconds, each in a chunk of its own. */
    static Recorded ofThreeChunks() throws IOException {
        Recorded recorded = new Recorded("5.5");
        for (int second = 1; second <= 3; second++) {
            recorded.writer.add(frame(second, "a" + second));
            recorded.writer.flush();
        }
        recorded.writer.finish();
        return recorded;
    }

    static DemoHeader header(String engine) {
        return DemoHeader.of(new Provenance(Provenance.FORMAT, Profile.engine(engine), true, "Duel"), 77, "/Game/Yard");
    }

    static DemoFrame frame(double time, String... hexPackets) {
        return new DemoFrame(
                time, List.of(), Stream.of(hexPackets).map(Bits::ofHex).toList());
    }

    static ReplayReader open(byte[] file) throws IOException {
        return new ReplayReader(new ByteArrayInputStream(file), "test.replay");
    }

    static List<Chunk> chunks(ReplayReader reader) throws IOException {
        List<Chunk> chunks = new ArrayList<>();
        for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
            chunks.add(chunk);
        }
        return chunks;
    }

    /** The frames and side bunches that are left in a stream, in its order. */
    static List<Object> drain(FrameStream stream) throws IOException {
        List<Object> items = new ArrayList<>();
        while (stream.hasNext()) {
            items.add(stream.isSideNext() ? stream.takeSide() : stream.takeFrame());
        }
        stream.finish();
        return items;
    }

    static List<Object> drain(ReplayReader reader) throws IOException {
        return drain(new FrameStream(reader, new FieldExports()));
    }

    @Override
    public void append(byte[] more) {
        bytes = Arrays.copyOf(bytes, bytes.length + more.length);
        System.arraycopy(more, 0, bytes, bytes.length - more.length, more.length);
        lengths.add(bytes.length);
    }

    @Override
    public void rewriteStart(byte[] start) {
        System.arraycopy(start, 0, bytes, 0, start.length);
    }
}
