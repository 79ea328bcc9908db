package dev.unbunch.connection;

import dev.unbunch.bunch.ChannelType;
import dev.unbunch.handshake.Cookie;
import dev.unbunch.handshake.Handshake;
import dev.unbunch.handshake.HandshakeType;
import dev.unbunch.infer.ProfileInference;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Direction;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketHeader;
import dev.unbunch.session.Connection;
import dev.unbunch.session.Counter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes the datagrams on a connection's addresses, decrypts them, and keeps out those that are not its own. A handshake
 * packet may be a repeat, a restart, or the start of the next connection on the same ports.
 */
public final class ConnectionIntake {
    /** How long a connection that has closed may be silent. */
    public static final long CLOSED_IDLE = 10_000_000_000L;

    /** A longer leap in time is never waited out: it is a step of the clock, or else the next packet ends the connection. */
    public static final long LONGEST_SILENCE = LeapJudge.LONGEST_SILENCE;

    private static final int MAX_COOKIES = 32;
    private static final int MAX_HELD = 64;

    /** How long any other may be silent. */
    public static final long OPEN_IDLE = 300_000_000_000L;

    /** How long a handshake packet is held while the old connection carries on, before it counts as a stray. */
    private static final long HOLD = 3_000_000_000L;

    /** A datagram in the clear, and what it holds. */
    public record Reading(Datagram datagram, Packet packet) {}

    private final ConnectionDecoder decoder;
    private final KeySearch keys;

    private final List<Cookie> cookies = new ArrayList<>(1);
    private final List<Datagram> held = new ArrayList<>();
    private @Nullable Cookie cookie;
    private int clientId = -1;
    private boolean established;
    private boolean restarting;
    private boolean dataSinceHeld;

    public ConnectionIntake(ConnectionDecoder decoder, KeySearch keys) {
        this.decoder = decoder;
        this.keys = keys;
    }

    /** Roughly the bytes that a sender has made the connection keep. */
    public long weight() {
        return decoder.weight();
    }

    /** Whether a data packet's number follows on from this connection's. */
    public boolean isContinuedBy(Datagram datagram, PacketHeader header) {
        return decoder.isContinuedBy(datagram, header);
    }

    /** Whether it is the capture's clock that put this datagram {@code leap} nanoseconds after the one before. */
    public boolean isClockStep(Datagram datagram, long leap) {
        return LeapJudge.isStep(decoder, datagram, leap);
    }

    /** Reports whatever waits for later bytes, to free its memory. */
    public void flush() {
        decoder.flush();
    }

    public CarriedState carriedState() {
        return decoder.carriedState();
    }

    /** The cookie that a restart handshake would name to continue this connection. */
    public @Nullable Cookie cookie() {
        return cookie;
    }

    public Reading read(Datagram sent) {
        Direction direction = decoder.direction(sent);
        Datagram datagram = keys.open(sent, direction, decoder.connection.profile());
        Packet packet = decoder.read(datagram);
        if (packet instanceof Packet.Opaque && keys.result().wasTried()) {
            datagram = keys.retry(datagram, direction, decoder.connection);
            packet = decoder.read(datagram);
        }
        return new Reading(datagram, packet);
    }

    /** Returns false if the datagram starts another connection, together with {@link #takeHeld those held}. */
    public boolean offer(Reading reading) {
        Datagram datagram = reading.datagram();
        Packet packet = reading.packet();
        if (isAnotherConnections(datagram, packet)) {
            return false;
        }
        if (packet instanceof Packet.Greeting greeting) {
            return offerHandshake(datagram, greeting);
        }
        if (!held.isEmpty()) {
            PacketHeader header = packet.header();
            if (packet instanceof Packet.Data && header != null && !decoder.isContinuedBy(datagram, header)) {
                return false;
            }
            dataSinceHeld = true;
            if (datagram.time() - held.get(held.size() - 1).time() > HOLD) {
                adoptHeld();
            }
        }
        established |= !packet.isHandshake();
        decoder.accept(datagram, packet);
        return true;
    }

    /** The next connection on these ports may speak another version, and then its packets look like damage. */
    private boolean isAnotherConnections(Datagram datagram, Packet packet) {
        Connection connection = decoder.connection;
        if (connection.closedBy() != null
                && packet instanceof Packet.Greeting greeting
                && greeting.handshake().type() == HandshakeType.INITIAL) {
            return !greeting.handshake().restart();
        }
        boolean expired = established && datagram.time() - connection.endTime() > idleLimit();
        if (packet instanceof Packet.Data data && decoder.isContinuedBy(datagram, data.header())) {

            return expired;
        }
        boolean hello = packet instanceof Packet.Data data
                && data.bunches().stream()
                        .anyMatch(bunch -> bunch.opens() && bunch.channel() == ChannelType.CONTROL_INDEX);
        boolean hadData = connection.counts(decoder.direction(datagram)).get(Counter.DECODED_PACKETS) > 0;
        if ((hello && hadData) || expired) {
            return true;
        }
        return packet instanceof Packet.Damaged && ProfileInference.isForeignHandshake(datagram, connection.profile());
    }

    /** How long the connection may be silent before it is taken to have ended. */
    public long idleLimit() {
        return decoder.connection.closedBy() == null ? OPEN_IDLE : CLOSED_IDLE;
    }

    private boolean offerHandshake(Datagram datagram, Packet.Greeting greeting) {
        Handshake handshake = greeting.handshake();
        boolean familiar = cookies.contains(handshake.cookie());
        restarting |= handshake.restart() && !familiar;
        if (!established) {
            boolean fromClient = !decoder.direction(datagram).fromServer();
            if (fromClient && clientId >= 0 && clientId != greeting.prefix().clientId()) {
                return false;
            }
            clientId = fromClient ? greeting.prefix().clientId() : clientId;
            noteCookie(handshake);
        } else if (!restarting && !familiar) {
            if (handshake.connectionCookie() != null || held.size() == MAX_HELD) {
                return false;
            }
            held.add(datagram.copy());
            dataSinceHeld = false;
            return true;
        }
        if (cookie == null && familiar) {
            noteCookie(handshake);
        }
        if (handshake.type() == HandshakeType.ACK) {
            established = true;
            restarting = false;
        }
        if (handshake.timestamp() != 0 && !familiar && cookies.size() < MAX_COOKIES) {
            cookies.add(handshake.cookie());
        }
        decoder.accept(datagram, greeting);
        return true;
    }

    /** A client may be challenged several times. The Ack has the last word on which cookie counts. */
    private void noteCookie(Handshake handshake) {
        Cookie named = handshake.connectionCookie();
        if (named != null) {
            cookie = named;
            if (!restarting) {
                decoder.expect(named);
            }
        }
    }

    /** Takes a datagram that is known to be this connection's. */
    public void adopt(Reading reading) {
        if (!offer(reading)) {
            decoder.accept(reading.datagram(), reading.packet());
        }
    }

    private void adoptHeld() {
        for (Datagram datagram : takeHeld()) {
            decoder.accept(datagram, decoder.read(datagram));
        }
    }

    public List<Datagram> takeHeld() {
        List<Datagram> taken = List.copyOf(held);
        held.clear();
        return taken;
    }

    /** Ends the connection. Returns the packets of a handshake that began after it had fallen silent. */
    public List<Datagram> finish() {
        if (dataSinceHeld) {
            adoptHeld();
        }
        decoder.finish();
        return takeHeld();
    }
}
