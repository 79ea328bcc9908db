package dev.unbunch.live;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** A file to which each write is a run of whole blocks. One that fails part-way is taken back, so the file stays valid. */
final class WholeBlocks extends OutputStream {
    private final FileChannel file;
    private long length;
    private @Nullable IOException failure;

    WholeBlocks(Path path) throws IOException {
        file = FileChannel.open(
                path, StandardOpenOption.CREATE, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING);
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) throws IOException {
        if (failure != null) {
            throw new IOException(failure.getMessage(), failure);
        }
        try {
            for (ByteBuffer rest = ByteBuffer.wrap(bytes, offset, count); rest.hasRemaining(); ) {
                file.write(rest);
            }
            length += count;
        } catch (IOException e) {
            failure = e;
            try {
                file.truncate(length);
            } catch (IOException notAFile) {
                e.addSuppressed(notAFile);
            }
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
