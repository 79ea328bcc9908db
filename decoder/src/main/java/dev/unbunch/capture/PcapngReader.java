package dev.unbunch.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pcapng format. Each section has its own byte order, and each interface its own link type and clock. */
final class PcapngReader extends CaptureReader {
    private static final int MAX_INTERFACES = 1 << 16;
    private static final int BODY = 8;
    private static final int ANY_SIZE = -1;

    static final class Interface {
        boolean fromPcap;
        int linkType;
        long snapLength;
        long ticksPerSecond = 1_000_000;
        long offsetSeconds;
        long drops;

        long nanos(long ticks) {
            long fraction = Long.remainderUnsigned(ticks, ticksPerSecond);
            long nanos = NANOS_PER_SECOND % ticksPerSecond == 0
                    ? fraction * (NANOS_PER_SECOND / ticksPerSecond)
                    : (long) (fraction * ((double) NANOS_PER_SECOND / ticksPerSecond));
            // Kept within the years 1970 to 2242, so that differences of damaged times cannot overflow.
            long seconds = Math.max(0, Math.min(Long.divideUnsigned(ticks, ticksPerSecond) + offsetSeconds, 1L << 33));
            return seconds * NANOS_PER_SECOND + nanos;
        }

        long ticks(long nanos) {
            return BigInteger.valueOf(Math.max(0, nanos - offsetSeconds * NANOS_PER_SECOND))
                    .multiply(BigInteger.valueOf(ticksPerSecond))
                    .divide(BigInteger.valueOf(NANOS_PER_SECOND))
                    .longValue();
        }
    }

    /** Is shown each block once it has been read. The body is a view that lasts as long as a frame's bytes do. */
    interface Observer {
        void block(int type, ByteBuffer body, @Nullable Frame frame) throws IOException;
    }

    /** Those of the current section. */
    final List<Interface> interfaces = new ArrayList<>();

    @Nullable
    Observer observer;

    private CaptureTool tool = CaptureTool.UNNAMED;
    private int earlierInterfaces;
    private long drops;
    private long lastTime;
    private long skipped;
    private long firstSkippedAt;

    PcapngReader(ByteWindow window, String name) throws IOException {
        super(window, name);
        if (!window.fill(PcapngFormat.BLOCK_OVERHEAD) || !adoptByteOrder()) {
            throw new NotACaptureException(name, "its pcapng section header is cut off or damaged");
        }
    }

    private boolean adoptByteOrder() {
        window.order(window.u8(BODY) == 0x1A ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        return window.i32(BODY) == PcapngFormat.BYTE_ORDER_MAGIC;
    }

    @Override
    @Nullable
    Frame readFrame() throws IOException {
        while (need(PcapngFormat.BLOCK_OVERHEAD)) {
            int type = window.i32(0);
            if (type == PcapngFormat.SECTION_HEADER && !adoptByteOrder()) {
                damaged("its byte-order mark is wrong");
                return null;
            }
            long claimed = window.u32(4);
            if (claimed < PcapngFormat.BLOCK_OVERHEAD || claimed > Frame.MAX_BYTES) {
                damaged("it claims " + claimed + " bytes");
                return null;
            }
            int length = PcapngFormat.padded((int) claimed);
            if (!need(length)) {
                return null;
            }
            if (window.u32(length - 4) != claimed) {
                damaged("the lengths at its start and its end differ");
                return null;
            }
            Frame frame = readBlock(type, length - 4);
            if (observer != null) {
                observer.block(type, window.view(BODY, length - PcapngFormat.BLOCK_OVERHEAD), frame);
            }
            window.advance(length);
            if (frame != null) {
                return frame;
            }
        }
        return null;
    }

    private @Nullable Frame readBlock(int type, int end) {
        switch (type) {
            case PcapngFormat.SECTION_HEADER -> {
                earlierInterfaces += interfaces.size();
                interfaces.clear();
                int application = findOption(BODY + 16, end, PcapngFormat.SECTION_APPLICATION, ANY_SIZE);
                if (application >= 0) {
                    tool = CaptureTool.named(new String(window.copy(application, window.u16(application - 2)), UTF_8));
                }
            }
            case PcapngFormat.INTERFACE_DESCRIPTION -> readInterface(end);
            case PcapngFormat.INTERFACE_STATISTICS -> readStatistics(end);
            case PcapngFormat.ENHANCED_PACKET, PcapngFormat.OBSOLETE_PACKET -> {
                return readPacket(type, end);
            }
            case PcapngFormat.SIMPLE_PACKET -> {
                return readSimplePacket(end);
            }
            case PcapngFormat.CUSTOM, PcapngFormat.CUSTOM_NOT_TO_COPY, PcapngFormat.JOURNAL_ENTRY -> {
                return notAPacket();
            }
            case PcapngFormat.CARRIED_STATE -> {
                if (end >= BODY + 16 && window.i64(BODY) == PcapngFormat.CARRIED_STATE_MARK) {
                    return window.frame(
                            window.i64(BODY + 8),
                            Frame.CARRIED_STATE,
                            Frame.NO_INTERFACE,
                            BODY + 16,
                            end - BODY - 16,
                            0);
                }
            }
            default -> {}
        }
        return null;
    }

    private Frame readPacket(int type, int end) {
        int data = BODY + 20;
        if (end < data) {
            return skip();
        }
        long id = type == PcapngFormat.ENHANCED_PACKET ? window.u32(BODY) : window.u16(BODY);
        long length = window.u32(BODY + 12);
        if (id >= interfaces.size() || length > end - data) {
            return skip();
        }
        Interface source = interfaces.get((int) id);
        lastTime = source.nanos((window.u32(BODY + 4) << 32) | window.u32(BODY + 8));
        return window.frame(
                lastTime,
                source.linkType,
                source.fromPcap ? Frame.NO_INTERFACE : earlierInterfaces + (int) id,
                data,
                (int) length,
                window.u32(BODY + 16));
    }

    /** A simple packet has no time of its own, so it takes that of the packet before it. */
    private Frame readSimplePacket(int end) {
        int data = BODY + 4;
        if (end < data || interfaces.isEmpty()) {
            return skip();
        }
        Interface source = interfaces.get(0);
        long length = Math.min(window.u32(BODY), end - data);
        length = source.snapLength == 0 ? length : Math.min(length, source.snapLength);
        return window.frame(lastTime, source.linkType, earlierInterfaces, data, (int) length, window.u32(BODY));
    }

    private Frame skip() {
        if (skipped++ == 0) {
            firstSkippedAt = window.position();
        }
        return notAPacket();
    }

    private Frame notAPacket() {
        return window.frame(lastTime, Frame.NOT_A_PACKET, Frame.NO_INTERFACE, 0, 0, 0);
    }

    private void readInterface(int end) {
        if (end < BODY + 8 || interfaces.size() == MAX_INTERFACES) {
            return;
        }
        Interface added = new Interface();
        added.linkType = window.u16(BODY);
        added.snapLength = window.u32(BODY + 4);
        int resolution = findOption(BODY + 8, end, PcapngFormat.TIME_RESOLUTION, 1);
        if (resolution >= 0) {
            int exponent = window.u8(resolution) & 0x7F;
            boolean binary = window.u8(resolution) >= 0x80;
            added.ticksPerSecond = binary ? 1L << Math.min(exponent, 62) : (long) Math.pow(10, Math.min(exponent, 18));
        }
        int offset = findOption(BODY + 8, end, PcapngFormat.TIME_OFFSET, 8);
        added.offsetSeconds = offset < 0 ? 0 : window.i64(offset);
        int details = findOption(BODY + 8, end, PcapngFormat.INTERFACE_DETAILS, PcapngFormat.FROM_PCAP.length());
        added.fromPcap = details >= 0
                && PcapngFormat.FROM_PCAP.equals(
                        new String(window.copy(details, PcapngFormat.FROM_PCAP.length()), UTF_8));
        if (added.fromPcap && tool == CaptureTool.UNNAMED) {
            tool = CaptureTool.TCPDUMP;
        }
        interfaces.add(added);
    }

    /** The counters run from the start of the capture, so each block replaces the one before it. */
    private void readStatistics(int end) {
        if (end < BODY + 12 || window.u32(BODY) >= interfaces.size()) {
            return;
        }
        long total = 0;
        for (int code : new int[] {PcapngFormat.DROPPED_BY_INTERFACE, PcapngFormat.DROPPED_BY_KERNEL}) {
            int at = findOption(BODY + 12, end, code, 8);
            total += at < 0 ? 0 : Math.max(0, window.i64(at));
        }
        Interface source = interfaces.get(window.i32(BODY));
        drops += total - source.drops;
        source.drops = total;
    }

    /** Returns where the value of an option of that size starts, or -1. */
    private int findOption(int from, int end, int code, int size) {
        for (int at = from; at + 4 <= end && window.u16(at) != 0; at += 4 + PcapngFormat.padded(window.u16(at + 2))) {
            int length = window.u16(at + 2);
            if (window.u16(at) == code && (size == ANY_SIZE || length == size) && at + 4 + length <= end) {
                return at + 4;
            }
        }
        return -1;
    }

    @Override
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>(super.warnings());
        if (skipped > 0) {
            warnings.add(
                    name + ": " + skipped + " packet blocks were skipped because their length or interface is wrong,"
                            + " the first at byte " + firstSkippedAt);
        }
        return warnings;
    }

    @Override
    public CaptureTool tool() {
        return tool;
    }

    @Override
    public long reportedDrops() {
        return drops;
    }
}
