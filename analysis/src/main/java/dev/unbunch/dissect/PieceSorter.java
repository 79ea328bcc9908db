package dev.unbunch.dissect;

import dev.unbunch.files.ScratchFolder;
import dev.unbunch.files.TemporaryDisk;
import dev.unbunch.task.DataAccessException;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Sorts pieces by frame and connection, and otherwise keeps their order. What does not fit in memory waits in sorted
 * runs in a temporary file, and the runs are merged as they are read.
 */
final class PieceSorter implements Closeable {
    static final int RUN_BYTES = 8 << 20;

    private static final int HEADER = Long.BYTES + 2 * Integer.BYTES;
    private static final int READ_BYTES = 8 << 10;
    private static final Comparator<Entry> ORDER =
            Comparator.comparingLong(Entry::number).thenComparingInt(Entry::connectionId);

    @SuppressWarnings("ArrayRecordComponent") // Entries are never compared by content.
    record Entry(long number, int connectionId, byte[] bytes) {
        /** Roughly the memory that it takes. */
        int weight() {
            return bytes.length + 64;
        }
    }

    private interface Run {
        @Nullable
        Entry next() throws IOException;
    }

    private record Head(Entry entry, int run) {}

    private final int runBytes;
    private final List<Entry> pending = new ArrayList<>();
    private final List<Run> runs = new ArrayList<>();
    private final PriorityQueue<Head> heads =
            new PriorityQueue<>(Comparator.comparing(Head::entry, ORDER).thenComparingInt(Head::run));
    private @Nullable ScratchFolder folder;
    private @Nullable FileChannel file;
    private long pendingBytes;
    private boolean merging;

    PieceSorter(int runBytes) {
        this.runBytes = runBytes;
    }

    /** Every entry is added before the first is asked for. */
    void add(Entry entry) {
        pending.add(entry);
        pendingBytes += entry.weight();
        if (pendingBytes >= runBytes) {
            try {
                spill();
            } catch (IOException e) {
                throw new DataAccessException("the packets' trees cannot wait in a temporary file: "
                        + DataAccessException.describe(e) + "; " + TemporaryDisk.ADVICE);
            }
        }
    }

    private void spill() throws IOException {
        if (file == null) {
            folder = ScratchFolder.temporary();
            file = FileChannel.open(
                    folder.path().resolve("pieces"),
                    StandardOpenOption.CREATE_NEW,
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE);
        }
        pending.sort(ORDER);
        ByteBuffer run = ByteBuffer.allocate(
                pending.stream().mapToInt(entry -> HEADER + entry.bytes.length).sum());
        pending.forEach(entry -> run.putLong(entry.number)
                .putInt(entry.connectionId)
                .putInt(entry.bytes.length)
                .put(entry.bytes));
        runs.add(new StoredRun(file, file.position(), pending.size()));
        run.flip();
        while (run.hasRemaining()) {
            file.write(run);
        }
        pending.clear();
        pendingBytes = 0;
    }

    /** Null after the last. */
    @Nullable
    Entry peek() throws IOException {
        if (!merging) {
            merging = true;
            pending.sort(ORDER);
            Iterator<Entry> last = pending.iterator();
            runs.add(() -> last.hasNext() ? last.next() : null);
            for (int run = 0; run < runs.size(); run++) {
                advance(run);
            }
        }
        return heads.isEmpty() ? null : heads.element().entry;
    }

    /** Takes the entry that {@link #peek} gave. */
    Entry remove() throws IOException {
        Head head = heads.remove();
        advance(head.run);
        return head.entry;
    }

    private void advance(int run) throws IOException {
        Entry entry = runs.get(run).next();
        if (entry != null) {
            heads.add(new Head(entry, run));
        }
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
        if (folder != null) {
            folder.close();
        }
    }

    /** All runs share one open file, and each keeps its own place in it. */
    private static final class StoredRun extends InputStream implements Run {
        private final FileChannel file;
        private final DataInputStream in = new DataInputStream(new BufferedInputStream(this, READ_BYTES));
        private long position;
        private int left;

        StoredRun(FileChannel file, long position, int entries) {
            this.file = file;
            this.position = position;
            left = entries;
        }

        @Override
        public @Nullable Entry next() throws IOException {
            if (left == 0) {
                return null;
            }
            left--;
            Entry entry = new Entry(in.readLong(), in.readInt(), new byte[in.readInt()]);
            in.readFully(entry.bytes);
            return entry;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            int count = file.read(ByteBuffer.wrap(bytes, offset, length), position);
            position += Math.max(0, count);
            return count;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }
    }
}
