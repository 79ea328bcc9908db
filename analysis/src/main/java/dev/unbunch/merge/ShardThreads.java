package dev.unbunch.merge;

import dev.unbunch.route.Router;
import dev.unbunch.route.Workers;
import dev.unbunch.task.CancelledException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs the router's shards on several threads. As their {@link Merger}, it runs the actions of a
 * round in the order of their shards, as one thread would have.
 *
 * <p>The router's own thread counts as one. It routes the next round first, and then takes shards like the others.
 */
public final class ShardThreads implements Workers, Merger, AutoCloseable {
    private final int helpers;
    private final ExecutorService pool;
    private final List<Future<?>> helping = new ArrayList<>();
    private final AtomicInteger nextShard = new AtomicInteger();

    @SuppressWarnings("ThreadLocalUsage") // Several sessions may be decoded at once, and each has its own shards.
    private final ThreadLocal<ActionQueues.@Nullable Lane> currentLane = new ThreadLocal<>();

    private List<Runnable> shards = List.of();
    private ActionQueues actions = new ActionQueues(0);

    /** No thread starts before there is work for it. */
    public ShardThreads(int threads) {
        helpers = threads - 1;
        pool = Executors.newFixedThreadPool(Math.max(1, Math.min(helpers, Router.SHARDS)), work -> {
            Thread helper = new Thread(work, "decoder");
            helper.setDaemon(true);
            return helper;
        });
    }

    @Override
    public void start(List<Runnable> round) {
        shards = round;
        actions = new ActionQueues(round.size());
        nextShard.set(0);
        for (int i = 0; i < Math.min(helpers, round.size()); i++) {
            helping.add(pool.submit(this::takeShards));
        }
    }

    /** Shards are taken in order, so the one whose actions come next has always begun. */
    private void takeShards() {
        try {
            for (int i = nextShard.getAndIncrement(); i < shards.size(); i = nextShard.getAndIncrement()) {
                ActionQueues.Lane lane = actions.lane(i);
                currentLane.set(lane);
                shards.get(i).run();
                lane.finish();
            }
        } catch (RuntimeException | Error e) {
            abandon(e);
        } finally {
            currentLane.remove();
        }
    }

    private void abandon(Throwable cause) {
        nextShard.set(shards.size());
        actions.abandon(cause);
    }

    @Override
    public void await() {
        takeShards();
        joinHelpers();
        actions.throwFailure();
    }

    /** It waits even if interrupted, since the caller goes on to close what the shards write to. */
    private void joinHelpers() {
        boolean interrupted = false;
        while (!helping.isEmpty()) {
            try {
                helping.get(0).get();
            } catch (InterruptedException e) {
                interrupted = true;
                abandon(new CancelledException());
                continue;
            } catch (ExecutionException e) {
                abandon(e);
            }
            helping.remove(0);
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void execute(Runnable action, long textLength) {
        ActionQueues.Lane lane = lane();
        if (lane != null) {
            lane.execute(action, textLength);
        } else {
            action.run();
        }
    }

    @Override
    public <B extends Buffer> @Nullable B buffer(Function<Merger, B> factory) {
        ActionQueues.Lane lane = lane();
        return lane == null ? null : lane.buffer(factory);
    }

    /** Null between rounds, when the router ends connections itself. */
    private ActionQueues.@Nullable Lane lane() {
        ActionQueues.Lane lane = currentLane.get();
        if (lane == null && !helping.isEmpty()) {
            throw new IllegalStateException("a listener was called outside its shard during a round");
        }
        return lane;
    }

    /** Gives up a round that is under way, and returns once no thread works on it. */
    @Override
    public void close() {
        abandon(new CancelledException());
        joinHelpers();
        pool.shutdown();
    }
}
