package dev.unbunch.live;

import dev.unbunch.capture.Frame;
import dev.unbunch.session.CaptureDecoder;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decodes a live capture on a thread of its own. It may fall behind and skip frames, so that the file never has to. */
final class TrailingDecoder {
    /** How long a ring's next file waits for the decoder to catch up. The kernel's buffer covers that. */
    private static final long CATCH_UP = 200_000_000;

    /** Once the capture itself is this far behind, files stop waiting. Many small ones would otherwise let that buffer fill. */
    private static final long MAX_LAG = 2_000_000_000;

    /** More than this is not decoded in that time, so the file does not wait at all. */
    static final long MAX_CATCH_UP_BYTES = 8 << 20;

    /** How long the end of a capture waits for it. */
    private static final long LAST_CATCH_UP = 2_000_000_000;

    /** This many are waited for in any case, since the first ones are slow while Java loads the decoder. */
    private static final int FEW_BATCHES = 4;

    private static final long IDLE = 2_000_000;

    private final CaptureDecoder decoder;
    private final Backlog backlog;

    /** Fair, or a busy decoder would keep the screen and the ring waiting. */
    private final Lock lock = new ReentrantLock(true);

    private volatile @Nullable Throwable failure;
    private volatile boolean finishing;

    TrailingDecoder(CaptureDecoder decoder, long maxWaitingBytes) {
        this.decoder = decoder;
        backlog = new Backlog(maxWaitingBytes);
    }

    /** {@code first} is run on the decoder's thread. */
    void start(Runnable first) {
        Thread thread = new Thread(
                () -> {
                    first.run();
                    while (!finishing) {
                        if (!whileIdle(this::decodeBatch)) {
                            LockSupport.parkNanos(IDLE);
                        }
                    }
                },
                "decoder");
        thread.setDaemon(true);
        thread.start();
    }

    void add(Frame frame) {
        if (failure == null) {
            backlog.add(frame);
        }
    }

    /** Returns whether more waits. The caller holds the lock. */
    private boolean decodeBatch() {
        try {
            if (failure == null) {
                backlog.takeBatch(decoder::accept);
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            failure = e;
        }
        if (failure != null) {
            backlog.abandon();
        }
        return !backlog.isEmpty();
    }

    /** Decodes on the caller's thread, whose priority is higher. Returns whether nothing waits any more. */
    private boolean catchUp(long patience) {
        long deadline = WallClock.now() + patience;
        for (int batches = 1; decodeBatch(); batches++) {
            if (batches >= FEW_BATCHES && WallClock.now() > deadline) {
                return false;
            }
        }
        return true;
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
            if (failure == null && backlog.isEmpty()) {
                decoder.advanceTo(now);
            }
            return now;
        });
    }

    /** Those before the frame of that time. Empty if it is too far behind: by now, other actors may have the channels that it knows. */
    Optional<List<byte[]>> carriedStates(long frameTime) {
        if (backlog.bytes() > MAX_CATCH_UP_BYTES) {
            return Optional.empty();
        }
        return whileIdle(() -> catchUp(Math.min(CATCH_UP, frameTime + MAX_LAG - WallClock.now()))
                ? Optional.of(failure == null ? decoder.carriedStates() : List.<byte[]>of())
                : Optional.empty());
    }

    /** Decodes what waits, unless that takes too long, and returns how many frames were skipped. */
    long finish() {
        finishing = true;
        return whileIdle(() -> {
            // Ending the connections means deciding on every open flow, which is not worth more delay.
            if (catchUp(LAST_CATCH_UP) && failure == null) {
                decoder.advanceTo(WallClock.now());
                decoder.finish();
            }
            return backlog.abandon();
        });
    }
}
