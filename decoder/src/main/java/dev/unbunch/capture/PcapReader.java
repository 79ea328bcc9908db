package dev.unbunch.capture;

import java.io.IOException;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** The classic pcap format, in either byte order, with micro- or nanosecond times. */
final class PcapReader extends CaptureReader {
    static final int MICROSECONDS = 0xA1B2C3D4;
    static final int NANOSECONDS = 0xA1B23C4D;

    /** Written by some old Linux builds of tcpdump and by routers, with eight more bytes in each record header. */
    private static final int MODIFIED = 0xA1B2CD34;

    private static final int FILE_HEADER = 24;

    private final int recordHeader;
    final int nanosPerTick;
    final int linkType;
    final int snapLength;

    PcapReader(ByteWindow window, String name) throws IOException {
        super(window, name);
        if (!window.fill(FILE_HEADER)) {
            throw new NotACaptureException(
                    name, "the file ends at byte " + window.available() + ", inside its pcap header");
        }
        window.order(isMagic(window.i32(0)) ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        recordHeader = window.i32(0) == MODIFIED ? 24 : 16;
        nanosPerTick = window.i32(0) == NANOSECONDS ? 1 : 1000;
        // The upper bits describe a frame check sequence, which the IP length excludes anyway.
        linkType = window.i32(20) & 0xFFFF;
        snapLength = window.i32(16);
        window.advance(FILE_HEADER);
    }

    static boolean recognises(int magic) {
        return isMagic(magic) || isMagic(Integer.reverseBytes(magic));
    }

    private static boolean isMagic(int magic) {
        return magic == MICROSECONDS || magic == NANOSECONDS || magic == MODIFIED;
    }

    @Override
    @Nullable
    Frame readFrame() throws IOException {
        if (!need(recordHeader)) {
            return null;
        }
        long length = window.u32(8);
        if (length > Frame.MAX_BYTES) {
            damaged("it claims " + length + " bytes");
            return null;
        }
        if (length == 0 && window.i64(0) == 0) {
            damaged("it is all zeros, as in a file that was not flushed");
            return null;
        }
        if (!need(recordHeader + (int) length)) {
            return null;
        }
        long time = window.u32(0) * NANOS_PER_SECOND + window.u32(4) * nanosPerTick;
        Frame frame = window.frame(time, linkType, Frame.NO_INTERFACE, recordHeader, (int) length, window.u32(12));
        window.advance(recordHeader + (int) length);
        return frame;
    }

    @Override
    public CaptureTool tool() {
        return CaptureTool.TCPDUMP;
    }

    @Override
    public long reportedDrops() {
        return 0;
    }
}
