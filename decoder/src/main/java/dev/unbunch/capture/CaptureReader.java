package dev.unbunch.capture;

import dev.unbunch.api.Internal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one capture from a stream. The format is told by content, and gzip is undone on the way. */
public abstract sealed class CaptureReader implements FrameSource permits PcapReader, PcapngReader {
    static final long NANOS_PER_SECOND = 1_000_000_000L;

    final ByteWindow window;
    final String name;
    private final List<String> warnings = new ArrayList<>();
    private long records;
    private boolean ended;

    CaptureReader(ByteWindow window, String name) {
        this.window = window;
        this.name = name;
    }

    public static CaptureReader open(Path file) throws IOException {
        return open(Files.newInputStream(file), file.toString());
    }

    /**
     * Takes over a stream, and closes it if it holds no capture.
     *
     * @param name what messages call it
     * @throws NotACaptureException if it is neither pcap nor pcapng
     */
    public static CaptureReader open(InputStream stream, String name) throws IOException {
        return open(stream, name, Map.of());
    }

    /** The same, with decompressors for what is not gzip. */
    @Internal
    public static CaptureReader open(
            InputStream stream, String name, Map<Compression, Compression.Decompressor> decompressors)
            throws IOException {
        InputStream content = stream;
        try {
            content = DecompressedStream.of(stream, name, decompressors);
            ByteWindow window = new ByteWindow(content);
            if (window.fill(Integer.BYTES)) {
                if (window.i32(0) == PcapngFormat.SECTION_HEADER) {
                    return new PcapngReader(window, name);
                }
                if (PcapReader.recognises(window.i32(0))) {
                    return new PcapReader(window, name);
                }
            }
            throw new NotACaptureException(name, OtherFormats.describe(window, name));
        } catch (IOException | RuntimeException e) {
            content.close();
            throw e;
        }
    }

    @Override
    public final @Nullable Frame next() throws IOException {
        Frame frame = ended ? null : readFrame();
        if (frame == null) {
            ended = true;
        } else if (frame.isPacket()) {
            records++;
        }
        return frame;
    }

    abstract @Nullable Frame readFrame() throws IOException;

    /** Brings a record's first {@code count} bytes into view, and warns if the file ends inside them. */
    final boolean need(int count) throws IOException {
        if (window.fill(count)) {
            return true;
        }
        long end = window.position() + window.available();
        if (window.streamFault() != null) {
            stop(window.streamFault() + " after " + end + " bytes");
        } else if (window.available() > 0) {
            stop("the file is cut off: it ends at byte " + end + ", inside the record that starts at byte "
                    + window.position());
        }
        return false;
    }

    /** Gives up at a record whose length cannot be trusted, since nothing says where the next one starts. */
    final void damaged(String cause) {
        stop("the record at byte " + window.position() + " is damaged: " + cause);
    }

    private void stop(String cause) {
        warn(cause + "; the " + records + " whole packets before it were read");
    }

    final void warn(String warning) {
        warnings.add(name + ": " + warning);
    }

    @Override
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    @Override
    public final void close() throws IOException {
        window.close();
    }
}
