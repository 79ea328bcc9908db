package dev.unbunch.record;

import dev.unbunch.live.WholeBlocks;
import dev.unbunch.replay.ReplayWriter;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/** A recording on disk. Only its owner may read it, and it is a valid recording after every write. */
public final class RecordingFile implements ReplayWriter.Sink, Closeable {
    private final WholeBlocks out;

    /** Replaces whatever is there. */
    public RecordingFile(Path path) throws IOException {
        out = new WholeBlocks(path);
    }

    @Override
    public void append(byte[] bytes) throws IOException {
        out.write(bytes);
    }

    @Override
    public void rewriteStart(byte[] bytes) throws IOException {
        out.rewriteStart(bytes);
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
