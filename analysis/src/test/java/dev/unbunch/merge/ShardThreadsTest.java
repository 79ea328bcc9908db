package dev.unbunch.merge;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unbunch.route.Router;
import dev.unbunch.task.DataAccessException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ShardThreadsTest {
    private static final int MAX_QUEUED = ActionQueues.MAX_QUEUED_BYTES / ActionQueues.ACTION_BYTES;

    private final List<Integer> seen = new ArrayList<>();

    private Runnable posting(ShardThreads threads, int from, int to) {
        return () -> IntStream.range(from, to).forEach(number -> threads.execute(() -> seen.add(number)));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4, 40})
    void actionsRunInTheOrderOfRoundsAndShards(int count) {
        Random random = new Random(count);
        int next = 0;
        try (ShardThreads threads = new ShardThreads(count)) {
            for (int round = 0; round < 20; round++) {
                List<Runnable> shards = new ArrayList<>();
                for (int shard = 0; shard <= round % Router.SHARDS; shard++) {
                    int from = next;
                    next += random.nextInt(30) == 0 ? MAX_QUEUED + 1000 : random.nextInt(1000);
                    shards.add(posting(threads, from, next));
                }
                threads.start(shards);
                threads.await();
                posting(threads, next, ++next).run();
            }
        }
        assertTrue(IntStream.range(0, next).boxed().toList().equals(seen));
    }

    /** Hands over its numbers in one action. */
    private final class Numbers implements Merger.Buffer {
        final List<Integer> held = new ArrayList<>();
        private final Merger session;

        Numbers(Merger session) {
            this.session = session;
        }

        @Override
        public void flush() {
            session.execute(() -> seen.addAll(held));
        }
    }

    @Test
    void eachShardHasItsOwnBufferWhichIsFlushedInItsTurn() {
        Function<Merger, Numbers> factory = Numbers::new;
        try (ShardThreads threads = new ShardThreads(3)) {
            threads.start(IntStream.range(0, 5)
                    .<Runnable>mapToObj(shard -> () -> {
                        threads.buffer(factory).held.add(3 * shard + 1);
                        threads.execute(() -> seen.add(3 * shard));
                        threads.buffer(factory).held.add(3 * shard + 2);
                    })
                    .toList());
            threads.await();
            assertNull(threads.buffer(factory));
        }

        assertEquals(IntStream.range(0, 15).boxed().toList(), seen);
    }

    @Test
    void aShardThatFinishesFirstStillComesSecond() {
        Semaphore secondIsDone = new Semaphore(0);
        try (ShardThreads threads = new ShardThreads(2)) {
            threads.start(List.of(
                    () -> {
                        secondIsDone.acquireUninterruptibly();
                        posting(threads, 0, 2).run();
                    },
                    posting(threads, 2, 4),
                    secondIsDone::release));
            threads.await();
        }
        assertEquals(List.of(0, 1, 2, 3), seen);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1 << 20})
    void aFailureFreesAShardThatWaitsForRoomAndReachesTheRouter(int textLength) {
        int room = ActionQueues.MAX_QUEUED_BYTES / (ActionQueues.ACTION_BYTES + textLength);
        Semaphore queueIsFull = new Semaphore(0);
        AtomicInteger posted = new AtomicInteger();
        RuntimeException failure = new DataAccessException("the disk is full");
        try (ShardThreads threads = new ShardThreads(2)) {
            threads.start(List.of(
                    () -> {
                        queueIsFull.acquireUninterruptibly();
                        throw failure;
                    },
                    () -> {
                        while (posted.incrementAndGet() < 3 * room) {
                            queueIsFull.release(posted.get() == room ? 1 : 0);
                            threads.execute(() -> seen.add(1), textLength);
                        }
                    }));
            assertSame(failure, assertThrows(DataAccessException.class, threads::await));
        }
        assertEquals(List.of(), seen);
        assertTrue(posted.get() < room * 1.1, posted + " were queued");
    }

    @Test
    void closingStopsARoundThatIsUnderWay() {
        Semaphore begun = new Semaphore(0);
        Semaphore ended = new Semaphore(0);
        try (ShardThreads threads = new ShardThreads(2)) {
            threads.start(List.of(() -> {
                begun.release();
                try {
                    while (true) {
                        threads.execute(() -> {});
                    }
                } finally {
                    ended.release();
                }
            }));
            begun.acquireUninterruptibly();
        }
        assertTrue(ended.tryAcquire());
    }
}
