package dev.unbunch.live;

import dev.unbunch.capture.Frame;
import dev.unbunch.session.CaptureDecoder;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decodes a live capture on a thread of its own. It may fall behind and skip frames, so that the file never has to. */
final class TrailingDecoder {
    private static final int MAX_WAITING_BYTES = 64 << 20;

    /** Roughly what the objects around a frame's bytes weigh. */
    private static final int OVERHEAD = 128;

    /** How long a ring's next file waits for the decoder to catch up. The kernel's buffer covers that. */
    private static final long CATCH_UP = 200_000_000;

    private static final long IDLE = 2_000_000;

    private final CaptureDecoder decoder;
    private final Queue<Frame> frames = new ConcurrentLinkedQueue<>();
    private final AtomicInteger waiting = new AtomicInteger();
    private final Thread thread = new Thread(this::decode, "decoder");

    /** Fair, or a busy decoder would keep the screen and the ring waiting. */
    private final Lock lock = new ReentrantLock(true);

    private volatile @Nullable Throwable failure;
    private volatile boolean finishing;
    private long skipped;

    TrailingDecoder(CaptureDecoder decoder) {
        this.decoder = decoder;
        thread.setDaemon(true);
        thread.start();
    }

    /** The frame's bytes must not be reused. */
    void add(Frame frame) {
        if (failure == null && waiting.get() < MAX_WAITING_BYTES) {
            waiting.addAndGet(frame.length() + OVERHEAD);
            frames.add(frame);
        } else {
            skipped++;
        }
    }

    private void decode() {
        try {
            while (!finishing || !frames.isEmpty()) {
                if (!whileIdle(this::decodeSome)) {
                    LockSupport.parkNanos(IDLE);
                }
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            failure = e;
            frames.clear();
            waiting.set(0);
        }
    }

    private boolean decodeSome() {
        for (int i = 0; i < 256 && !frames.isEmpty(); i++) {
            Frame frame = frames.remove();
            waiting.addAndGet(-frame.length() - OVERHEAD);
            decoder.accept(frame);
        }
        return !frames.isEmpty();
    }

    /** Runs something that reads what the decoder's listeners keep. */
    <T> T whileIdle(Supplier<T> reader) {
        lock.lock();
        try {
            return reader.get();
        } finally {
            lock.unlock();
        }
    }

    /** What has stopped it, if anything has. */
    @Nullable
    Throwable failure() {
        return failure;
    }

    /** Tells it the time, unless it is behind. */
    void advanceTo(long now) {
        whileIdle(() -> {
            if (failure == null && frames.isEmpty()) {
                decoder.advanceTo(now);
            }
            return now;
        });
    }

    List<byte[]> carriedStates() {
        for (long deadline = WallClock.now() + CATCH_UP; waiting.get() > 0 && WallClock.now() < deadline; ) {
            LockSupport.parkNanos(IDLE / 4);
        }
        return failure == null ? whileIdle(decoder::carriedStates) : List.of();
    }

    /** Decodes what waits, and returns how many frames were skipped. */
    long finish() {
        finishing = true;
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (failure == null) {
            advanceTo(WallClock.now());
            decoder.finish();
        }
        return skipped;
    }
}
