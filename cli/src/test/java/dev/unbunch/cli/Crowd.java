package dev.unbunch.cli;

import dev.unbunch.capture.PcapWriter;
import dev.unbunch.connection.ConnectionIntake;
import dev.unbunch.ip.FrameEncoder;
import dev.unbunch.ip.LinkType;
import dev.unbunch.net.Datagram;
import dev.unbunch.net.Endpoint;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Makes a large capture from a small one, as if many clients had held the same conversation at once. */
public final class Crowd {
    private Crowd() {}

    /** {@code CAPTURE CLIENTS OUTPUT [WAVES]}. The client is whoever sends the first datagram. */
    public static void main(String[] args) throws IOException {
        write(
                Path.of(args[0]),
                Integer.parseInt(args[1]),
                args.length > 3 ? Integer.parseInt(args[3]) : 1,
                Path.of(args[2]));
    }

    static Path write(Path capture, int clients, Path output) throws IOException {
        return write(capture, clients, 1, output);
    }

    /** Each wave has clients of its own, and starts once those before it have timed out. */
    static Path write(Path capture, int clients, int waves, Path output) throws IOException {
        List<Datagram> conversation = Captures.read(capture);
        Endpoint server = conversation.get(0).destination();
        long period = conversation.get(conversation.size() - 1).time()
                - conversation.get(0).time()
                + ConnectionIntake.OPEN_IDLE
                + ConnectionIntake.CLOSED_IDLE;
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(output), 1 << 16)) {
            PcapWriter writer = new PcapWriter(out, ByteOrder.LITTLE_ENDIAN, LinkType.RAW);
            FrameEncoder encoder = new FrameEncoder();
            for (int wave = 0; wave < waves; wave++) {
                for (Datagram datagram : conversation) {
                    boolean down = datagram.source().equals(server);
                    for (int i = 0; i < clients; i++) {
                        Endpoint client = Endpoint.ipv4(0x0A000001 + wave * clients + i, 50_000);
                        writer.write(encoder.encode(new Datagram(
                                0,
                                datagram.time() + wave * period + i,
                                down ? server : client,
                                down ? client : server,
                                datagram.payload())));
                    }
                }
            }
        }
        return output;
    }
}
