package dev.unbunch.live;

import dev.unbunch.files.OutputFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** A file to which each write is a run of whole blocks. One that fails part-way is taken back, so the file stays valid. */
public final class WholeBlocks extends OutputStream {
    private final FileChannel file;
    private final boolean regular;
    private long length;
    private @Nullable IOException failure;

    /** Replaces the file with an empty one that only its owner can read. */
    public WholeBlocks(Path path) throws IOException {
        OutputFile.createPrivate(path);
        file = FileChannel.open(
                path, StandardOpenOption.CREATE, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING);
        regular = Files.isRegularFile(path);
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

    /** Overwrites the first bytes. A pipe or a device cannot go back, and keeps those that it was given. */
    public void rewriteStart(byte[] bytes) throws IOException {
        if (regular) {
            file.write(ByteBuffer.wrap(bytes), 0);
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
