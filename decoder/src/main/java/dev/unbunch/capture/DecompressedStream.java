package dev.unbunch.capture;

import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** A compressed capture's content. It tells a cut from damage and both from a failing disk, whatever the library throws. */
final class DecompressedStream extends FilterInputStream {
    private static final int BUFFER_BYTES = 64 << 10;

    /** The compressed data is cut off or damaged. What was read before it is good. */
    static final class Fault extends IOException {
        private static final long serialVersionUID = 1L;

        Fault(String message, IOException cause) {
            super(message, cause);
        }
    }

    private static final class Source extends FilterInputStream {
        private final Compression compression;
        private boolean ended;
        private @Nullable IOException failure;

        Source(InputStream in, Compression compression) {
            super(in);
            this.compression = compression;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            try {
                int read = in.read(into, offset, length);
                ended = read < 0;
                return read;
            } catch (IOException e) {
                failure = e;
                throw e;
            }
        }

        /**
         * GZIPInputStream looks for a further member only if this is positive, which on a pipe it often is not. A zstd
         * stream would read on, and at a cut lose what it had just decoded.
         */
        @Override
        public int available() {
            return compression == Compression.GZIP ? 1 : 0;
        }

        IOException explain(IOException e) {
            String state = ended ? "ends early" : "is damaged (" + e.getMessage() + ")";
            return failure != null ? failure : new Fault("the " + compression + " data " + state, e);
        }
    }

    private final Source source;

    private DecompressedStream(InputStream content, Source source) {
        super(content);
        this.source = source;
    }

    /** The stream's content, whether it is compressed or not. */
    static InputStream of(InputStream stream, String name, Map<Compression, Compression.Decompressor> supplied)
            throws IOException {
        PushbackInputStream in = new PushbackInputStream(stream, Integer.BYTES);
        byte[] start = in.readNBytes(Integer.BYTES);
        in.unread(start);
        Compression compression = Compression.of(start);
        if (compression == null) {
            return in;
        }
        Compression.Decompressor decompressor = compression == Compression.GZIP
                ? zipped -> new GZIPInputStream(zipped, BUFFER_BYTES)
                : supplied.get(compression);
        if (decompressor == null) {
            throw new NotACaptureException(
                    name,
                    "it is compressed with " + compression
                            + ", which the decoder library does not undo; unpack it with " + compression
                            + " -d, or give CaptureReader a stream that does");
        }
        Source source = new Source(in, compression);
        try {
            return new DecompressedStream(decompressor.open(new BufferedInputStream(source, BUFFER_BYTES)), source);
        } catch (IOException e) {
            throw source.failure != null
                    ? source.failure
                    : new NotACaptureException(name, "its " + compression + " header is cut off or damaged");
        }
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        try {
            return in.read(into, offset, length);
        } catch (IOException e) {
            throw source.explain(e);
        }
    }
}
