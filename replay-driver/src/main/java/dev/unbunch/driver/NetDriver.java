package dev.unbunch.driver;

import dev.unbunch.bits.BitReader;
import dev.unbunch.bits.Bits;
import dev.unbunch.handshake.Handshake;
import dev.unbunch.net.Direction;
import dev.unbunch.net.Endpoint;
import dev.unbunch.packet.Packet;
import dev.unbunch.packet.PacketCodec;
import dev.unbunch.packet.Prefix;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Owns connections and moves them through the engine's tick. It has no socket or clock: it is handed datagrams and the
 * time, in nanoseconds from any origin, and sends through an {@link Outlet}.
 */
public abstract sealed class NetDriver permits ServerDriver, ClientDriver, DemoNetDriver {
    /** Datagrams beyond this many between two ticks are dropped, as a full socket buffer would drop them. */
    private static final int MAX_QUEUED = 65_536;

    private record Incoming(Endpoint from, Bits payload) {}

    DriverSettings settings;
    final Outlet outlet;
    final Random random;
    private final Direction inward;
    private final Deque<Incoming> inbox = new ArrayDeque<>();
    long now;

    NetDriver(DriverSettings settings, Direction inward, Outlet outlet, Random random) {
        this.settings = settings;
        this.inward = inward;
        this.outlet = outlet;
        this.random = random;
    }

    /** Queues a datagram for the next tick. The driver keeps {@code payload}, so it must not be reused. */
    public final void receive(Endpoint from, Bits payload) {
        if (inbox.size() < MAX_QUEUED
                && !payload.isEmpty()
                && payload.byteLength() <= settings.profile().maxPacket()) {
            inbox.add(new Incoming(from, payload));
        }
    }

    /** One tick: dispatch, post-dispatch, the game's own work, flush and post-flush. */
    public final void tick(long time, Runnable game) {
        now = time;
        connections().forEach(connection -> connection.beginTick(time));
        for (Incoming incoming = inbox.poll(); incoming != null; incoming = inbox.poll()) {
            NetConnection known = connectionAt(incoming.from);
            Packet packet = known != null
                    ? known.encryption.read(incoming.payload, inward)
                    : PacketCodec.read(new BitReader(incoming.payload), false, inward, settings.profile());
            if (packet != null) {
                dispatch(incoming.from, packet);
            }
        }
        connections().forEach(NetConnection::postDispatch);
        game.run();
        connections().forEach(NetConnection::flush);
        postFlush();
    }

    /** The network checksum that it offers or asks for. */
    public final int checksum() {
        return settings.checksum();
    }

    /** The connections whose handshake is done, those that are closing included. */
    public abstract List<NetConnection> connections();

    @Nullable
    NetConnection connectionAt(Endpoint peer) {
        return null;
    }

    abstract void dispatch(Endpoint from, Packet packet);

    abstract void postFlush();

    final void sendHandshake(Endpoint to, Prefix prefix, Handshake handshake) {
        outlet.send(to, PacketCodec.write(new Packet.Greeting(prefix, handshake), settings.profile()));
    }
}
