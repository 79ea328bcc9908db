package dev.unbunch.loadtest;

import static java.util.Objects.requireNonNull;

import dev.unbunch.bits.Bits;
import dev.unbunch.driver.Emulator;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.Outlet;
import dev.unbunch.driver.UdpSocket;
import dev.unbunch.live.WallClock;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
import dev.unbunch.rerun.RerunClient;
import dev.unbunch.rerun.RerunTally;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One thread's share of a rerun's clients: their sockets, and the order in which they are due. */
final class ClientLoop implements Closeable {
    /** Makes a client that sends through the outlet. */
    interface Factory {
        RerunClient create(int number, Outlet outlet, RerunTally tally);
    }

    private static final long MILLISECOND = 1_000_000;

    /** How many clients are ticked before the sockets are looked at again. */
    private static final int BATCH = 64;

    private static final class Seat {
        final int number;

        @Nullable
        UdpSocket socket;

        @Nullable
        RerunClient client;

        long due;

        Seat(int number, long due) {
            this.number = number;
            this.due = due;
        }
    }

    private final Selector selector = Selector.open();
    private final NavigableSet<Seat> seats =
            new TreeSet<>(Comparator.<Seat>comparingLong(seat -> seat.due).thenComparingInt(seat -> seat.number));
    private final InetSocketAddress address;
    private final Endpoint server;
    private final Factory factory;
    private final @Nullable Emulator<Runnable> emulator;
    private final @Nullable Consumer<Datagram> tap;
    private final RerunTally tally = new RerunTally();

    /** The emulation applies in both directions. {@code tap} sees what passes it. */
    ClientLoop(
            InetSocketAddress address,
            Factory factory,
            NetEmulation emulation,
            long seed,
            @Nullable Consumer<Datagram> tap)
            throws IOException {
        this.address = address;
        this.factory = factory;
        this.tap = tap;
        server = UdpSocket.endpoint(address);
        emulator = emulation.equals(NetEmulation.NONE) ? null : new Emulator<>(emulation, seed);
    }

    void add(int number, long start) {
        seats.add(new Seat(number, start));
    }

    synchronized void addTallyTo(RerunTally total) {
        total.addAll(tally);
    }

    /** Runs until every client has finished. Once {@code stop} holds, they all leave. */
    void run(BooleanSupplier stop) throws IOException {
        boolean stopping = false;
        while (!seats.isEmpty()) {
            long wait = Math.min(seats.first().due, emulator == null ? Long.MAX_VALUE : emulator.nextDue())
                    - WallClock.now();
            if (wait > 0) {
                selector.select(Math.min(100, Math.max(1, wait / MILLISECOND)));
            } else {
                selector.selectNow();
            }
            if (!stopping && stop.getAsBoolean()) {
                stopping = true;
                seats.removeIf(seat -> seat.client == null);
                seats.forEach(seat -> requireNonNull(seat.client).leave());
            }
            work();
        }
    }

    private synchronized void work() throws IOException {
        for (SelectionKey key : selector.selectedKeys()) {
            Seat seat = (Seat) key.attachment();
            requireNonNull(seat.socket).drain((from, payload) -> {
                if (from.equals(server)) {
                    pass(() -> deliver(seat, payload));
                }
            });
        }
        selector.selectedKeys().clear();
        if (emulator != null) {
            emulator.release(WallClock.now(), Runnable::run);
        }
        for (int i = 0; i < BATCH && !seats.isEmpty() && seats.first().due <= WallClock.now(); i++) {
            Seat seat = requireNonNull(seats.pollFirst());
            RerunClient client = seat.client != null ? seat.client : start(seat);
            client.tick(WallClock.now());
            if (!client.isFinished()) {
                seat.due = client.nextTick();
                seats.add(seat);
            } else {
                if (emulator != null) {
                    emulator.release(WallClock.now(), Runnable::run);
                }
                requireNonNull(seat.socket).close();
            }
        }
    }

    private RerunClient start(Seat seat) throws IOException {
        UdpSocket socket = UdpSocket.toward(address);
        socket.register(selector, seat);
        seat.socket = socket;
        seat.client = factory.create(
                seat.number,
                (to, payload) -> pass(() -> {
                    if (socket.isOpen()) {
                        observe(socket.local(), to, payload);
                        socket.send(to, payload);
                    }
                }),
                tally);
        return seat.client;
    }

    private void deliver(Seat seat, Bits payload) {
        RerunClient client = requireNonNull(seat.client);
        if (client.isFinished()) {
            return;
        }
        observe(server, requireNonNull(seat.socket).local(), payload);
        client.receive(server, payload, WallClock.now());
        if (client.isEager() && seats.remove(seat)) {
            seat.due = Math.min(seat.due, WallClock.now());
            seats.add(seat);
        }
    }

    private void pass(Runnable passage) {
        if (emulator == null) {
            passage.run();
        } else {
            emulator.submit(passage, WallClock.now());
        }
    }

    private void observe(Endpoint from, Endpoint to, Bits payload) {
        if (tap != null) {
            tap.accept(new Datagram(0, WallClock.now(), from, to, payload));
        }
    }

    @Override
    public void close() throws IOException {
        try (selector) {
            for (SelectionKey key : selector.keys()) {
                key.channel().close();
            }
        }
    }
}
