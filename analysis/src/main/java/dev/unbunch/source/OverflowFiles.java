package dev.unbunch.source;

import dev.unbunch.files.ScratchFolder;
import dev.unbunch.files.TemporaryDisk;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.PackedDatagrams;
import dev.unbunch.session.Overflow;
import dev.unbunch.session.SessionDecoder;
import dev.unbunch.task.DataAccessException;
import dev.unbunch.text.Units;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Keeps the flows of a very crowded capture in temporary files, so that memory holds one share of them at a time. */
final class OverflowFiles implements Overflow, Closeable {
    private static final int SHARES = 128;
    private static final int BLOCK_BYTES = 32 << 10;

    private final List<PackedDatagrams> pending = new ArrayList<>();
    private @Nullable ScratchFolder folder;
    private long bytes;

    @Override
    public void keep(Datagram datagram, int flow) {
        while (pending.size() < SHARES) {
            pending.add(new PackedDatagrams());
        }
        int share = Math.floorMod(flow, SHARES);
        PackedDatagrams block = pending.get(share);
        block.add(datagram);
        if (block.byteLength() >= BLOCK_BYTES) {
            try {
                folder = folder == null ? ScratchFolder.temporary() : folder;
                Files.write(
                        file(folder, share),
                        ByteBuffer.allocate(Integer.BYTES + block.byteLength())
                                .putInt(block.byteLength())
                                .put(block.toBytes())
                                .array(),
                        StandardOpenOption.CREATE,
                        StandardOpenOption.APPEND);
            } catch (IOException e) {
                throw new DataAccessException("more than " + Units.count(CONNECTIONS)
                        + " connections are open at once, and the rest cannot wait in a temporary file after "
                        + Units.bytes((double) bytes) + ": " + DataAccessException.describe(e)
                        + "; " + TemporaryDisk.ADVICE);
            }
            bytes += block.byteLength();
            block.clear();
        }
    }

    private static Path file(ScratchFolder folder, int share) {
        return folder.path().resolve("share-" + share);
    }

    /** Decodes what was kept, once the decoder has finished the rest. */
    void decode(SessionDecoder decoder, BooleanSupplier more) throws IOException {
        for (int share = 0; share < pending.size() && more.getAsBoolean(); share++) {
            if (folder != null && Files.exists(file(folder, share))) {
                try (DataInputStream in = new DataInputStream(Files.newInputStream(file(folder, share)))) {
                    for (long left = Files.size(file(folder, share)); left > 0; ) {
                        byte[] block = new byte[in.readInt()];
                        in.readFully(block);
                        left -= Integer.BYTES + block.length;
                        new PackedDatagrams(block).forEach(decoder::accept);
                    }
                }
                Files.delete(file(folder, share));
            }
            pending.set(share, new PackedDatagrams()).forEach(decoder::accept);
            decoder.finish();
        }
    }

    @Override
    public void close() throws IOException {
        if (folder != null) {
            folder.close();
        }
    }
}
