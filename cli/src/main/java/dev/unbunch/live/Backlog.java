package dev.unbunch.live;

import dev.unbunch.capture.Frame;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Frames on their way from one thread to another. They are packed into batches, since a million waiting objects would
 * keep the garbage collector busy just when there is no time to spare.
 */
final class Backlog {
    static final int BATCH_BYTES = 64 << 10;

    /** A frame's time, link type, interface and two lengths. */
    private static final int HEADER = Long.BYTES + 4 * Integer.BYTES;

    private static final class Batch {
        final ByteBuffer bytes;
        int frames;

        Batch(int size) {
            bytes = ByteBuffer.allocate(size);
        }
    }

    private final long maxBytes;
    private final Deque<Batch> batches = new ArrayDeque<>();

    /** On a quiet link each frame has a batch to itself, so the last one is used again. */
    private @Nullable Batch spare;

    private long bytes;
    private long skipped;

    Backlog(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    /** Copies the frame, or counts it as skipped if there is no room. */
    synchronized void add(Frame frame) {
        int size = HEADER + frame.length();
        Batch batch = batches.peekLast();
        if (batch == null || batch.bytes.remaining() < size) {
            if (bytes >= maxBytes) {
                skipped++;
                return;
            }
            batch = spare != null && size <= BATCH_BYTES ? spare : new Batch(Math.max(size, BATCH_BYTES));
            spare = null;
            batches.add(batch);
            bytes += batch.bytes.capacity();
        }
        batch.bytes
                .putLong(frame.time())
                .putInt(frame.linkType())
                .putInt(frame.interfaceId())
                .putInt(frame.length())
                .putInt(frame.wireLength())
                .put(frame.data(), frame.offset(), frame.length());
        batch.frames++;
    }

    /** Hands on the oldest batch, if there is one, while more can be added. Each frame lasts only for its call. */
    void takeBatch(Consumer<Frame> frames) {
        Batch batch = oldest();
        if (batch == null) {
            return;
        }
        ByteBuffer in = batch.bytes.flip();
        for (; batch.frames > 0; batch.frames--) {
            long time = in.getLong();
            int linkType = in.getInt();
            int interfaceId = in.getInt();
            int length = in.getInt();
            int wireLength = in.getInt();
            int offset = in.arrayOffset() + in.position();
            frames.accept(new Frame(time, linkType, interfaceId, in.array(), offset, length, wireLength));
            in.position(in.position() + length);
        }
        in.clear();
        synchronized (this) {
            spare = batch;
        }
    }

    private synchronized @Nullable Batch oldest() {
        Batch batch = batches.poll();
        bytes -= batch == null ? 0 : batch.bytes.capacity();
        return batch;
    }

    /** The memory that the waiting batches take. */
    synchronized long bytes() {
        return bytes;
    }

    synchronized boolean isEmpty() {
        return batches.isEmpty();
    }

    /** Gives up what waits, and returns how many frames were skipped in all. */
    synchronized long abandon() {
        while (!batches.isEmpty()) {
            skipped += batches.remove().frames;
        }
        bytes = 0;
        return skipped;
    }
}
