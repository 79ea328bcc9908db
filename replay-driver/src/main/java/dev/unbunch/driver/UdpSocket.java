package dev.unbunch.driver;

import dev.unbunch.bits.Bits;
import dev.unbunch.net.Endpoint;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.function.BiConsumer;

/** A non-blocking UDP socket, for the loop that runs a driver on a real network. */
public final class UdpSocket implements Outlet, Closeable {
    /** Bounds one {@link #drain}, so that a flood cannot keep a tick from ending. */
    private static final int MAX_DRAIN = 4096;

    private static final ThreadLocal<ByteBuffer> BUFFER =
            ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(1 << 16));

    private final DatagramChannel channel;
    private final Endpoint local;

    /** Binds to an address; port 0 takes any that is free. */
    public UdpSocket(InetSocketAddress address) throws IOException {
        channel = DatagramChannel.open();
        try {
            channel.setOption(StandardSocketOptions.SO_RCVBUF, 4 << 20)
                    .bind(address)
                    .configureBlocking(false);
            local = endpoint(address).withPort(((InetSocketAddress) channel.getLocalAddress()).getPort());
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    /** A client's socket, on any free port. It stays on loopback if the server is there. */
    public static UdpSocket toward(InetSocketAddress server) throws IOException {
        return new UdpSocket(
                server.getAddress().isLoopbackAddress()
                        ? new InetSocketAddress(server.getAddress(), 0)
                        : new InetSocketAddress(0));
    }

    public static Endpoint endpoint(InetSocketAddress address) {
        return Endpoint.of(address.getAddress().getAddress(), address.getPort());
    }

    public Endpoint local() {
        return local;
    }

    public boolean isOpen() {
        return channel.isOpen();
    }

    /** Makes a selector wake when a datagram waits. */
    public void register(Selector selector, Object attachment) throws IOException {
        channel.register(selector, SelectionKey.OP_READ, attachment);
    }

    /** A datagram that the system will not take is lost, as it could be anywhere else on its way. */
    @Override
    public void send(Endpoint to, Bits payload) {
        try {
            channel.send(
                    ByteBuffer.wrap(payload.toBytes()),
                    new InetSocketAddress(InetAddress.getByAddress(to.address()), to.port()));
        } catch (SocketException e) {
            // An unreachable peer must not end the service of the others. Its connection times out.
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Hands over the datagrams that are waiting, each in memory of its own. */
    public void drain(BiConsumer<Endpoint, Bits> receiver) throws IOException {
        ByteBuffer buffer = BUFFER.get();
        for (int i = 0; i < MAX_DRAIN && channel.receive(buffer.clear()) instanceof InetSocketAddress from; i++) {
            byte[] payload = new byte[buffer.position()];
            buffer.flip().get(payload);
            receiver.accept(endpoint(from), Bits.of(payload));
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
