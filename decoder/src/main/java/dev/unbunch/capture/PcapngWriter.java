package dev.unbunch.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/**
 * Writes one pcapng section with nanosecond times. Each block reaches the stream in one call. The caller buffers,
 * flushes and closes the stream.
 */
public final class PcapngWriter {
    private final OutputStream out;
    private ByteBuffer block;
    private int interfaces;

    public PcapngWriter(OutputStream out, ByteOrder order) throws IOException {
        this.out = out;
        block = ByteBuffer.allocate(2048).order(order);
        begin(PcapngFormat.SECTION_HEADER, 64);
        block.putInt(PcapngFormat.BYTE_ORDER_MAGIC)
                .putShort((short) 1)
                .putShort((short) 0)
                .putLong(-1);
        option(PcapngFormat.SECTION_APPLICATION, "unbunch".getBytes(UTF_8));
        block.putInt(0);
        end();
    }

    /** Describes an interface, and returns the number by which its packets name it. */
    public int addInterface(int linkType, String name) throws IOException {
        byte[] text = name.getBytes(UTF_8);
        begin(PcapngFormat.INTERFACE_DESCRIPTION, 32 + text.length);
        block.putShort((short) linkType).putShort((short) 0).putInt(0);
        option(PcapngFormat.INTERFACE_NAME, text);
        option(PcapngFormat.TIME_RESOLUTION, new byte[] {9});
        block.putInt(0);
        end();
        return interfaces++;
    }

    public void write(int interfaceId, Frame frame) throws IOException {
        begin(PcapngFormat.ENHANCED_PACKET, 20 + frame.length());
        stamp(interfaceId, frame.time());
        block.putInt(frame.length()).putInt(frame.wireLength()).put(frame.data(), frame.offset(), frame.length());
        end();
    }

    /** Records how many packets have been dropped before they could be captured, since the start. */
    public void writeDrops(int interfaceId, long time, long byKernel, long byInterface) throws IOException {
        begin(PcapngFormat.INTERFACE_STATISTICS, 48);
        stamp(interfaceId, time);
        block.putShort((short) PcapngFormat.DROPPED_BY_INTERFACE)
                .putShort((short) 8)
                .putLong(byInterface);
        block.putShort((short) PcapngFormat.DROPPED_BY_KERNEL)
                .putShort((short) 8)
                .putLong(byKernel);
        block.putInt(0);
        end();
    }

    /** Writes the state of one connection. One too large for a reader is left out. */
    public void writeCarriedState(long time, byte[] state) throws IOException {
        if (state.length < Frame.MAX_BYTES - 64) {
            begin(PcapngFormat.CARRIED_STATE, 16 + state.length);
            block.putLong(PcapngFormat.CARRIED_STATE_MARK).putLong(time).put(state);
            end();
        }
    }

    private void stamp(int interfaceId, long time) {
        block.putInt(Objects.checkIndex(interfaceId, interfaces))
                .putInt((int) (time >>> 32))
                .putInt((int) time);
    }

    private void begin(int type, int maxBody) {
        int needed = PcapngFormat.padded(maxBody) + PcapngFormat.BLOCK_OVERHEAD;
        if (block.capacity() < needed) {
            block = ByteBuffer.allocate(needed).order(block.order());
        }
        block.clear().putInt(type).putInt(0);
    }

    private void option(int code, byte[] value) {
        block.putShort((short) code).putShort((short) value.length).put(value);
        pad();
    }

    private void pad() {
        while (block.position() % 4 != 0) {
            block.put((byte) 0);
        }
    }

    private void end() throws IOException {
        pad();
        int length = block.position() + 4;
        out.write(block.putInt(length).putInt(4, length).array(), 0, length);
    }
}
