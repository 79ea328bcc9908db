package dev.unbunch.bench;

import dev.unbunch.capture.CaptureReader;
import dev.unbunch.capture.Frame;
import dev.unbunch.net.Datagram;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Plays a capture on loopback as many clients at once, at a steady rate, and counts what a capturing program misses. */
final class LoopbackLoad implements Closeable {
    private static final int PACKETS_A_SECOND = 200_000;
    private static final int PACKETS = 1_000_000;
    private static final int CLIENTS = 500;

    /** One thread cannot reach the rate. */
    private static final int SENDERS = 2;

    /** The rate is the one that the sender reached, which shares the machine with the capturing program. */
    record Outcome(long missed, boolean fellBehind, long packetsASecond) {
        boolean isAtFullRate() {
            return packetsASecond >= 0.99 * PACKETS_A_SECOND;
        }

        @Override
        public String toString() {
            return String.format(
                            Locale.ROOT, "%,d dropped at %,d,000 a second", missed, Math.round(packetsASecond / 1e3))
                    + (fellBehind ? ", and decoding fell behind" : "");
        }
    }

    private final List<Datagram> conversation;
    private final List<DatagramChannel> sockets = new ArrayList<>();
    private final List<InetSocketAddress> addresses = new ArrayList<>();

    /** The first sockets are the server's, one for each sender. Nothing reads any of them: the tap has seen a packet before it is dropped. */
    LoopbackLoad(List<Datagram> conversation) throws IOException {
        this.conversation = conversation;
        for (int i = 0; i < SENDERS + CLIENTS; i++) {
            DatagramChannel socket = DatagramChannel.open();
            sockets.add(socket);
            socket.setOption(StandardSocketOptions.SO_REUSEPORT, i < SENDERS);
            socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), i > 0 && i < SENDERS ? port() : 0));
            addresses.add((InetSocketAddress) socket.getLocalAddress());
        }
    }

    int port() {
        return addresses.get(0).getPort();
    }

    /** Counts how many packets are missing from the files that the program writes into an empty folder. */
    Outcome capturedBy(ProcessBuilder capture, Path folder) throws IOException, InterruptedException {
        long rate;
        Process process = capture.redirectError(ProcessBuilder.Redirect.PIPE).start();
        BufferedReader notes = process.errorReader(StandardCharsets.UTF_8);
        try {
            String ready = String.valueOf(notes.readLine());
            if (!ready.matches("(?i).*(listening|capturing) on.*")) {
                throw new IOException(ready);
            }
            rate = send();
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
        return new Outcome(missing, notes.lines().anyMatch(line -> line.contains("decoding fell behind")), rate);
    }

    private long send() {
        long start = System.nanoTime();
        IntStream.range(0, SENDERS).parallel().forEach(sender -> send(sender, start));
        return PACKETS * 1_000_000_000L / (System.nanoTime() - start);
    }

    private void send(int sender, long start) {
        ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 16);
        for (int round = 0; round < PACKETS / CLIENTS; round++) {
            Datagram datagram = conversation.get(round % conversation.size());
            boolean up = datagram.source().equals(conversation.get(0).source());
            buffer.clear().put(datagram.payload().toBytes()).flip();
            LockSupport.parkNanos(start + round * (CLIENTS * 1_000_000_000L / PACKETS_A_SECOND) - System.nanoTime());
            for (int client = SENDERS + sender; client < sockets.size(); client += SENDERS) {
                try {
                    sockets.get(up ? client : sender).send(buffer.rewind(), addresses.get(up ? sender : client));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }
    }

    @Override
    public void close() throws IOException {
        for (DatagramChannel socket : sockets) {
            socket.close();
        }
    }
}
