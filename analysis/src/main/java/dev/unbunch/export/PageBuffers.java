package dev.unbunch.export;

import com.github.luben.zstd.Zstd;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.bytes.BytesInput;

/** The memory in which a file's pages are laid out and compressed, one after the other. */
final class PageBuffers {
    private static final int LEVEL = 1;

    private byte[] plain = new byte[0];
    private byte[] compressed = new byte[0];

    static ByteBuffer allocate(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Room for a page. It lasts until the next call. */
    ByteBuffer page(int bytes) {
        plain = plain.length < bytes ? new byte[bytes] : plain;
        return ByteBuffer.wrap(plain).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** What the buffer has been filled with, compressed. It lasts until the next call. */
    @SuppressWarnings("ByteBufferBackingArray") // Every buffer here is a whole array.
    BytesInput compress(ByteBuffer filled) throws IOException {
        int bound = (int) Zstd.compressBound(filled.position());
        compressed = compressed.length < bound ? new byte[bound] : compressed;
        long size = Zstd.compressByteArray(compressed, 0, bound, filled.array(), 0, filled.position(), LEVEL);
        if (Zstd.isError(size)) {
            throw new IOException("zstd failed: " + Zstd.getErrorName(size));
        }
        return BytesInput.from(compressed, 0, (int) size);
    }
}
