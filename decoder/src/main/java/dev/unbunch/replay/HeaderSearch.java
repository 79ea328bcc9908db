package dev.unbunch.replay;

import dev.unbunch.bits.Bits;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * Finds a header chunk that is not the first. The engine moves a header that has grown to the end of the file, and a
 * stream cannot be read twice, so the chunks before it wait in a temporary file.
 *
 * @param header the body of the header chunk
 * @param offset where that chunk starts, counted from the first
 * @param passed the chunks up to and including it; closing this deletes the file
 */
record HeaderSearch(Bits header, long offset, InputStream passed) {
    static final long MAX_BYTES = 4L << 30;

    /** Returns null if the whole chunks within the limit hold no header. */
    static @Nullable HeaderSearch run(InputStream in) throws IOException {
        Path spool = Files.createTempFile("unbunch", ".chunks");
        HeaderSearch found = null;
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(spool))) {
            found = copyToHeader(in, out, spool);
            return found;
        } finally {
            if (found == null) {
                Files.delete(spool);
            }
        }
    }

    private static @Nullable HeaderSearch copyToHeader(InputStream in, OutputStream out, Path spool)
            throws IOException {
        long offset = 0;
        while (offset <= MAX_BYTES) {
            byte[] head = in.readNBytes(Chunk.HEAD_BYTES);
            long size = head.length < Chunk.HEAD_BYTES
                    ? Long.MAX_VALUE
                    : Bits.of(head).peek(32, 32);
            if (size > ReplayReader.MAX_CHUNK_BYTES) {
                return null;
            }
            byte[] body = in.readNBytes((int) size);
            if (body.length < size) {
                return null;
            }
            out.write(head);
            out.write(body);
            if (Chunk.isHeader(head)) {
                out.flush();
                return new HeaderSearch(
                        Bits.of(body),
                        offset,
                        new BufferedInputStream(Files.newInputStream(spool, StandardOpenOption.DELETE_ON_CLOSE)));
            }
            offset += Chunk.HEAD_BYTES + size;
        }
        return null;
    }
}
