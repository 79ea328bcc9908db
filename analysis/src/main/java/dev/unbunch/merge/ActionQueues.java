package dev.unbunch.merge;

import dev.unbunch.task.CancelledException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs the actions of one round's shards one at a time: all of the first shard's, then all of the second's, and so on.
 * The shard whose turn it is runs its own as it goes. Later shards queue theirs, and wait if too many are queued.
 */
final class ActionQueues {
    /** Roughly the bytes of an action and of what it holds, without its text. */
    static final int ACTION_BYTES = 256;

    static final int MAX_QUEUED_BYTES = 16 << 20;

    /** A shard takes the lock once for this many bytes of actions. */
    private static final int BATCH_BYTES = 64 << 10;

    private final List<Lane> lanes = new ArrayList<>();
    private int turn;
    private long queued;
    private @Nullable Throwable failure;

    ActionQueues(int shards) {
        for (int i = 0; i < shards; i++) {
            lanes.add(new Lane(i));
        }
    }

    Lane lane(int shard) {
        return lanes.get(shard);
    }

    /** Keeps the first cause, and makes every shard fail with it at its next batch. */
    synchronized void abandon(Throwable cause) {
        failure = failure == null ? cause : failure;
        notifyAll();
    }

    synchronized void throwFailure() {
        if (failure instanceof Error error) {
            throw error;
        } else if (failure != null) {
            throw failure instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(failure);
        }
    }

    /** Books a batch. Returns whether it is the lane's turn; if not, there is room for the batch to stay queued. */
    private synchronized boolean book(Lane lane) {
        lane.booked += lane.unbooked;
        queued += lane.unbooked;
        lane.unbooked = 0;
        while (turn != lane.index && queued > MAX_QUEUED_BYTES && failure == null) {
            try {
                wait();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                abandon(new CancelledException());
            }
        }
        throwFailure();
        return turn == lane.index;
    }

    private synchronized void release(Lane lane) {
        queued -= lane.booked;
        lane.booked = 0;
        notifyAll();
    }

    /** Returns the lane if it is its turn. Otherwise the thread that ends the turn before it will run its actions. */
    private synchronized @Nullable Lane markFinished(Lane lane) {
        lane.finished = true;
        return turn == lane.index && failure == null ? lane : null;
    }

    /** Returns the next lane if its shard has finished, so that no other thread will run its actions. */
    private synchronized @Nullable Lane passTurn() {
        turn++;
        notifyAll();
        return turn < lanes.size() && lanes.get(turn).finished && failure == null ? lanes.get(turn) : null;
    }

    /** The actions of one shard. Only its own thread adds to it. */
    final class Lane implements Merger {
        private final int index;
        private final List<Runnable> waiting = new ArrayList<>();
        private final Map<Function<Merger, ?>, Buffer> buffers = new LinkedHashMap<>();
        private long booked;
        private long unbooked;
        private boolean hasTurn;
        private boolean finished;

        private Lane(int index) {
            this.index = index;
        }

        @Override
        @SuppressWarnings("unchecked") // Each buffer is kept under the factory that made it.
        public <B extends Buffer> B buffer(Function<Merger, B> factory) {
            B buffer = (B) buffers.get(factory);
            if (buffer == null) {
                buffer = factory.apply(this);
                buffers.put(factory, buffer);
            }
            return buffer;
        }

        @Override
        public void execute(Runnable action, long textLength) {
            if (hasTurn) {
                action.run();
            } else {
                waiting.add(action);
            }
            unbooked += ACTION_BYTES + textLength;
            // With the turn it still books, which is how it learns that the round was given up.
            if (unbooked >= BATCH_BYTES && book(this)) {
                hasTurn = true;
                runWaiting();
            }
        }

        /** Its shard adds nothing more. */
        void finish() {
            buffers.values().forEach(Buffer::flush);
            for (Lane due = markFinished(this); due != null; due = passTurn()) {
                due.runWaiting();
            }
        }

        private void runWaiting() {
            waiting.forEach(Runnable::run);
            waiting.clear();
            release(this);
        }
    }
}
