package dev.unbunch.loadtest;

import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.Outlet;
import dev.unbunch.driver.UdpSocket;
import dev.unbunch.live.CaptureFile;
import dev.unbunch.live.DatagramLog;
import dev.unbunch.live.WallClock;
import dev.unbunch.rerun.ClientScript;
import dev.unbunch.rerun.Pace;
import dev.unbunch.rerun.RerunClient;
import dev.unbunch.rerun.RerunTally;
import dev.unbunch.terminal.CommandException;
import dev.unbunch.terminal.Console;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A rerun: clients that cycle through the scripts, on a few threads.
 * @param ramp nanoseconds over which the clients start; null to keep the offsets at which the recorded ones joined
 */
public record Rerun(
        List<ClientScript> scripts,
        InetSocketAddress server,
        int clients,
        @Nullable Long ramp,
        Logins logins,
        Pace pace,
        boolean adoptChecksum,
        NetEmulation emulation,
        long seed) {
    private static final int CLIENTS_PER_THREAD = 1000;
    private static final long BEAT_MILLIS = 250;
    private static final long CLONE_SPACING = 2_000_000;

    /** Runs until every client has finished, or has left because {@code stop} held. */
    public RerunReport run(@Nullable CaptureFile file, BooleanSupplier stop, Console console) throws IOException {
        int threads = Math.min(Runtime.getRuntime().availableProcessors(), (clients - 1) / CLIENTS_PER_THREAD + 1);
        List<ClientLoop> loops = new ArrayList<>();
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        DatagramLog log = file == null ? null : new DatagramLog(file);
        AtomicBoolean failed = new AtomicBoolean();
        try {
            for (int i = 0; i < threads; i++) {
                loops.add(new ClientLoop(server, this::client, emulation, seed + i, log));
            }
            long start = WallClock.now();
            for (int number = 0; number < clients; number++) {
                loops.get(number % threads).add(number, start + offset(number));
            }
            List<Future<?>> running = new ArrayList<>();
            loops.forEach(loop -> running.add(pool.submit(() -> {
                try {
                    loop.run(() -> failed.get() || stop.getAsBoolean() || (log != null && log.hasFailed()));
                    return null;
                } catch (IOException | RuntimeException e) {
                    failed.set(true);
                    throw e;
                }
            })));
            pool.shutdown();
            while (!pool.awaitTermination(BEAT_MILLIS, TimeUnit.MILLISECONDS)) {
                if (console.errIsTerminal()) {
                    console.status(report(loops, start).liveLines());
                }
                if (log != null) {
                    log.flush();
                }
            }
            for (Future<?> thread : running) {
                thread.get();
            }
            if (log != null) {
                log.finish();
            }
            return report(loops, start);
        } catch (InterruptedException | ExecutionException e) {
            throw e.getCause() instanceof IOException cause
                    ? CommandException.failure("a client's socket failed (" + cause.getMessage()
                            + "); for many clients, raise the limit with ulimit -n")
                    : new IllegalStateException(e);
        } finally {
            console.clearStatus();
            pool.shutdownNow();
            for (ClientLoop loop : loops) {
                loop.close();
            }
        }
    }

    /** Clones follow each other a few milliseconds apart, or the whole crowd would send in the same instant ever after. */
    private long offset(int number) {
        if (ramp != null) {
            return ramp / clients * number;
        }
        long recorded = scripts.get(number % scripts.size()).startTime()
                - scripts.get(0).startTime();
        return (clients > scripts.size() ? 0 : (long) (Math.max(0, recorded) / pace.speed())) + number * CLONE_SPACING;
    }

    private RerunClient client(int number, Outlet outlet, RerunTally tally) {
        ClientScript script = scripts.get(number % scripts.size());
        return new RerunClient(
                script,
                logins.of(script.login(), number, number / scripts.size()),
                adoptChecksum,
                pace,
                UdpSocket.endpoint(server),
                outlet,
                new Random(seed * 1_000_003 + number),
                tally);
    }

    private RerunReport report(List<ClientLoop> loops, long start) {
        RerunTally total = new RerunTally();
        loops.forEach(loop -> loop.addTallyTo(total));
        return RerunReport.of(UdpSocket.endpoint(server).toString(), clients, (WallClock.now() - start) / 1e9, total);
    }
}
