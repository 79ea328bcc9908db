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
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a replay's chunks from a stream, in file order. A file that is cut off or still growing ends in a warning. */
public final class ReplayReader implements Closeable {
    /** The most that one chunk may hold, stored or expanded. */
    public static final int MAX_CHUNK_BYTES = 32 << 20;

    private static final int MAX_FILE_HEADER = 64 << 10;

    private final PushbackInputStream source;
    private final String name;
    private final FileHeader file;
    private final DemoHeader demo;
    private final Bits storedFile;
    private final Bits storedDemo;
    private final List<String> warnings = new ArrayList<>();
    private InputStream in;
    private @Nullable InputStream spool;
    private long headerOffset = -1;
    private long position;
    private boolean ended;
    private Bits lastBody = Bits.EMPTY;

    /**
     * Takes over a stream, and reads as far as the demo header.
     *
     * @param name what messages call it
     * @throws NotACaptureException if either header cannot be read
     */
    public ReplayReader(InputStream stream, String name) throws IOException {
        this.name = name;
        source = new PushbackInputStream(stream, MAX_FILE_HEADER);
        in = source;
        byte[] start = in.readNBytes(MAX_FILE_HEADER);
        String part = "file header";
        try {
            BitReader header = new BitReader(Bits.of(start));
            file = FileHeader.read(header);
            position = header.position() / 8;
            storedFile = Bits.ofBytes(start, 0, (int) position).copy();
            source.unread(start, (int) position, start.length - (int) position);
            part = "demo header";
            storedDemo = findHeader(file.version());
            demo = DemoHeader.read(storedDemo, file.variant());
        } catch (WireException e) {
            closeSpool();
            throw new NotACaptureException(name, "this replay's " + part + " is cut off or damaged: " + e.reason());
        }
        Provenance provenance = demo.provenance();
        if (provenance != null && provenance.format() > Provenance.FORMAT) {
            closeSpool();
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

    private Bits findHeader(int fileVersion) throws IOException {
        byte[] head = source.readNBytes(Chunk.HEAD_BYTES);
        source.unread(head);
        if (head.length < Chunk.HEAD_BYTES || Chunk.isHeader(head)) {
            Chunk first = next(fileVersion);
            if (first == null) {
                throw new NotACaptureException(
                        name, "this replay is cut off or damaged before its demo header, at byte " + position);
            }
            return first.stored();
        }
        HeaderSearch search = HeaderSearch.run(source);
        if (search == null) {
            throw new NotACaptureException(
                    name,
                    "this replay is cut off or damaged before its demo header, or has none in its first "
                            + (HeaderSearch.MAX_BYTES >> 30) + " GiB");
        }
        spool = search.passed();
        headerOffset = position + search.offset();
        in = new SequenceInputStream(spool, source);
        return search.header();
    }

    private void closeSpool() throws IOException {
        if (spool != null) {
            spool.close();
        }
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

    Bits storedFileHeader() {
        return storedFile;
    }

    Bits storedDemoHeader() {
        return storedDemo;
    }

    /** The body of the chunk that was given last, with the fields in front of its stored bytes. */
    Bits lastBody() {
        return lastBody;
    }

    /** The next chunk other than the demo header, or null at the end. */
    public @Nullable Chunk next() throws IOException {
        Chunk chunk = next(file.version());
        return chunk != null && chunk.offset() == headerOffset ? next(file.version()) : chunk;
    }

    private @Nullable Chunk next(int fileVersion) throws IOException {
        long offset = position;
        Bits head = Bits.of(ended ? new byte[0] : in.readNBytes(Chunk.HEAD_BYTES));
        if (head.byteLength() < Chunk.HEAD_BYTES) {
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
        position += Chunk.HEAD_BYTES + size;
        lastBody = Bits.of(body);
        try {
            return Chunk.read((int) head.peek(0, 32), offset, lastBody, fileVersion);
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
