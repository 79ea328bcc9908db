package dev.unbunch.live;

import dev.unbunch.capture.Frame;
import java.util.function.Consumer;

/** How far the thread has come that hands on an interface's frames. Only that thread may give it any. */
final class ReaderProgress {
    interface Pause {
        void take() throws InterruptedException;
    }

    /** Odd while a frame is being handed on. */
    private volatile long steps;

    private volatile long latestTime = Long.MIN_VALUE;

    @SuppressWarnings("NonAtomicVolatileUpdate") // One thread writes.
    Consumer<Frame> following(Consumer<Frame> frames) {
        return frame -> {
            steps++;
            latestTime = frame.time();
            try {
                frames.accept(frame);
            } finally {
                steps++;
            }
        };
    }

    /**
     * Returns once the frames up to that time have been handed on: a later one has come, or none during a whole pause. A
     * reader that is behind has them waiting in the kernel, which would not count them as dropped.
     */
    void awaitFramesUpTo(long time, Pause pause) throws InterruptedException {
        long before;
        do {
            before = steps;
            pause.take();
        } while (latestTime <= time && (steps != before || before % 2 != 0));
    }
}
