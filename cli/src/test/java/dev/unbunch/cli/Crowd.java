package dev.unbunch.cli;

import dev.unbunch.capture.CaptureReader;
import dev.unbunch.capture.Frame;
import dev.unbunch.capture.PcapWriter;
import dev.unbunch.ip.FrameDecoder;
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

/** Makes a large capture from a small one, as if many clients had held the same conversation at once. */
public final class Crowd {
    private Crowd() {}

    /** {@code CAPTURE CLIENTS OUTPUT}. The client is whoever sends the first datagram. */
    public static void main(String[] args) throws IOException {
        write(Path.of(args[0]), Integer.parseInt(args[1]), Path.of(args[2]));
    }

    static Path write(Path capture, int clients, Path output) throws IOException {
        try (CaptureReader reader = CaptureReader.open(capture);
                OutputStream out = new BufferedOutputStream(Files.newOutputStream(output), 1 << 16)) {
            PcapWriter writer = new PcapWriter(out, ByteOrder.LITTLE_ENDIAN, LinkType.RAW);
            FrameDecoder decoder = new FrameDecoder();
            FrameEncoder encoder = new FrameEncoder();
            Endpoint server = null;
            for (Frame frame = reader.next(); frame != null; frame = reader.next()) {
                Datagram datagram = decoder.decode(frame);
                for (int i = 0; datagram != null && i < clients; i++) {
                    server = server == null ? datagram.destination() : server;
                    Endpoint client = Endpoint.ipv4(0x0A000001 + i, 50_000);
                    boolean down = datagram.source().equals(server);
                    writer.write(encoder.encode(new Datagram(
                            0,
                            datagram.time() + i,
                            down ? server : client,
                            down ? client : server,
                            datagram.payload())));
                }
            }
        }
        return output;
    }
}
