package dev.unbunch.bench;

import dev.unbunch.capture.CaptureReader;
import dev.unbunch.capture.Frame;
import dev.unbunch.net.Datagram;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Plays a capture on loopback as many clients at once, at a steady rate, and counts what a capturing program misses. */
final class LoopbackLoad implements Closeable {
    private static final int PACKETS_A_SECOND = 200_000;
    private static final int PACKETS = 1_000_000;
    private static final int CLIENTS = 500;

    private final List<Datagram> conversation;
    private final List<DatagramChannel> sockets = new ArrayList<>();
    private final List<InetSocketAddress> addresses = new ArrayList<>();
    private double slowest = Double.MAX_VALUE;

    /** The first socket is the server's. Nothing reads any of them: the tap has seen a packet before it is dropped. */
    LoopbackLoad(List<Datagram> conversation) throws IOException {
        this.conversation = conversation;
        for (int i = 0; i <= CLIENTS; i++) {
            sockets.add(DatagramChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)));
            addresses.add((InetSocketAddress) sockets.get(i).getLocalAddress());
        }
    }

    int port() {
        return addresses.get(0).getPort();
    }

    /** The lowest rate that the sender reached, in packets a second. */
    double slowestRate() {
        return slowest;
    }

    /** Returns how many packets are missing from the files that the program writes into an empty folder. */
    long missedBy(ProcessBuilder capture, Path folder) throws IOException, InterruptedException {
        Process process = capture.redirectError(ProcessBuilder.Redirect.PIPE).start();
        try {
            String ready =
                    String.valueOf(process.errorReader(StandardCharsets.UTF_8).readLine());
            if (!ready.matches("(?i).*(listening|capturing) on.*")) {
                throw new IOException(ready);
            }
            send();
            Thread.sleep(2000);
        } finally {
            process.toHandle().destroy();
            process.waitFor();
        }
        long missing = PACKETS;
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                try (CaptureReader reader = CaptureReader.open(file)) {
                    for (Frame frame = reader.next(); frame != null; frame = reader.next()) {
                        missing -= frame.isPacket() ? 1 : 0;
                    }
                }
                Files.delete(file);
            }
        }
        return missing;
    }

    private void send() throws IOException {
        ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 16);
        long start = System.nanoTime();
        for (int sent = 0; sent < PACKETS; sent++) {
            int client = 1 + sent % CLIENTS;
            Datagram datagram = conversation.get(sent / CLIENTS % conversation.size());
            if (client == 1) {
                buffer.clear().put(datagram.payload().toBytes()).flip();
                LockSupport.parkNanos(start + sent * (1_000_000_000L / PACKETS_A_SECOND) - System.nanoTime());
            }
            boolean up = datagram.source().equals(conversation.get(0).source());
            sockets.get(up ? client : 0).send(buffer.rewind(), addresses.get(up ? 0 : client));
        }
        slowest = Math.min(slowest, PACKETS * 1e9 / (System.nanoTime() - start));
    }

    @Override
    public void close() throws IOException {
        for (DatagramChannel socket : sockets) {
            socket.close();
        }
    }
}
