package dev.unbunch.driver;

import dev.unbunch.bits.Bits;
import dev.unbunch.infer.ProfileChoice;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
import dev.unbunch.session.Connection;
import dev.unbunch.session.SessionDecoder;
import dev.unbunch.session.SessionListener;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Drivers joined in memory on a virtual clock, with an emulator on the link and a tap behind it. */
public final class VirtualNetwork {
    public static final Endpoint SERVER = Endpoint.ipv4(0xC6336414, 7777);
    public static final long TICK = DriverSettings.SECOND / 30;

    private static final int MAX_TICKS = 60_000;

    /** What passed the emulator, and what it dropped. */
    public final List<Datagram> tapped = new ArrayList<>();

    public final List<Datagram> dropped = new ArrayList<>();
    public Predicate<Datagram> blocked = datagram -> false;
    public long now = 1000 * DriverSettings.SECOND;

    private final Map<Endpoint, BiConsumer<Endpoint, Bits>> receivers = new HashMap<>();
    private final Map<Object, Endpoint> addresses = new HashMap<>();
    private final Map<Object, Runnable> ticks = new LinkedHashMap<>();
    private final Emulator<Datagram> emulator;

    public VirtualNetwork(NetEmulation emulation, long seed) {
        emulator = new Emulator<>(emulation, seed);
    }

    public static Endpoint client(int number) {
        return Endpoint.ipv4(0xC0000200 + number, 50_000);
    }

    public Outlet outlet(Supplier<Endpoint> from) {
        return (to, payload) -> {
            Datagram datagram = new Datagram(0, now, from.get(), to, payload);
            if (blocked.test(datagram) || !emulator.submit(datagram, now)) {
                dropped.add(datagram);
            }
        };
    }

    /** Puts a driver at an address, or moves it there. */
    public void attach(Endpoint address, NetDriver driver, Runnable game) {
        attach(address, driver, driver::receive, () -> driver.tick(now, game));
    }

    /** The same for any host, given what it does with a datagram and on a tick. */
    public void attach(Endpoint address, Object host, BiConsumer<Endpoint, Bits> receiver, Runnable tick) {
        receivers.remove(addresses.put(host, address));
        receivers.put(address, receiver);
        ticks.put(host, tick);
    }

    public void run(int count) {
        for (int i = 0; i < count; i++) {
            now += TICK;
            List.copyOf(ticks.values()).forEach(Runnable::run);
            emulator.release(now, datagram -> {
                tapped.add(new Datagram(
                        tapped.size() + 1, now, datagram.source(), datagram.destination(), datagram.payload()));
                receivers
                        .getOrDefault(datagram.destination(), (from, payload) -> {})
                        .accept(datagram.source(), datagram.payload());
            });
        }
    }

    public void runUntil(BooleanSupplier done) {
        for (int i = 0; !done.getAsBoolean(); i++) {
            if (i == MAX_TICKS) {
                throw new IllegalStateException("it never happened");
            }
            run(1);
        }
    }

    /** Shows what the tap saw to the analyzer. */
    public List<Connection> observe(SessionListener listener) {
        List<Connection> connections = new ArrayList<>();
        SessionDecoder decoder = new SessionDecoder(new ProfileChoice.Infer(), listener.andThen(new SessionListener() {
            @Override
            public void connectionEnded(Connection connection) {
                connections.add(connection);
            }
        }));
        tapped.forEach(decoder::accept);
        decoder.finish();
        return connections;
    }
}
