package dev.unbunch.driver;

import dev.unbunch.bits.Bits;
import dev.unbunch.control.MessageType;
import dev.unbunch.handshake.Cookie;
import dev.unbunch.handshake.Handshake;
import dev.unbunch.handshake.HandshakeType;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketHeader;
import dev.unbunch.packet.PacketSequence;
import dev.unbunch.packet.Prefix;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** The joining end: the handshake with its retries and restarts, and then one connection. */
public final class ClientDriver extends NetDriver {
    private static final long RETRY = DriverSettings.SECOND;
    private static final long CHALLENGE_LIFETIME = 15 * DriverSettings.SECOND;

    /** Restart requests are ignored for this long after a handshake, since they may answer packets from before it. */
    private static final long RESTART_GRACE = 10 * DriverSettings.SECOND;

    private final Endpoint server;
    private final ClientLogin login;
    private final ConnectionListener listener;
    private Prefix prefix;
    private @Nullable NetConnection connection;
    private @Nullable Handshake challenge;
    private @Nullable String failure;
    private boolean shaking = true;
    private boolean adoptsChecksum;
    private int counter;
    private long started;
    private long challengedAt;
    private long lastHandshake;

    public ClientDriver(
            DriverSettings settings,
            Endpoint server,
            ClientLogin login,
            ConnectionListener listener,
            Outlet outlet,
            Random random) {
        super(settings, Direction.SERVER_TO_CLIENT, outlet, random);
        this.server = server;
        this.login = login;
        this.listener = listener;
        prefix = settings.profile().handshake().hasIds() ? new Prefix(0, random.nextInt(8)) : Prefix.ZERO;
    }

    @Override
    public List<NetConnection> connections() {
        return connection == null ? List.of() : List.of(connection);
    }

    /** Takes on the server's network checksum: from its Challenge, or else by connecting again after its Upgrade. */
    public void adoptChecksum() {
        adoptsChecksum = true;
    }

    /** Null until the handshake is done. */
    public @Nullable NetConnection connection() {
        return connection;
    }

    /** Why the handshake failed or the connection closed, or null. */
    public @Nullable String closeReason() {
        return connection == null ? failure : connection.closeReason();
    }

    /** Whether there is no more reason to tick it. */
    public boolean isFinished() {
        return connection == null ? failure != null : connection.isFinished();
    }

    public void close(String reason) {
        adoptsChecksum = false;
        if (connection != null) {
            connection.close(reason);
        } else if (failure == null) {
            failure = reason;
        }
    }

    @Override
    @Nullable
    NetConnection connectionAt(Endpoint peer) {
        return peer.equals(server) ? connection : null;
    }

    @Override
    void dispatch(Endpoint from, Packet packet) {
        if (!from.equals(server) || isFinished()) {
            return;
        }
        if (packet instanceof Packet.Greeting greeting) {
            if (greeting.prefix().clientId() == prefix.clientId()) {
                handshake(greeting);
            }
            return;
        }
        // Data that counts from the cookie says as much as the Ack that was lost before it.
        if (connection == null
                && challenge != null
                && packet instanceof Packet.Data data
                && data.prefix().equals(prefix)
                && PacketSequence.wrap(data.header().sequence()
                                - (long) challenge.cookie().firstSequence(Direction.SERVER_TO_CLIENT))
                        < PacketHeader.MAX_HISTORY) {
            establish(challenge.cookie());
        }
        if (connection != null) {
            connection.dispatch(packet);
        }
    }

    private void handshake(Packet.Greeting greeting) {
        Handshake packet = greeting.handshake();
        if (!shaking) {
            if (packet.type() == HandshakeType.RESTART_REQUEST && now - lastHandshake > RESTART_GRACE) {
                shaking = true;
                sendNext();
            }
        } else if (packet.type() == HandshakeType.CHALLENGE) {
            prefix = greeting.prefix();
            challenge = packet;
            if (adoptsChecksum && packet.terms().version() >= 2) {
                settings = settings.withChecksum(packet.terms().checksum());
            }
            challengedAt = now;
            sendNext();
        } else if (packet.type() == HandshakeType.ACK && challenge != null) {
            // The Ack's cookie counts: of several challenges, the server may have accepted an earlier one.
            establish(packet.cookie());
        } else if (packet.type() == HandshakeType.VERSION_UPGRADE) {
            close("OutdatedClient: the server speaks handshake "
                    + packet.terms().version() + " with features "
                    + packet.terms().features());
        }
    }

    private void establish(Cookie cookie) {
        shaking = false;
        challenge = null;
        if (connection == null) {
            connection = new NetConnection(
                    settings, Direction.CLIENT_TO_SERVER, prefix, cookie, server, outlet, login, listener, now);
            String token =
                    settings.encryption() == null ? "" : settings.encryption().token();
            connection.encryption.takeKey(token);
            connection.send(settings.withFeatures(MessageType.HELLO, 1, settings.checksum(), token));
        }
    }

    private void sendNext() {
        Handshake answered = now - challengedAt < CHALLENGE_LIFETIME ? challenge : null;
        boolean restart = connection != null;
        Cookie original = connection == null ? Cookie.ZERO : connection.cookie;
        Bits padding = settings.padding(random);
        started = counter == 0 ? now : started;
        lastHandshake = now;
        sendHandshake(
                server,
                prefix,
                answered == null
                        ? new Handshake(
                                HandshakeType.INITIAL,
                                restart,
                                settings.terms(),
                                counter++,
                                false,
                                0,
                                Cookie.ZERO,
                                original,
                                padding)
                        : new Handshake(
                                restart ? HandshakeType.RESTART_RESPONSE : HandshakeType.RESPONSE,
                                restart,
                                settings.terms(),
                                counter++,
                                answered.secretId(),
                                answered.timestamp(),
                                answered.cookie(),
                                original,
                                padding));
    }

    @Override
    void postFlush() {
        Integer offered = login.serverChecksum;
        if (adoptsChecksum && isFinished() && offered != null && offered != settings.checksum()) {
            settings = settings.withChecksum(offered);
            adoptsChecksum = false;
            connection = null;
            shaking = true;
            counter = 0;
        }
        if (!shaking || isFinished()) {
            return;
        }
        if (connection == null && counter > 0 && now - started > settings.timeout()) {
            failure = "ConnectionTimeout";
        } else if (counter == 0 || now - lastHandshake >= RETRY) {
            sendNext();
        }
    }
}
