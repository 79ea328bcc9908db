package dev.unbunch.replay;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;
import dev.unbunch.bits.WireException;
import dev.unbunch.capture.NotACaptureException;
import dev.unbunch.profile.Profile;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a replay's chunks from a stream, in file order. A file that is cut off or still growing ends in a warning. */
public final class ReplayReader implements Closeable {
    /** The most that one chunk may hold, stored or expanded. */
    public static final int MAX_CHUNK_BYTES = 32 << 20;

    private static final int MAX_FILE_HEADER = 64 << 10;

    /** The demo header need not be the first chunk, but comes within this many. */
    private static final int MAX_CHUNKS_BEFORE_HEADER = 1024;

    private final PushbackInputStream in;
    private final String name;
    private final FileHeader file;
    private final DemoHeader demo;
    private final List<String> warnings = new ArrayList<>();
    private long position;
    private boolean ended;

    /**
     * Takes over a stream, and reads as far as the demo header.
     *
     * @param name what messages call it
     * @throws NotACaptureException if either header cannot be read
     */
    public ReplayReader(InputStream stream, String name) throws IOException {
        this.name = name;
        in = new PushbackInputStream(stream, MAX_FILE_HEADER);
        byte[] start = in.readNBytes(MAX_FILE_HEADER);
        String part = "file header";
        try {
            BitReader header = new BitReader(Bits.of(start));
            file = FileHeader.read(header);
            position = header.position() / 8;
            in.unread(start, (int) position, start.length - (int) position);
            part = "demo header";
            demo = DemoHeader.read(findHeader(file.version()).stored(), file.variant());
        } catch (WireException e) {
            throw new NotACaptureException(name, "this replay's " + part + " is cut off or damaged: " + e.reason());
        }
        Provenance provenance = demo.provenance();
        if (provenance != null && provenance.format() > Provenance.FORMAT) {
            throw new NotACaptureException(
                    name,
                    "this recording has format version " + provenance.format() + ", and this unbunch reads up to "
                            + Provenance.FORMAT + "; use a newer unbunch");
        }
        if (file.version() > FileHeader.NEWEST_VERSION
                || demo.version() > DemoHeader.NEWEST_VERSION
                || demo.networkVersion() > Profile.NEWEST_NETWORK_VERSION) {
            warn("file version " + file.version() + ", demo version " + demo.version() + " and network version "
                    + demo.networkVersion() + " are newer than those known, and are read as the newest");
        }
    }

    /** Whether a file that starts with these bytes is a replay. */
    public static boolean recognises(byte[] start) {
        int magic = start.length < 4 ? 0 : (int) Bits.of(start).peek(0, 32);
        return magic == FileHeader.MAGIC || magic == FileHeader.VARIANT_MAGIC;
    }

    private Chunk findHeader(int fileVersion) throws IOException {
        for (int i = 0; i < MAX_CHUNKS_BEFORE_HEADER; i++) {
            Chunk chunk = next(fileVersion);
            if (chunk == null) {
                break;
            } else if (chunk.kind() == Chunk.Kind.HEADER) {
                return chunk;
            }
        }
        throw new NotACaptureException(
                name, "this replay is cut off or damaged before its demo header, at byte " + position);
    }

    /** Where the next chunk starts. */
    public long position() {
        return position;
    }

    public FileHeader fileHeader() {
        return file;
    }

    public DemoHeader demoHeader() {
        return demo;
    }

    /** The next chunk after the demo header, or null at the end. */
    public @Nullable Chunk next() throws IOException {
        return next(file.version());
    }

    private @Nullable Chunk next(int fileVersion) throws IOException {
        long offset = position;
        Bits head = Bits.of(ended ? new byte[0] : in.readNBytes(8));
        if (head.byteLength() < 8) {
            return head.isEmpty() ? null : stop("the file is cut off inside the chunk at byte " + offset);
        }
        long size = head.peek(32, 32);
        if (size > MAX_CHUNK_BYTES) {
            return stop("the chunk at byte " + offset + " claims " + size + " bytes");
        }
        // This allocates only as the bytes really arrive.
        byte[] body = in.readNBytes((int) size);
        if (body.length < size) {
            return stop("the file is cut off inside the chunk at byte " + offset);
        }
        position += 8 + size;
        try {
            return Chunk.read((int) head.peek(0, 32), offset, Bits.of(body), fileVersion);
        } catch (WireException e) {
            return stop("the chunk at byte " + offset + " is damaged: " + e.reason());
        }
    }

    private @Nullable Chunk stop(String cause) {
        ended = true;
        warn(cause + "; the chunks before it were read");
        return null;
    }

    /** Adds a warning that names the file. */
    public void warn(String warning) {
        warnings.add(name + ": " + warning);
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
