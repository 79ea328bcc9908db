package dev.unbunch.capture;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Writes classic pcap with nanosecond times. The caller buffers, flushes and closes the stream. */
public final class PcapWriter {
    private final OutputStream out;
    private final ByteBuffer header;

    public PcapWriter(OutputStream out, ByteOrder order, int linkType) throws IOException {
        this.out = out;
        header = ByteBuffer.allocate(24).order(order);
        header.putInt(PcapReader.NANOSECONDS)
                .putShort((short) 2)
                .putShort((short) 4)
                .putLong(0);
        out.write(header.putInt(262_144).putInt(linkType).array());
    }

    public void write(Frame frame) throws IOException {
        header.clear()
                .putInt((int) (frame.time() / CaptureReader.NANOS_PER_SECOND))
                .putInt((int) (frame.time() % CaptureReader.NANOS_PER_SECOND))
                .putInt(frame.length())
                .putInt(frame.wireLength());
        out.write(header.array(), 0, header.position());
        out.write(frame.data(), frame.offset(), frame.length());
    }
}
