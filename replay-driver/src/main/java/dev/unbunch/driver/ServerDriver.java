package dev.unbunch.driver;

import dev.unbunch.handshake.Cookie;
import dev.unbunch.handshake.Handshake;
import dev.unbunch.handshake.HandshakeType;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.Prefix;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** The listening end. It keeps nothing for an address until that address has returned a valid cookie. */
public final class ServerDriver extends NetDriver {
    /** As in the engine, one driver serves players or beacons, since the answer to Hello differs. */
    public enum Purpose {
        GAME,
        BEACON
    }

    private static final int MAX_CONNECTIONS = 4096;

    /** How long data from an address that has left is ignored rather than asked to restart. */
    private static final long RECENTLY_DISCONNECTED = 60 * DriverSettings.SECOND;

    /** The server never travels, so its session id stays 0. */
    private static final int SESSION = 0;

    private final GameMode game;
    private final Purpose purpose;
    private final CookieMaker cookies;
    private final long started;
    private final Map<Endpoint, NetConnection> connections = new LinkedHashMap<>();
    private final Map<Endpoint, Long> recentlyDisconnected = new LinkedHashMap<>();

    /** {@code random} makes the cookie secrets: give it a {@code SecureRandom} unless the run must repeat. */
    public ServerDriver(
            DriverSettings settings, Purpose purpose, GameMode game, Outlet outlet, Random random, long now) {
        super(settings, Direction.CLIENT_TO_SERVER, outlet, random);
        this.game = game;
        this.purpose = purpose;
        this.now = now;
        started = now;
        cookies = new CookieMaker(random);
    }

    @Override
    public List<NetConnection> connections() {
        return List.copyOf(connections.values());
    }

    /** Seconds, never 0, and exact in the 32-bit timestamp of the oldest handshake. */
    private double uptime() {
        return (float) (1 + (double) (now - started) / DriverSettings.SECOND);
    }

    @Override
    @Nullable
    NetConnection connectionAt(Endpoint peer) {
        return connections.get(peer);
    }

    @Override
    void dispatch(Endpoint from, Packet packet) {
        Prefix prefix = packet instanceof Packet.Data data
                ? data.prefix()
                : packet instanceof Packet.Opaque opaque ? opaque.prefix() : null;
        NetConnection connection = connections.get(from);
        if (packet instanceof Packet.Greeting greeting) {
            handshake(from, greeting, connection);
        } else if (connection != null) {
            connection.dispatch(packet);
        } else if (prefix != null && prefix.sessionId() == SESSION && !recentlyDisconnected.containsKey(from)) {
            Handshake.Terms own = settings.terms();
            Handshake.Terms oldest =
                    new Handshake.Terms(own.minVersion(), own.minVersion(), own.checksum(), own.features());
            reply(from, prefix, HandshakeType.RESTART_REQUEST, oldest, 0, Cookie.ZERO);
        }
    }

    private void handshake(Endpoint from, Packet.Greeting greeting, @Nullable NetConnection existing) {
        Handshake packet = greeting.handshake();
        Handshake.Terms own = settings.terms();
        Handshake.Terms theirs = packet.terms();
        // The engine also refuses a client whose minimum is below its own. Any version in common is enough here.
        if (theirs.version() < own.minVersion()
                || theirs.minVersion() > own.version()
                || theirs.features() != own.features()) {
            if (packet.type() == HandshakeType.INITIAL && Math.min(theirs.version(), own.version()) >= 4) {
                reply(from, greeting.prefix(), HandshakeType.VERSION_UPGRADE, own, packet.counter(), Cookie.ZERO);
            }
            return;
        }
        Handshake.Terms agreed = new Handshake.Terms(
                own.minVersion(), Math.min(own.version(), theirs.version()), own.checksum(), own.features());
        boolean response = packet.type() == HandshakeType.RESPONSE || packet.type() == HandshakeType.RESTART_RESPONSE;
        if (packet.type() == HandshakeType.INITIAL) {
            reply(
                    from,
                    greeting.prefix(),
                    HandshakeType.CHALLENGE,
                    agreed,
                    packet.counter(),
                    cookies.make(cookies.activeSecret(), uptime(), from));
        } else if (response && greeting.prefix().sessionId() == SESSION && cookies.isValid(packet, from, uptime())) {
            // A repeated Response means that the Ack was lost.
            NetConnection connection = existing != null ? existing : admit(from, greeting);
            if (connection != null && connection.isOpen() && connection.prefix.equals(greeting.prefix())) {
                reply(
                        from,
                        connection.prefix,
                        HandshakeType.ACK,
                        agreed,
                        existing == null ? packet.counter() : 0,
                        connection.cookie);
            }
        }
    }

    private @Nullable NetConnection admit(Endpoint from, Packet.Greeting greeting) {
        Handshake packet = greeting.handshake();
        NetConnection connection = null;
        if (packet.type() == HandshakeType.RESTART_RESPONSE) {
            connection = connections.values().stream()
                    .filter(known -> known.cookie.equals(packet.originalCookie()))
                    .findAny()
                    .orElse(null);
            if (connection != null) {
                connections.remove(connection.peer());
                connection.moveTo(from);
            }
        } else if (connections.size() < MAX_CONNECTIONS) {
            ServerLogin login = new ServerLogin(game, random, purpose == Purpose.BEACON);
            connection = new NetConnection(
                    settings,
                    Direction.SERVER_TO_CLIENT,
                    greeting.prefix(),
                    packet.cookie(),
                    from,
                    outlet,
                    login,
                    game,
                    now);
        }
        if (connection != null) {
            connections.put(from, connection);
            recentlyDisconnected.remove(from);
        }
        return connection;
    }

    private void reply(
            Endpoint to, Prefix asked, HandshakeType type, Handshake.Terms terms, int counter, Cookie cookie) {
        boolean ack = type == HandshakeType.ACK;
        Handshake packet = new Handshake(
                type,
                type == HandshakeType.RESTART_REQUEST,
                terms,
                counter,
                ack || cookies.activeSecret(),
                ack ? -1 : uptime(),
                cookie,
                Cookie.ZERO,
                settings.padding(random));
        sendHandshake(to, new Prefix(SESSION, asked.clientId()), packet);
    }

    @Override
    void postFlush() {
        cookies.rotate(uptime());
        for (NetConnection connection : connections()) {
            if (connection.isFinished()) {
                connections.remove(connection.peer());
                recentlyDisconnected.put(connection.peer(), now);
            }
        }
        Iterator<Long> oldestFirst = recentlyDisconnected.values().iterator();
        while (oldestFirst.hasNext()
                && (now - oldestFirst.next() > RECENTLY_DISCONNECTED
                        || recentlyDisconnected.size() > MAX_CONNECTIONS)) {
            oldestFirst.remove();
        }
    }
}
