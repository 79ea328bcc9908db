package dev.unbunch.live;

import dev.unbunch.bits.Bits;
import dev.unbunch.capture.Frame;
import dev.unbunch.driver.DriverSettings;
import dev.unbunch.driver.Emulator;
import dev.unbunch.driver.NetEmulation;
import dev.unbunch.driver.UdpSocket;
import dev.unbunch.ip.FrameEncoder;
import dev.unbunch.ip.LinkType;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Stands between clients and a server, and reports what it passes on as if the two spoke directly. The emulator comes
 * first, so a dropped packet is absent from the capture, as one lost before a real tap would be.
 */
public final class Relay implements Tap {
    private static final int MAX_CLIENTS = 4096;
    private static final long IDLE = 300 * DriverSettings.SECOND;

    /** Each client has a socket of its own toward the server, which tells its clients apart by address. */
    private static final class Route {
        final Endpoint client;
        final UdpSocket upstream;
        long lastHeard;

        Route(Endpoint client, UdpSocket upstream) {
            this.client = client;
            this.upstream = upstream;
        }
    }

    private record Passing(Route route, boolean toServer, Bits payload) {}

    private final Selector selector = Selector.open();
    private final UdpSocket listener;
    private final InetSocketAddress serverAddress;
    private final Endpoint server;
    private final Emulator<Passing> emulator;
    private final FrameEncoder encoder = new FrameEncoder();
    private final Map<Endpoint, Route> routes = new LinkedHashMap<>(16, 0.75f, true);

    /** Takes over {@code listener}. */
    public Relay(UdpSocket listener, InetSocketAddress server, NetEmulation emulation, long seed) throws IOException {
        this.listener = listener;
        this.server = UdpSocket.endpoint(server);
        serverAddress = server;
        emulator = new Emulator<>(emulation, seed);
        listener.register(selector, listener);
    }

    @Override
    public int linkType() {
        return LinkType.RAW;
    }

    @Override
    public String name() {
        return "relay";
    }

    @Override
    public void run(Consumer<Frame> frames, long until) throws IOException {
        do {
            long wait = Math.min(until, emulator.nextDue()) - WallClock.now();
            if (wait > 0) {
                selector.select(Math.max(1, wait / 1_000_000));
            } else {
                selector.selectNow();
            }
            long now = WallClock.now();
            for (SelectionKey key : selector.selectedKeys()) {
                if (key.attachment() instanceof Route route) {
                    route.upstream.drain((from, payload) -> {
                        if (from.equals(server)) {
                            emulator.submit(new Passing(route, false, payload), now);
                        }
                    });
                } else {
                    listener.drain((from, payload) -> fromClient(from, payload, now));
                }
            }
            selector.selectedKeys().clear();
            emulator.release(now, passing -> forward(passing, frames));
            closeIdleRoutes(now);
        } while (WallClock.now() < until);
    }

    private void fromClient(Endpoint client, Bits payload, long now) {
        Route route = routes.get(client);
        if (route == null && routes.size() < MAX_CLIENTS) {
            try {
                route = new Route(client, UdpSocket.toward(serverAddress));
                route.upstream.register(selector, route);
                routes.put(client, route);
            } catch (IOException e) {
                // Out of sockets: this client goes unserved, and those already here carry on.
                return;
            }
        }
        if (route != null) {
            route.lastHeard = now;
            emulator.submit(new Passing(route, true, payload), now);
        }
    }

    private void forward(Passing passing, Consumer<Frame> frames) {
        Endpoint from = passing.toServer ? passing.route.client : server;
        Endpoint to = passing.toServer ? server : passing.route.client;
        (passing.toServer ? passing.route.upstream : listener).send(to, passing.payload);
        frames.accept(encoder.encode(new Datagram(0, WallClock.now(), from, to, passing.payload)));
    }

    private void closeIdleRoutes(long now) throws IOException {
        for (Iterator<Route> quietestFirst = routes.values().iterator(); quietestFirst.hasNext(); ) {
            Route route = quietestFirst.next();
            if (now - route.lastHeard < IDLE) {
                return;
            }
            route.upstream.close();
            quietestFirst.remove();
        }
    }

    @Override
    public void stop() {}

    @Override
    public @Nullable Drops drops() {
        return null;
    }

    @Override
    public void close() throws IOException {
        try (selector;
                listener) {
            for (Route route : routes.values()) {
                route.upstream.close();
            }
        }
    }
}
